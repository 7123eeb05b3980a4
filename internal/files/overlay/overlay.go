// Package overlay shows the disk with some of its files replaced, added or removed, and changes nothing on it.
package overlay

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing/fstest"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/atomicfile"
	"github.com/relnotes/relnotes/internal/files/folder"
	"github.com/relnotes/relnotes/internal/files/textfile"
)

// Files are named as on the disk. The zero value is the disk itself.
type Files struct {
	// Root is the folder that the replacements are in.
	Root string
	// IsVirtual says that Root is only a name, so that nothing under it is read from the disk or can be written.
	IsVirtual bool
	// Replacements are keyed by their path from Root, with slashes.
	Replacements map[string]Replacement
}

// A Replacement is shown for as long as the file on the disk stays as it was, so that a person's next edit wins.
type Replacement struct {
	// Shown and Covered are nil for a file that is not there.
	Shown, Covered []byte
}

// Within gives a file's path from Root, if it is under Root.
func (f Files) Within(name string) (path string, isInside bool) {
	if f.Root == "" {
		return "", false
	}
	root, rootErr := filepath.Abs(f.Root)
	full, nameErr := filepath.Abs(name)
	if rootErr != nil || nameErr != nil {
		return "", false
	}
	if relative, err := filepath.Rel(root, full); err == nil && filepath.IsLocal(relative) {
		return filepath.ToSlash(relative), true
	}
	if f.IsVirtual {
		return "", false
	}
	return pathThroughAlias(f.Root, full)
}

// pathThroughAlias serves a file whose absolute name reaches the root by another way, such as a symbolic link.
func pathThroughAlias(root, full string) (path string, isInside bool) {
	rootInfo, err := os.Stat(root)
	if err != nil {
		return "", false
	}
	for above := full; above != filepath.Dir(above); above = filepath.Dir(above) {
		if info, err := os.Stat(above); err == nil && os.SameFile(info, rootInfo) {
			relative, err := filepath.Rel(above, full)
			return filepath.ToSlash(relative), err == nil
		}
	}
	return "", false
}

// IsOnlyVirtual is true of a path that has no place on the disk.
func (f Files) IsOnlyVirtual(name string) bool {
	_, isInside := f.Within(name)
	return isInside && f.IsVirtual
}

// ReadIfThere returns a file's bytes, which are nil only if it is missing.
func (f Files) ReadIfThere(name string) (content []byte, err error) {
	if !f.IsOnlyVirtual(name) {
		content, err = textfile.ReadIfThere(name, textfile.SizeLimit)
	}
	return f.shown(name, content), err
}

// Read returns a file as UTF-8 with LF line ends.
func (f Files) Read(name string) (string, error) {
	content, err := f.ReadIfThere(name)
	if err != nil {
		return "", err
	}
	if content == nil {
		return "", textfile.Unreadable(name, syscall.ENOENT)
	}
	return textfile.ReadFrom(bytes.NewReader(content), name)
}

func (f Files) shown(name string, onDisk []byte) []byte {
	path, _ := f.Within(name)
	if replacement, found := f.Replacements[path]; found && Same(replacement.Covered, onDisk) {
		return replacement.Shown
	}
	return onDisk
}

// Same compares two files, either of which may be missing.
func Same(a, b []byte) bool { return (a == nil) == (b == nil) && bytes.Equal(a, b) }

// Folder returns the files under a folder, as they are at this moment.
func (f Files) Folder(dir string) fs.FS {
	replaced := f.replacedUnder(dir)
	if len(replaced) == 0 && f.IsOnlyVirtual(dir) {
		return missingFolder{}
	}
	if len(replaced) == 0 {
		return os.DirFS(dir)
	}
	var onDisk []string
	if !f.IsOnlyVirtual(dir) {
		var err error
		onDisk, err = folder.Files(os.DirFS(dir))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return os.DirFS(dir) // whoever reads it meets the same fault, and reports it
		}
	}
	shown := shownFolder{listed: fstest.MapFS{}, disk: os.DirFS(dir)}
	for _, path := range onDisk {
		shown.listed[path] = &fstest.MapFile{}
	}
	for _, path := range replaced {
		content, err := f.ReadIfThere(filepath.Join(dir, filepath.FromSlash(path)))
		shown.listed[path] = &fstest.MapFile{Data: content}
		if content == nil && err == nil {
			delete(shown.listed, path)
		}
	}
	return shown
}

// replacedUnder lists the replacements in a folder, by their paths from it.
func (f Files) replacedUnder(dir string) []string {
	prefix, isInside := f.Within(dir)
	if !isInside {
		return nil
	}
	var paths []string
	for path := range f.Replacements {
		if below, found := strings.CutPrefix(path, prefix+"/"); found || prefix == "." {
			paths = append(paths, below)
		}
	}
	return paths
}

// A shownFolder takes its listing and the replaced files from memory, and the other files from the disk.
type shownFolder struct {
	listed fstest.MapFS
	disk   fs.FS
}

func (s shownFolder) Open(path string) (fs.File, error) {
	if file, isListed := s.listed[path]; isListed && file.Data == nil {
		return s.disk.Open(path)
	}
	return s.listed.Open(path)
}

type missingFolder struct{}

func (missingFolder) Open(path string) (fs.File, error) {
	return nil, &fs.PathError{Op: "open", Path: path, Err: syscall.ENOENT}
}

// Rewrite changes a file as it is shown, and writes the result to the disk, making its folder if need be.
func (f Files) Rewrite(ctx context.Context, name string, change atomicfile.Change) error {
	if f.IsOnlyVirtual(name) {
		return failure.Input("%s is not on this machine, so it cannot be changed", name)
	}
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	return atomicfile.Rewrite(ctx, name, textfile.SizeLimit, func(onDisk []byte) ([]byte, error) {
		content, err := change(f.shown(name, onDisk))
		if errors.Is(err, atomicfile.ErrRemove) && f.shown(name, nil) != nil {
			return nil, failure.Input("%s is on the default branch and not in this checkout, so it can only be removed there", name)
		}
		return content, err
	})
}
