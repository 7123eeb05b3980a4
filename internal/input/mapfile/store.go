package mapfile

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/atomicfile"
	"github.com/relnotes/relnotes/internal/files/textfile"
	"github.com/relnotes/relnotes/internal/files/yamlfile"
	"github.com/relnotes/relnotes/internal/input/description"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

// A Store is the folders that maps are kept in. A new map goes in the last.
type Store []string

// An Edit is one pull request's map, opened to be changed.
type Edit struct {
	File string
	// Text is the file's if it Exists, else a draft.
	Text   string
	Exists bool
	// Before is the note with no map.
	Before Note
	// Broken are the faults of the folders' maps. One may be this pull request's, but must not stop it being mended.
	Broken error

	number   pullref.Number
	body     string
	crlf     bool
	encoding textfile.Encoding
}

// Open finds the last file with a map for the pull request. The body is its description.
func (s Store) Open(number pullref.Number, body string, before Note) (*Edit, error) {
	e := &Edit{number: number, body: description.Clean(body), Before: before}
	e.File = filepath.Join(s[len(s)-1], fmt.Sprintf("pr-%d-map.yaml", number))
	for _, dir := range slices.Backward(s) {
		maps, problems := Load(os.DirFS(dir), dir)
		if _, err := os.Stat(dir); err == nil {
			e.Broken = errors.Join(e.Broken, problems.Err())
		}
		if m := lastOf(number, maps); m != nil {
			e.File = m.File
			break
		}
	}
	raw, err := textfile.ReadIfThere(e.File, textfile.SizeLimit)
	if err != nil {
		return nil, err
	}
	if raw == nil {
		e.Text = draft(number, before)
		return e, nil
	}
	e.Text, e.encoding, err = textfile.Decode(e.File, raw)
	e.Exists = true
	e.crlf = strings.Contains(e.Text, "\r\n")
	e.Text = textfile.NormalizeLines(e.Text)
	return e, err
}

func lastOf(number pullref.Number, maps []Map) *Map {
	for i, m := range slices.Backward(maps) {
		if m.PR == number {
			return &maps[i]
		}
	}
	return nil
}

// Check also refuses a new unknown key: here it is a typo that would lose the edit.
func (e *Edit) Check(text string) error {
	maps, problems := Parse(e.File, text)
	_, known := Parse(e.File, e.Text)
	for i, problem := range problems {
		wasThere := slices.ContainsFunc(known, func(k yamlfile.Problem) bool { return k.Message == problem.Message })
		problems[i].IsWarning = problem.IsWarning && wasThere
	}
	switch err := problems.Err(); {
	case err != nil:
		return err
	case len(maps) > 0 && lastOf(e.number, maps) == nil, !e.Exists && len(maps) > 1:
		return failure.Input("%s must hold one map with pr: %d", e.File, e.number)
	}
	return nil
}

// Save takes a text that has passed Check. It writes nothing if nothing has changed.
func (e *Edit) Save(ctx context.Context, text string) (saved bool, err error) {
	maps, _ := Parse(e.File, text)
	own := lastOf(e.number, maps)
	// Saving a stale map unchanged says that it still holds.
	if own == nil || (text == e.Text && (own.Body == "" || description.Clean(own.Body) == e.body)) {
		return false, nil
	}
	if !e.Exists {
		text = changes(*own, e.Before)
		own.Line = 1
	}
	if text == "" {
		return false, nil
	}
	text = withBody(text, own.Line, e.body)
	if e.crlf {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if err := os.MkdirAll(filepath.Dir(e.File), 0o777); err != nil {
		return false, err
	}
	return true, atomicfile.Write(ctx, e.File, 0o666, atomicfile.Bytes(e.encoding.Encode(text)))
}
