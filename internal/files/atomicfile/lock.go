package atomicfile

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"runtime"
	"time"

	"github.com/gofrs/flock"
)

const longestWait = time.Minute

var errBusy = errors.New("another relnotes has had it locked for a minute")

// A lock is held on a file of its own, since the locked file is replaced. The system frees it if the process dies.
type lock struct{ file *flock.Flock }

func takeLock(ctx context.Context, path string) (lock, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, longestWait, errBusy)
	defer cancel()
	for tries := 1; ; tries++ {
		l := lock{flock.New(path, flock.SetPermissions(0o666))}
		isHeld, err := l.try()
		// Windows denies access to a file while it is being removed.
		mayPass := runtime.GOOS == "windows" && errors.Is(err, fs.ErrPermission) && tries < 50
		if isHeld || (err != nil && !mayPass) {
			return l, err
		}
		select {
		case <-ctx.Done():
			return lock{}, context.Cause(ctx)
		case <-time.After(10 * time.Millisecond):
		}
	}
}

func (l lock) try() (isHeld bool, err error) {
	path := l.file.Path()
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return false, errors.New(path + " is in the way")
	}
	isHeld, err = l.file.TryLock()
	if _, failedToOpen := errors.AsType[*fs.PathError](err); err != nil && !failedToOpen {
		return true, nil // the file system has no locks, which leaves the comparison at Commit
	}
	if !isHeld {
		return false, err
	}
	// The last holder may have removed the file after it was opened here.
	held, _ := l.file.Stat()
	named, _ := os.Stat(path)
	if !os.SameFile(held, named) {
		return false, l.file.Unlock()
	}
	_ = os.Chmod(path, 0o644) // whatever the umask, another user must be able to wait for it
	return true, nil
}

// release removes the file while it is still held, except on Windows, which only removes one that nobody has open.
func (l lock) release() {
	err := os.Remove(l.file.Path())
	_ = l.file.Unlock()
	if err != nil && runtime.GOOS == "windows" {
		_ = os.Remove(l.file.Path())
	}
}
