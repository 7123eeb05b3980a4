package templates

import (
	"bytes"
	"encoding/json"

	"github.com/relnotes/relnotes/internal/output/guard"
	"github.com/relnotes/relnotes/notes"
)

// JSON is the data that templates see.
func JSON(release *notes.Release, opts Options) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(newDocument(release, opts)); err != nil {
		return nil, err
	}
	return guard.Limited(out.Bytes())
}
