//go:build unix

package atomicfile

import (
	"errors"
	"io"
	"os"
	"testing"
)

func TestKeepsTheModeAndTheSymlink(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(os.WriteFile("real", nil, 0o640), os.Symlink("real", "link"), Write("link", []byte("new"))); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile("real")
	info, _ := os.Stat("real")
	if target, _ := os.Readlink("link"); string(data) != "new" || info.Mode().Perm() != 0o640 || target != "real" {
		t.Errorf("content %q, mode %v, link to %q", data, info.Mode(), target)
	}
}

func TestAFailedBatchLeavesNothingBehind(t *testing.T) {
	t.Chdir(t.TempDir())
	var batch Batch
	first := batch.Add("a", 0o666, Bytes([]byte("new")))
	second := batch.Add("b", 0o666, func(io.Writer) error { return io.ErrShortWrite })
	batch.Discard()
	if left, _ := os.ReadDir("."); first != nil || !errors.Is(second, io.ErrShortWrite) || len(left) > 0 {
		t.Errorf("errors %v and %v, files %v", first, second, left)
	}
}
