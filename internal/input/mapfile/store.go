package mapfile

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/atomicfile"
	"github.com/relnotes/relnotes/internal/files/overlay"
	"github.com/relnotes/relnotes/internal/files/textfile"
	"github.com/relnotes/relnotes/internal/input/description"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

// A Store is the folders that maps are kept in. A new map goes in the last.
type Store struct {
	Folders []string
	Disk    overlay.Files
	// Repository is the OWNER/NAME whose maps these are. Those that name another are left alone.
	Repository string
}

// A Document is a pull request's map as it was seen: its part of a file, comments included.
type Document struct {
	PR   pullref.Number
	File string
	// Text has LF line ends. It is empty if there is no map yet, and the whole file if that is too broken to tell.
	Text string

	disk       overlay.Files
	repository string
}

// ErrChanged means that a map is no longer as it was seen.
var ErrChanged = errors.New("was changed by someone else meanwhile")

// Find returns the last of the pull request's maps, which outranks the others, or the place for a new one.
func (s Store) Find(number pullref.Number) (Document, error) {
	d := s.newDocument(number)
	for _, dir := range slices.Backward(s.Folders) {
		maps, _ := Load(s.Disk.Folder(dir), dir) // the faults of other maps must not stop this one being mended
		if m := lastOf(d.subject(), maps); m != nil {
			d.File = m.File
			break
		}
	}
	raw, err := s.Disk.ReadIfThere(d.File)
	if err != nil {
		return d, err
	}
	file, _, err := textfile.Decode(d.File, raw)
	d.Text = locate(file, d.subject()).text(file)
	return d, err
}

func (s Store) newDocument(number pullref.Number) Document {
	file := filepath.Join(s.LastFolder(), fmt.Sprintf("pr-%d-map.yaml", number))
	return Document{PR: number, File: file, disk: s.Disk, repository: s.Repository}
}

// LastFolder is where new files go.
func (s Store) LastFolder() string { return s.Folders[len(s.Folders)-1] }

// A subject is the pull request that a map is about. An upstream may have another with the same number.
type subject struct {
	repository string
	number     pullref.Number
}

func (d Document) subject() subject { return subject{d.repository, d.PR} }

func lastOf(pull subject, maps []Map) *Map {
	for i, m := range slices.Backward(maps) {
		if m.PR == pull.number && m.IsFor(pull.repository) {
			return &maps[i]
		}
	}
	return nil
}

// Check finds what would stop a text from replacing the document. A new warning counts, since a mistyped key
// would lose the correction.
func (d Document) Check(text string) error {
	_, earlier := Parse(d.File, d.Text)
	wasThere := map[string]bool{}
	for _, problem := range earlier {
		wasThere[problem.Message] = true
	}
	maps, problems := Parse(d.File, text)
	for i, problem := range problems {
		problems[i].IsWarning = problem.IsWarning && wasThere[problem.Message]
	}
	if err := problems.Err(); err != nil {
		return err
	}
	if lastOf(d.subject(), maps) == nil {
		return failure.Input("%s must contain a map with pr: %d", d.File, d.PR)
	}
	return nil
}

// Replace is the document's Replace, unless another file has come to hold the pull request's map.
func (s Store) Replace(ctx context.Context, d Document, text, body string) error {
	now, err := s.Find(d.PR)
	if err == nil && now.File != d.File {
		return failure.Input("the map of %s %w, and is now in %s", d.PR, ErrChanged, now.File)
	}
	return d.Replace(ctx, text, body)
}

// Replace puts a text in the document's place, if the document is still as it was seen; else the error is ErrChanged.
// The rest of the file stays as it is by then. The body is the description that the text was written against.
func (d Document) Replace(ctx context.Context, text, body string) error {
	if err := d.Check(text); err != nil {
		return err
	}
	return d.Put(ctx, d.WithBody(text, body))
}

// WithBody records in a map's text the description that it was written against.
func (d Document) WithBody(text, body string) string {
	return withBody(withFinalNewline(text), d.subject(), description.Clean(body))
}

// Put is Replace for a text that is to be written just as it is. An empty one removes the map, and a file that is left empty.
func (d Document) Put(ctx context.Context, text string) error {
	return d.disk.Rewrite(ctx, d.File, func(old []byte) ([]byte, error) {
		file, encoding, err := textfile.Decode(d.File, old)
		if err != nil {
			return nil, err
		}
		file, err = d.replaceIn(file, text)
		if err == nil && strings.TrimSpace(file) == "" {
			return nil, atomicfile.ErrRemove
		}
		return encoding.Encode(file), err
	})
}

var (
	markerAtEnd   = regexp.MustCompile(`(?m)^---\r?\n\z`)
	markerAtStart = regexp.MustCompile(`\A---\r?\n`)
)

// withoutMarker takes one "---" from around a document that is removed.
func withoutMarker(before, after string) (string, string) {
	if markerAtEnd.MatchString(before) {
		return markerAtEnd.ReplaceAllString(before, ""), after
	}
	return before, markerAtStart.ReplaceAllString(after, "")
}

func (d Document) replaceIn(file, text string) (string, error) {
	at := locate(file, d.subject())
	if at.text(file) != d.Text {
		return "", failure.Input("the map of %s in %s %w", d.PR, d.File, ErrChanged)
	}
	before, after := file[:at.start], file[at.end:]
	if d.Text == "" && before != "" { // a new document after others
		text = "---\n" + text
		if !strings.HasSuffix(before, "\n") {
			text = "\n" + text
		}
	}
	if text == "" {
		before, after = withoutMarker(before, after)
	}
	if strings.Contains(file, "\r\n") {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	updated := before + text + after
	// A text that is valid by itself can still run into the document before it, or take an anchor from the next.
	_, faultsBefore := Parse(d.File, file)
	_, faults := Parse(d.File, updated)
	if faultsBefore.Err() == nil && faults.Err() != nil {
		return "", faults.Err()
	}
	return updated, nil
}
