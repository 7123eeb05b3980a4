// Package textfile reads text files as people save them: with a BOM, as UTF-16, or with any line ends.
package textfile

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/relnotes/relnotes/internal/failure"
)

// sizeLimit is the size of the largest configuration, map or template file.
const sizeLimit = 10 << 20

// Read returns the file as UTF-8 with LF line ends.
func Read(path string) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", Unreadable(path, err)
	}
	defer f.Close()
	return ReadFrom(f, path)
}

// ReadFrom is Read for a stream. The name is for errors.
func ReadFrom(r io.Reader, name string) (string, error) {
	raw, err := io.ReadAll(io.LimitReader(r, sizeLimit+1))
	if err != nil {
		return "", Unreadable(name, err)
	}
	if len(raw) > sizeLimit {
		return "", failure.Input("%s: larger than the limit of 10 MB", name)
	}
	raw, err = io.ReadAll(UTF8(bytes.NewReader(raw)))
	if err != nil {
		return "", Unreadable(name, err)
	}
	text := NormalizeLines(string(raw))
	return text, checkUTF8(name, text)
}

// UTF8 drops a byte-order mark, and converts the stream if the mark says UTF-16.
func UTF8(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// checkUTF8 names the first line that is in another encoding, which cannot be guessed safely.
func checkUTF8(name, text string) error {
	number := 0
	for line := range strings.Lines(text) {
		number++
		if !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
			return failure.Input("%s:%d: not UTF-8 text; save the file as UTF-8", name, number)
		}
	}
	return nil
}

// NormalizeLines turns CRLF and CR into LF.
func NormalizeLines(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// Unreadable describes a failure to open or read a file that the user named.
func Unreadable(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return failure.Input("cannot read %s: %w", name, err)
}
