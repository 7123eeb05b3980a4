//go:build unix

package atomicfile

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"slices"
	"syscall"

	"github.com/pkg/xattr"
)

// inherit gives a new file the old one's owner, extended attributes and mode. It is false if the new file cannot stand in for the old.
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
	if copyAttributes(fresh, old) != nil {
		return false
	}
	_ = fresh.Chmod(was.Mode() & (fs.ModePerm | fs.ModeSetgid | fs.ModeSetuid)) // some file systems have no modes
	return true
}

// copyAttributes also takes away those that the new file got from its folder. On Linux, the access list is among them.
func copyAttributes(fresh, old *os.File) error {
	wanted, _ := xattr.FList(old) // some file systems have none
	given, _ := xattr.FList(fresh)
	var faults []error
	for _, name := range given {
		if !slices.Contains(wanted, name) {
			faults = append(faults, xattr.FRemove(fresh, name))
		}
	}
	for _, name := range wanted {
		value, err := xattr.FGet(old, name)
		if present, missing := xattr.FGet(fresh, name); err == nil && (missing != nil || !bytes.Equal(present, value)) {
			err = xattr.FSet(fresh, name, value)
		}
		faults = append(faults, err)
	}
	return errors.Join(faults...)
}

func replace(temp, target string) error { return os.Rename(temp, target) }
