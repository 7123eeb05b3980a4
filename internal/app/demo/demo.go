// Package demo holds the snapshot behind --demo. Its project, changes and logins are invented.
package demo

import (
	"embed"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
)

//go:embed snapshot.json
var text string

// Maps has the demo's security notice.
//
//go:embed maps
var Maps embed.FS

// Snapshot returns a new copy.
func Snapshot() (*snapshot.Snapshot, error) { return snapshot.Read(strings.NewReader(text)) }

// Files are the project's files that a saved snapshot needs to give the security notice too.
func Files(snap *snapshot.Snapshot) (*snapshot.Project, error) {
	const notice = "maps/pr-401-map.yaml"
	content, err := Maps.ReadFile(notice)
	files := map[string][]byte{".relnotes.yaml": []byte("maps: [maps]\n"), notice: content}
	return &snapshot.Project{Branch: "main", Commit: snap.To.SHA, Files: files}, err
}
