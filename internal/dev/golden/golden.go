// Package golden compares test output with reviewed files. Set UPDATE_GOLDEN=1 to rewrite them.
package golden

import (
	"os"
	"testing"

	"github.com/aymanbagabas/go-udiff"
)

// Updating reports whether expectations are being rewritten.
func Updating() bool { return os.Getenv("UPDATE_GOLDEN") != "" }

// File fails the test unless the file holds exactly got.
func File(t *testing.T, path, got string) {
	t.Helper()
	if Updating() {
		if err := os.WriteFile(path, []byte(got), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if got != string(want) {
		t.Errorf("%s is out of date; UPDATE_GOLDEN=1 rewrites it:\n%s", path, udiff.Unified("want", "got", string(want), got))
	}
}

// Same fails the test, with a diff, unless the texts are equal.
func Same(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("\n%s", udiff.Unified("want", "got", want, got))
	}
}
