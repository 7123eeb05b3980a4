package artifacts

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/relnotes/relnotes/templates"
)

func TestAssetName(t *testing.T) {
	for file, want := range map[string]string{
		"linux/a_1.0+b@c-d.tar.gz": "a_1.0+b@c-d.tar.gz",
		"SHA256SUMS":               "SHA256SUMS",
		"My App (x64).exe":         "My.App.x64.exe",
		"a_1~rc1.deb":              "a_1.rc1.deb",
		"café.zip":                 "cafe.zip",
		".env":                     "default.env",
		"日本.zip":                   "default.zip",
		"end..":                    "end",
	} {
		if got := AssetName(file); got != want || AssetName(got) != got {
			t.Errorf("%s: got %s, want %s", file, got, want)
		}
	}
}

func TestEveryFileThatGitHubWouldRefuseIsNamed(t *testing.T) {
	err := CheckAssets([]templates.Download{
		{Name: "a b", Size: 1}, {Name: "x/A.b", Size: 1}, {Name: "empty"}, {Name: "huge", Size: 2 << 30}, {Name: "fine", Size: 2<<30 - 1},
		{Name: ".git/config", Size: 1},
	})
	want := "a b and x/A.b would both be the asset A.b\nempty is empty, and GitHub takes no empty asset\n" +
		"huge is too large: an asset must be under 2 GiB\n.git/config is hidden and may contain a secret; remove it or rename it"
	if err == nil || err.Error() != want {
		t.Errorf("got %v", err)
	}
}

func TestAFileThatNoLongerHasItsHashIsNotUploaded(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "a"), []byte("new"), 0o666); err != nil {
		t.Fatal(err)
	}
	_, err := Assets(t.Context(), dir, []templates.DownloadGroup{{Files: []templates.Download{{Name: "a", SHA512: "00"}}}})
	if err == nil || !strings.Contains(err.Error(), "changed while") {
		t.Errorf("got %v", err)
	}
}

func TestMissingAssets(t *testing.T) {
	const at = "https://github.com/a/b/releases/download/"
	body := "[a](" + at + "api/v1/a.zip) [b](" + at + "api/v1/b%2B.zip), " + at + "api/v1/c.zip. " + at + "v0/d.zip " + at + "api/v1/c.zip"
	got := MissingAssets(body, "https://github.com/a/b", "api/v1", []string{"A.zip"})
	if !slices.Equal(got, []string{"b+.zip", "c.zip"}) {
		t.Errorf("got %v", got)
	}
}
