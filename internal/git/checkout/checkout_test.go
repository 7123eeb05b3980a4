package checkout

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"
)

func TestFilesAreReadByTheirPathsFromTheTop(t *testing.T) {
	top := t.TempDir()
	files := fstest.MapFS{"go.mod": {Data: []byte("top\n")}, "api/v2/go.mod": {Data: []byte("inner\n")}, "api/empty": {}}
	if err := os.CopyFS(top, files); err != nil {
		t.Fatal(err)
	}
	commit := []string{"-c", "user.name=Ana", "-c", "user.email=ana@example.com", "commit", "--no-gpg-sign", "--message=Start"}
	for _, args := range [][]string{{"init"}, {"add", "."}, commit} {
		if _, err := Dir(top).git(t.Context(), args...); err != nil {
			t.Fatal(err)
		}
	}
	paths := []string{"api/v2/go.mod", "gone/go.mod", "go.mod", "api/v2", "api/empty"}
	texts := Dir(filepath.Join(top, "api")).Files(t.Context(), []string{"HEAD"}, paths)["HEAD"]
	var got []string
	for _, text := range texts {
		if text == nil {
			text = new("no file")
		}
		got = append(got, *text)
	}
	if want := []string{"inner\n", "no file", "top\n", "no file", ""}; !slices.Equal(got, want) {
		t.Errorf("got %q; want %q", got, want)
	}
}
