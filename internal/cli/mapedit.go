package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/cli/console"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/atomicfile"
	"github.com/relnotes/relnotes/internal/files/textfile"
	"github.com/relnotes/relnotes/internal/files/yamlfile"
	"github.com/relnotes/relnotes/internal/input/description"
	"github.com/relnotes/relnotes/internal/input/mapfile"
)

// A mapEdit is one visit to the editor.
type mapEdit struct {
	pr     *snapshot.PullRequest
	before mapfile.Note
	file   string
	// text is what the editor opens: the file's if it exists, else a draft.
	text         string
	exists, crlf bool
	encoding     textfile.Encoding
}

func (e *mapEdit) open() error {
	raw, err := os.ReadFile(e.file)
	if errors.Is(err, os.ErrNotExist) {
		e.text = mapfile.Draft(e.pr.Number, e.before)
		return nil
	}
	if err != nil {
		return textfile.Unreadable(e.file, err)
	}
	text, encoding, err := textfile.Decode(e.file, raw)
	e.text, e.exists, e.crlf, e.encoding = textfile.NormalizeLines(text), true, strings.Contains(text, "\r\n"), encoding
	return err
}

func (e *mapEdit) header() []string {
	lines := []string{fmt.Sprintf("#%d %s", e.pr.Number, console.Plain(e.pr.Title)), console.Plain(e.pr.URL)}
	if e.exists {
		lines = append(lines, "This is "+e.file+". Without it, the note would be:")
		for line := range strings.SplitSeq(*e.before.Text, "\n") {
			lines = append(lines, "  "+line)
		}
	}
	return append(lines, "Change what is wrong and save. A changed text replaces all of the pull request's notes.", "Empty the file to cancel.")
}

// check also refuses a new unknown key: here it is a typo that would lose the edit.
func (e *mapEdit) check(text string) error {
	maps, problems := mapfile.Parse(e.file, text)
	_, known := mapfile.Parse(e.file, e.text)
	for i, problem := range problems {
		problems[i].IsWarning = problem.IsWarning && slices.ContainsFunc(known, func(k yamlfile.Problem) bool { return k.Message == problem.Message })
	}
	switch err := problems.Err(); {
	case err != nil:
		return err
	case len(maps) > 0 && lastMapOf(e.pr.Number, maps) == nil, !e.exists && len(maps) > 1:
		return failure.Input("%s must hold one map with pr: %d", e.file, e.pr.Number)
	}
	return nil
}

func lastMapOf(number int, maps []mapfile.Map) *mapfile.Map {
	for i, m := range slices.Backward(maps) {
		if int(m.PR) == number {
			return &maps[i]
		}
	}
	return nil
}

// result is the text to save, or "" if there is nothing to.
func (e *mapEdit) result(edited string) string {
	maps, _ := mapfile.Parse(e.file, edited)
	own := lastMapOf(e.pr.Number, maps)
	body := description.Clean(e.pr.Body)
	// Saving a stale map unchanged says that it still holds.
	if own == nil || (edited == e.text && (own.Body == "" || description.Clean(own.Body) == body)) {
		return ""
	}
	line := own.Line
	if !e.exists {
		if edited, line = mapfile.Changes(*own, e.before), 1; edited == "" {
			return ""
		}
	}
	return mapfile.WithBody(edited, line, body)
}

func (e *mapEdit) save(text string) error {
	if e.crlf {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if err := os.MkdirAll(filepath.Dir(e.file), 0o777); err != nil {
		return err
	}
	return atomicfile.Write(e.file, e.encoding.Encode(text))
}
