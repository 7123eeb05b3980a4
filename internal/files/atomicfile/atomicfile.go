// Package atomicfile writes files whole or not at all, keeping their mode and any symlink to them.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/relnotes/relnotes/internal/failure"
)

// A Batch replaces several files together: none changes until all are safely on the disk.
type Batch struct {
	staged []stagedFile
	// streams write to devices and pipes, which cannot be replaced.
	streams []func() error
}

type stagedFile struct{ name, target, temp string }

// Write replaces one file with data.
func Write(path string, data []byte) error {
	return WriteFunc(path, 0o666, Bytes(data))
}

// WriteFunc replaces one file with what content writes. The mode applies to a new file.
func WriteFunc(path string, mode fs.FileMode, content func(io.Writer) error) error {
	var batch Batch
	defer batch.Discard()
	if err := batch.Add(path, mode, content); err != nil {
		return err
	}
	return batch.Commit()
}

// Bytes is the content function for data that is already in memory.
func Bytes(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// Check reports a path that clearly cannot be written, before any work is spent on its content.
func Check(path string) error {
	var batch Batch
	defer batch.Discard()
	return batch.Add(path, 0o600, Bytes(nil))
}

// Add writes the new content beside path.
func (b *Batch) Add(path string, mode fs.FileMode, content func(io.Writer) error) error {
	old, err := os.Stat(path)
	switch {
	case err != nil:
		old = nil
	case old.IsDir():
		return cannotWrite(path, errors.New("it is a folder"))
	case !old.Mode().IsRegular():
		b.streams = append(b.streams, func() error { return cannotWrite(path, writeStream(path, content)) })
		return nil
	}
	target := followLinks(path)
	temp := filepath.Join(filepath.Dir(target), ".relnotes-"+rand.Text()+".tmp")
	f, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return cannotWrite(path, err)
	}
	b.staged = append(b.staged, stagedFile{name: path, target: target, temp: temp})
	if old != nil {
		_ = f.Chmod(old.Mode().Perm()) // some file systems have no modes
	}
	err = fill(f, content)
	if err == nil {
		err = f.Sync()
	}
	if closeErr := f.Close(); err == nil {
		err = closeErr
	}
	return cannotWrite(path, err)
}

// Commit puts the new files in place. Devices go first, since only they are still likely to fail.
func (b *Batch) Commit() error {
	for _, write := range b.streams {
		if err := write(); err != nil {
			return err
		}
	}
	for _, s := range b.staged {
		if err := os.Rename(s.temp, s.target); err != nil {
			return cannotWrite(s.name, err)
		}
	}
	*b = Batch{}
	return nil
}

// Discard removes whatever was not committed.
func (b *Batch) Discard() {
	for _, s := range b.staged {
		_ = os.Remove(s.temp)
	}
	*b = Batch{}
}

func writeStream(path string, content func(io.Writer) error) error {
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(fill(f, content), f.Close())
}

func fill(f *os.File, content func(io.Writer) error) error {
	w := bufio.NewWriterSize(f, 1<<16)
	if err := content(w); err != nil {
		return err
	}
	return w.Flush()
}

// followLinks also follows a link whose target does not exist yet.
func followLinks(path string) string {
	for range 40 {
		if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
			path = filepath.Join(dir, filepath.Base(path))
		}
		link, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(link) {
			link = filepath.Join(filepath.Dir(path), link)
		}
		path = link
	}
	return path
}

func cannotWrite(path string, err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return failure.WithHint(fmt.Errorf("cannot write %s: %w", path, err),
		"check that the folder exists, is writable and has free space")
}
