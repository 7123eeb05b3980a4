package checkout

import (
	"context"
	"os"
	"path/filepath"
)

// IsUnreadable is true of a folder in a checkout that git does not read, because it is missing or distrusts the owner.
func (d Dir) IsUnreadable(ctx context.Context) bool {
	folder, err := filepath.Abs(string(d))
	if err != nil || d.Check(ctx) == nil {
		return false
	}
	for ; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Lstat(filepath.Join(folder, ".git")); err == nil {
			return true
		}
	}
	return false
}
