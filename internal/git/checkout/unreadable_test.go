package checkout

import (
	"os"
	"path/filepath"
	"testing"
)

func TestACheckoutIsUnreadableWithoutGit(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	top := t.TempDir()
	if Dir(top).IsUnreadable(t.Context()) {
		t.Error("a plain folder counts as a checkout")
	}
	if err := os.Mkdir(filepath.Join(top, ".git"), 0o777); err != nil {
		t.Fatal(err)
	}
	if !Dir(filepath.Join(top, "docs")).IsUnreadable(t.Context()) {
		t.Error("a folder in a checkout counts as readable")
	}
}
