package atomicfile

import (
	"errors"
	"os"
)

// A stream is a device, a pipe or an open log. It is written to, never replaced.
type stream struct {
	path    string
	content Content
}

func isStream(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir() && (!info.Mode().IsRegular() || isDescriptor(followLinks(path)))
}

// ownStream is stdout or stderr, if that leads to the file.
func ownStream(path string) *os.File {
	info, _ := os.Stat(path)
	for _, f := range []*os.File{os.Stdout, os.Stderr} {
		own, _ := f.Stat()
		if os.SameFile(info, own) {
			return f
		}
	}
	return nil
}

func (s stream) write() error {
	// Opened a second time, a log would have two positions, and one would write over the other.
	if f := ownStream(s.path); f != nil {
		return fill(f, s.content)
	}
	f, err := os.OpenFile(s.path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	return errors.Join(fill(f, s.content), f.Close())
}
