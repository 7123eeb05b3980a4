package templates

import (
	"bytes"
	"encoding/json"

	"github.com/relnotes/relnotes/notes"
	"github.com/relnotes/relnotes/templates/guard"
)

// JSON is the data that templates see.
func JSON(release *notes.Release, opts Options) ([]byte, error) {
	var out indenter
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(newDocument(release, opts)); err != nil {
		return nil, err
	}
	return guard.Limited(out.text.Bytes())
}

// An indenter takes a whole value in one Write. The encoder's own indenting would keep one more copy of it.
type indenter struct{ text bytes.Buffer }

func (i *indenter) Write(value []byte) (int, error) {
	return len(value), json.Indent(&i.text, value, "", "  ")
}
