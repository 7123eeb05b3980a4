//go:build unix

package atomicfile

import (
	"io/fs"
	"os"
	"syscall"
)

// inherit gives a new file the old one's owner and mode. It is false if the new file cannot stand in for the old.
func inherit(fresh, old *os.File) bool {
	was, oldErr := old.Stat()
	is, freshErr := fresh.Stat()
	if oldErr != nil || freshErr != nil {
		return false
	}
	want, _ := was.Sys().(*syscall.Stat_t)
	have, _ := is.Sys().(*syscall.Stat_t)
	sameOwner := want.Uid == have.Uid && want.Gid == have.Gid
	if want.Nlink > 1 || (!sameOwner && fresh.Chown(int(want.Uid), int(want.Gid)) != nil) {
		return false
	}
	_ = fresh.Chmod(was.Mode() & (fs.ModePerm | fs.ModeSetgid | fs.ModeSetuid)) // some file systems have no modes
	return true
}

func replace(temp, target string) error { return os.Rename(temp, target) }
