//go:build unix

package atomicfile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sync/errgroup"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// wantFolder checks every file in the current folder, each written as name=content.
func wantFolder(t *testing.T, want string) {
	t.Helper()
	entries, _ := os.ReadDir(".")
	var got []string
	for _, entry := range entries {
		data, _ := os.ReadFile(entry.Name())
		got = append(got, entry.Name()+"="+string(data))
	}
	if strings.Join(got, " ") != want {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func write(t *testing.T, path, text string) error {
	return Write(t.Context(), path, 0o666, Bytes([]byte(text)))
}

func addX(old []byte) ([]byte, error) { return append(old, 'x'), nil }

func TestKeepsModeOwnerAndSymlink(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("real", nil, 0o640), os.Symlink("real", "link"))
	_ = os.Chown("real", 1234, 5678) // only root may
	var before, after syscall.Stat_t
	must(t, syscall.Stat("real", &before), write(t, "link", "new"), syscall.Stat("real", &after))
	if before.Mode != after.Mode || before.Uid != after.Uid || before.Gid != after.Gid || before.Ino == after.Ino {
		t.Errorf("want a new file with the same mode and owner: before %+v, after %+v", before, after)
	}
	wantFolder(t, "link=new real=new")
}

func TestKeepsHardLinks(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("a", []byte("longer"), 0o666), os.Link("a", "b"), write(t, "a", "new"))
	wantFolder(t, "a=new b=new")
	must(t, write(t, "b", "longer again"))
	wantFolder(t, "a=longer again b=longer again")
}

func TestRefusesAReadOnlyFile(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("a", []byte("old"), 0o444))
	if err := write(t, "a", "new"); !errors.Is(err, errReadOnly) {
		t.Errorf("got %v", err)
	}
	wantFolder(t, "a=old")
}

func TestAddsToAnOpenLog(t *testing.T) {
	t.Chdir(t.TempDir())
	log, err := os.OpenFile("log", os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	must(t, err)
	_, first := log.WriteString("1")
	second := write(t, fmt.Sprintf("/dev/fd/%d", log.Fd()), "2")
	_, third := log.WriteString("3")
	must(t, first, second, third, log.Close())
	wantFolder(t, "log=123")
}

func TestAFailedBatchLeavesNothingBehind(t *testing.T) {
	t.Chdir(t.TempDir())
	var batch Batch
	must(t, batch.Add(t.Context(), "a", 0o666, Bytes([]byte("new"))))
	if err := batch.Add(t.Context(), "b", 0o666, func(io.Writer) error { return io.ErrShortWrite }); !errors.Is(err, io.ErrShortWrite) {
		t.Errorf("got %v", err)
	}
	batch.Discard()
	wantFolder(t, "")
}

func TestClearsWhatAKilledRunLeft(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile(beside("a", "lock"), nil, 0o666), os.WriteFile(beside("a", "new"), []byte("half"), 0o400), write(t, "a", "new"))
	wantFolder(t, "a=new")
}

func TestRewritesTakeTurns(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Symlink("a", "link"))
	var group errgroup.Group
	for i := range 20 {
		group.Go(func() error { return Rewrite(t.Context(), []string{"a", "link"}[i%2], 100, addX) })
	}
	must(t, group.Wait(), os.Remove("link"))
	wantFolder(t, "a="+strings.Repeat("x", 20))
}

func TestWaitingEndsWithTheContext(t *testing.T) {
	t.Chdir(t.TempDir())
	var holder Batch
	must(t, holder.Rewrite(t.Context(), "a", 100, addX))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Rewrite(ctx, "a", 100, addX); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	must(t, holder.Commit())
	wantFolder(t, "a=x")
}

func TestAFileThatChangedIsNotOverwritten(t *testing.T) {
	t.Chdir(t.TempDir())
	var batch Batch
	must(t, batch.Add(t.Context(), "report", 0o666, Bytes(nil)), batch.Rewrite(t.Context(), "a", 100, addX), os.WriteFile("a", []byte("theirs"), 0o666))
	if err := batch.Commit(); !errors.Is(err, ErrChanged) {
		t.Errorf("got %v", err)
	}
	wantFolder(t, "a=theirs")
}

func TestAFileMayNotGrowPastWhatCanBeRead(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, Rewrite(t.Context(), "a", 1, addX))
	if err := Rewrite(t.Context(), "a", 1, addX); err == nil {
		t.Error("no error")
	}
	wantFolder(t, "a=x")
}

func TestSame(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.MkdirAll("dir/inner", 0o777), os.WriteFile("a", nil, 0o666), os.Link("a", "hard"),
		os.Symlink("dir/inner", "short"), os.Symlink("dir/later", "dangling"))
	for _, pair := range [][2]string{{"a", "./dir/../a"}, {"a", "hard"}, {"dangling", "dir/later"}, {"short/new", "dir/inner/new"}, {"short/../new", "dir/new"}} {
		if !Same(pair[0], pair[1]) {
			t.Errorf("%q are one file", pair)
		}
	}
	for _, pair := range [][2]string{{"a", "dir/a"}, {"new", "other"}, {"short/../new", "new"}} {
		if Same(pair[0], pair[1]) {
			t.Errorf("%q are two files", pair)
		}
	}
}
