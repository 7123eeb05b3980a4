package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"syscall"
)

var errReadOnly = errors.New("it is read-only")

// A stagedFile is a locked file, and perhaps its new content beside it.
type stagedFile struct {
	// name is as the user wrote it, and target is where its symlinks lead.
	name, target string
	lock         lock
	isAsRead     func() bool
	isStaged     bool
	isRemoved    bool
	// inPlace is set if a new file could not take the old one's place with its owner and hard links.
	inPlace bool
}

func (s *stagedFile) temp() string { return beside(s.target, "new") }

func (s *stagedFile) stage(mode fs.FileMode, content Content) error {
	old, err := s.openOld()
	if err != nil {
		return err
	}
	if old != nil {
		defer old.Close()
		mode = 0o600 // until it has the old file's owner
	}
	_ = os.Remove(s.temp()) // a killed run may have left one
	f, err := os.OpenFile(s.temp(), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if old != nil {
		s.inPlace = !inherit(f, old)
	}
	s.isStaged = true
	return syncAndClose(f, fill(f, content))
}

// openOld proves that the file may be written, which renaming over it would not. It is nil if there is none.
func (s *stagedFile) openOld() (*os.File, error) {
	info, err := os.Stat(s.target)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err == nil && info.Mode().Perm()&0o222 == 0 {
		return nil, errReadOnly // even to root
	}
	return os.OpenFile(s.target, os.O_WRONLY, 0)
}

func (s *stagedFile) commit() error {
	if s.isRemoved {
		return os.Remove(s.target)
	}
	if !s.isStaged {
		return nil
	}
	if !s.inPlace {
		err := replace(s.temp(), s.target)
		isMountPoint := errors.Is(err, syscall.EBUSY)
		if !isMountPoint {
			return err
		}
	}
	return s.copyOver()
}

// copyOver first makes the file as long as it will be, so that a full disk leaves the old content whole.
func (s *stagedFile) copyOver() error {
	data, err := os.ReadFile(s.temp())
	if err != nil {
		return err
	}
	f, err := os.OpenFile(s.target, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	oldSize, err := f.Seek(0, io.SeekEnd)
	if err != nil {
		return syncAndClose(f, err)
	}
	overlap := min(oldSize, int64(len(data)))
	if _, err := f.Write(data[overlap:]); err != nil {
		_ = f.Truncate(oldSize)
		return syncAndClose(f, err)
	}
	_, err = f.WriteAt(data[:overlap], 0)
	if err == nil {
		err = f.Truncate(int64(len(data)))
	}
	return syncAndClose(f, err)
}

// syncAndClose returns the first error, which may be the one it is given.
func syncAndClose(f *os.File, err error) error {
	if err == nil {
		err = f.Sync()
	}
	if closeErr := f.Close(); err == nil {
		err = closeErr
	}
	return err
}
