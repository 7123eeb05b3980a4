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
