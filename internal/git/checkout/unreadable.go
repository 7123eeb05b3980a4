package checkout

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// An Unreadable is a checkout that git does not read, because git is missing or distrusts the owner.
type Unreadable struct {
	// Top and Path are what WorkingTree would give.
	Top  Dir
	Path string
	// Remotes are the addresses of upstream and origin in .git/config, which is only read as text.
	Remotes []string
}

var remoteAddress = regexp.MustCompile(`\[remote "(?:upstream|origin)"\][^\[]*?\surl\s*=\s*(\S+)`)

// Unreadable is nil unless the folder is in such a checkout.
func (d Dir) Unreadable(ctx context.Context) *Unreadable {
	start, err := filepath.Abs(string(d))
	if err != nil || d.Check(ctx) == nil {
		return nil
	}
	top := string(d)
	for folder := start; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Lstat(filepath.Join(folder, ".git")); err != nil {
			top = filepath.Join(top, "..")
			continue
		}
		found := &Unreadable{Top: Dir(top), Path: strings.TrimPrefix(filepath.ToSlash(start[len(folder):]), "/")}
		settings, _ := os.ReadFile(filepath.Join(folder, ".git", "config")) // a linked worktree has none
		for _, match := range remoteAddress.FindAllSubmatch(settings, -1) {
			found.Remotes = append(found.Remotes, string(match[1]))
		}
		return found
	}
	return nil
}
