package textfile

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/relnotes/relnotes/internal/failure"
)

// encodings holds "é\r\nb\r" as editors save it.
var encodings = map[string]string{
	"UTF-8":            "é\r\nb\r",
	"UTF-8 with a BOM": "\xef\xbb\xbfé\r\nb\r",
	"UTF-16LE":         "\xff\xfe\xe9\x00\r\x00\n\x00b\x00\r\x00",
	"UTF-16BE":         "\xfe\xff\x00\xe9\x00\r\x00\n\x00b\x00\r",
}

func TestReadGivesUTF8WithLineFeeds(t *testing.T) {
	for name, raw := range encodings {
		if got, err := ReadFrom(strings.NewReader(raw), name); got != "é\nb\n" || err != nil {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestReadRefusesWhatItCannotBeSureOf(t *testing.T) {
	for raw, want := range map[string]string{
		"one\r\ncaf\xe9\r\n":             "a.txt:2: not UTF-8",
		"a\x00b\x00":                     "a.txt:1: not UTF-8",
		strings.Repeat("x", SizeLimit+1): "a.txt: larger than the limit of 10 MB",
	} {
		_, err := ReadFrom(strings.NewReader(raw), "a.txt")
		if !failure.IsInput(err) || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %q", raw, err, want)
		}
	}
	if text, err := ReadFrom(strings.NewReader(strings.Repeat("x", SizeLimit)), "a.txt"); len(text) != SizeLimit {
		t.Errorf("a file at the limit gives %d bytes, %v", len(text), err)
	}
}

func TestAMissingFileIsNamedOnce(t *testing.T) {
	_, err := Read(filepath.Join(t.TempDir(), "absent.txt"))
	if !failure.IsInput(err) || !errors.Is(err, fs.ErrNotExist) || strings.Count(err.Error(), "absent.txt") != 1 {
		t.Errorf("got %v", err)
	}
}

func TestDecodeAndEncodeKeepEveryByte(t *testing.T) {
	for name, raw := range encodings {
		text, encoding, err := Decode(name, []byte(raw))
		if again := string(encoding.Encode(text)); text != "é\r\nb\r" || again != raw || err != nil {
			t.Errorf("%s: got %q, %v, saved as %q", name, text, err, again)
		}
	}
	if text, _, err := Decode("a.txt", []byte("caf\xe9")); text != "caf\xe9" || err != nil {
		t.Errorf("a stray byte gives %q, %v", text, err)
	}
}

func TestDecodeRefusesWhatItCouldNotSaveAgain(t *testing.T) {
	for name, raw := range map[string]string{
		"UTF-16 with no BOM": "a\x00b\x00", "half a character": "\xff\xfea\x00b", "a lone surrogate": "\xff\xfe\x00\xd8a\x00",
	} {
		if _, _, err := Decode(name, []byte(raw)); !failure.IsInput(err) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
