package overlay

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAReplacementShowsUnderEveryNameOfTheRoot(t *testing.T) {
	root := t.TempDir()
	link := filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(root, link); err != nil {
		t.Skip(err)
	}
	replacements := map[string]Replacement{"maps/1.yaml": {Shown: []byte("new")}}
	for known, given := range map[string]string{root: link, link: root} {
		files := Files{Root: known, Replacements: replacements}
		if text, err := files.Read(filepath.Join(given, "maps", "1.yaml")); text != "new" {
			t.Errorf("under %s, got %q and %v", given, text, err)
		}
		if path, isInside := files.Within(filepath.Join(given, "..", "maps")); isInside {
			t.Errorf("a folder beside %s is inside, as %s", given, path)
		}
	}
}
