package textfile

import (
	"bytes"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/relnotes/relnotes/internal/failure"
)

// An Encoding is how a file was saved, so that it can be saved that way again. The zero value is plain UTF-8.
type Encoding struct {
	mark  []byte
	utf16 encoding.Encoding
}

// Decode returns the text with its line ends, and any stray bytes, as they are.
func Decode(name string, raw []byte) (string, Encoding, error) {
	var e Encoding
	switch {
	case bytes.HasPrefix(raw, []byte("\xef\xbb\xbf")):
		e.mark = raw[:3]
	case bytes.HasPrefix(raw, []byte("\xff\xfe")):
		e = Encoding{raw[:2], unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)}
	case bytes.HasPrefix(raw, []byte("\xfe\xff")):
		e = Encoding{raw[:2], unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)}
	}
	text := AsUTF8(string(raw)) // damage shows in the comparison below
	if strings.ContainsRune(text, 0) || !bytes.Equal(e.Encode(text), raw) {
		return "", e, failure.Input("%s is neither UTF-8 nor intact UTF-16 with a byte-order mark; save it as UTF-8", name)
	}
	return text, e, nil
}

// Encode is the inverse of Decode.
func (e Encoding) Encode(text string) []byte {
	data := []byte(text)
	if e.utf16 != nil {
		data, _ = e.utf16.NewEncoder().Bytes(data) // UTF-16 can hold every character
	}
	return slices.Concat(e.mark, data)
}
