// Package textfile reads text files as people save them: with a BOM, as UTF-16, or with any line ends.
package textfile

import (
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

const (
	// SizeLimit is for what people write: a configuration, a map, a template.
	SizeLimit = 10 << 20
	// DocumentLimit is for what programs write and add to, such as a CHANGELOG.
	DocumentLimit = 100 << 20
)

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
	raw, err := readAtMost(r, name, SizeLimit)
	if err != nil {
		return "", err
	}
	text := NormalizeLines(AsUTF8(string(raw)))
	return text, checkUTF8(name, text)
}

// ReadIfThere returns the file's bytes as they are. Only those of a missing file are nil.
func ReadIfThere(path string, limit int64) ([]byte, error) {
	f, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, Unreadable(path, err)
	}
	defer f.Close()
	return readAtMost(f, path, limit)
}

func readAtMost(r io.Reader, name string, limit int64) ([]byte, error) {
	raw, err := io.ReadAll(io.LimitReader(r, limit+1))
	if err != nil {
		return nil, Unreadable(name, err)
	}
	if int64(len(raw)) > limit {
		return nil, failure.Input("%s: larger than the limit of %d MB", name, limit>>20)
	}
	return raw, nil
}

// UTF8 drops a byte-order mark, and converts the stream if the mark says UTF-16.
func UTF8(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// AsUTF8 is UTF8 for a whole text. What is no character in UTF-16 becomes U+FFFD.
func AsUTF8(text string) string {
	converted, _ := io.ReadAll(UTF8(strings.NewReader(text))) // neither the reader nor the decoder can fail
	return string(converted)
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
