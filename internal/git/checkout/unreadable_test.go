package checkout

import (
	"os"
	"path/filepath"
	"testing"
)

func TestACheckoutIsUnreadableWithoutGit(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	top := t.TempDir()
	if Dir(top).Unreadable(t.Context()) != nil {
		t.Error("a plain folder counts as a checkout")
	}
	if err := os.Mkdir(filepath.Join(top, ".git"), 0o777); err != nil {
		t.Fatal(err)
	}
	if got := Dir(filepath.Join(top, "docs")).Unreadable(t.Context()); got == nil || got.Top != Dir(top) || got.Path != "docs" {
		t.Errorf("a folder in a checkout gives %+v", got)
	}
}
