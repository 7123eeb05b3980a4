// Package atomicfile is the one way to write a file. Runs take turns, a file changes whole or not at all,
// and its owner, mode and links stay.
package atomicfile

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/textfile"
)

// ErrChanged means that a program which does not take the lock wrote to the file after it was read.
var ErrChanged = errors.New("it changed while relnotes was updating it")

// ErrRemove is what a Change returns to have its file removed.
var ErrRemove = errors.New("the file is to be removed")

// A Batch replaces several files together: none changes until all are safely on the disk.
// It holds their locks until Commit or Discard.
type Batch struct {
	staged  []*stagedFile
	streams []stream
}

// Content writes a file's new bytes.
type Content func(io.Writer) error

// A Change makes a file's new bytes from its old ones, which are nil if it does not exist.
type Change func(old []byte) ([]byte, error)

// Bytes is the Content of data that is already in memory.
func Bytes(data []byte) Content {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// Write replaces one file. The mode applies to a new one.
func Write(ctx context.Context, path string, mode fs.FileMode, content Content) error {
	var batch Batch
	defer batch.Discard()
	if err := batch.Add(ctx, path, mode, content); err != nil {
		return err
	}
	return batch.Commit()
}

// Rewrite reads, changes and writes one file of at most limit bytes, as one step.
func Rewrite(ctx context.Context, path string, limit int64, change Change) error {
	var batch Batch
	defer batch.Discard()
	if err := batch.Rewrite(ctx, path, limit, change); err != nil {
		return err
	}
	return batch.Commit()
}

// Check reports a path that clearly cannot be written, before any work is spent on its content.
func Check(ctx context.Context, path string) error {
	var batch Batch
	defer batch.Discard()
	return batch.Add(ctx, path, 0o600, Bytes(nil))
}

// Add writes the new content beside path.
func (b *Batch) Add(ctx context.Context, path string, mode fs.FileMode, content Content) error {
	if isStream(path) || ownStream(path) != nil {
		b.streams = append(b.streams, stream{path, content})
		return nil
	}
	file, err := b.lock(ctx, path)
	if err != nil {
		return err
	}
	return cannotWrite(path, file.stage(mode, content))
}

// Rewrite writes the changed content beside path. If the change changes nothing, the file is not touched.
func (b *Batch) Rewrite(ctx context.Context, path string, limit int64, change Change) error {
	if isStream(path) {
		data, err := change(nil)
		b.streams = append(b.streams, stream{path, Bytes(data)})
		return err
	}
	file, err := b.lock(ctx, path)
	if err != nil {
		return err
	}
	old, err := textfile.ReadIfThere(path, limit)
	if err != nil {
		return err
	}
	data, err := change(old)
	if errors.Is(err, ErrRemove) {
		file.isRemoved = old != nil
		return nil
	}
	if err != nil || bytes.Equal(data, old) {
		return err
	}
	if int64(len(data)) > limit {
		return failure.Input("%s would grow past the limit of %d MB", path, limit>>20)
	}
	file.isAsRead = func() bool {
		now, err := textfile.ReadIfThere(path, limit)
		return err == nil && bytes.Equal(now, old)
	}
	return cannotWrite(path, file.stage(0o666, Bytes(data)))
}

func (b *Batch) lock(ctx context.Context, path string) (*stagedFile, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, cannotWrite(path, errors.New("it is a folder"))
	}
	file := &stagedFile{name: path, target: followLinks(path)}
	var err error
	file.lock, err = takeLock(ctx, beside(file.target, "lock"))
	if err != nil {
		return nil, cannotWrite(path, err)
	}
	b.staged = append(b.staged, file)
	return file, nil
}

// Commit puts the new files in place. Streams go first, since only they are still likely to fail.
func (b *Batch) Commit() error {
	defer b.Discard()
	for _, s := range b.streams {
		if err := s.write(); err != nil {
			return cannotWrite(s.path, err)
		}
	}
	for _, file := range b.staged {
		if file.isAsRead != nil && !file.isAsRead() {
			return cannotWrite(file.name, ErrChanged)
		}
	}
	for _, file := range b.staged {
		if err := file.commit(); err != nil {
			return cannotWrite(file.name, err)
		}
	}
	return nil
}

// Discard removes whatever was not committed, and lets other runs have their turn.
func (b *Batch) Discard() {
	for _, file := range b.staged {
		_ = os.Remove(file.temp()) // also one that a killed run left
		file.lock.release()
	}
	*b = Batch{}
}

func fill(w io.Writer, content Content) error {
	buffered := bufio.NewWriterSize(w, 1<<16)
	if err := content(buffered); err != nil {
		return err
	}
	return buffered.Flush()
}

func cannotWrite(path string, err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	err = fmt.Errorf("cannot write %s: %w", path, err)
	switch {
	case errors.Is(err, ErrChanged), errors.Is(err, errBusy):
		return failure.WithHint(err, "nothing was written; run the command again")
	case errors.Is(err, errReadOnly):
		return failure.WithHint(err, "make it writable, or name another file")
	}
	return failure.WithHint(err, "check that the folder exists, is writable and has free space")
}
