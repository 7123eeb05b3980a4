package app

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"os"
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"github.com/relnotes/relnotes/internal/files/atomicfile"
	"github.com/relnotes/relnotes/internal/files/textfile"
	"github.com/relnotes/relnotes/notes"
)

// A Result is what a job made of a release. Its files are written, but not yet in place: the caller commits them
// once it has printed the rest, or discards them.
type Result struct {
	Release *notes.Release
	Files   *atomicfile.Batch
	// Print is for stdout, in that Format. It is empty if the document went to Path.
	Print  []byte
	Format Format
	// Markdown is the document, unless that has another format.
	Markdown  string
	Path, URL string
	Changed   bool
	// Releases counts those whose accounts are joined in Release. It is nil for a job that writes one.
	Releases *int
}

// stage adds the report, if there is one, to the files.
func (r Result) stage(ctx context.Context, reportPath string) (Result, error) {
	if r.Files == nil {
		r.Files = &atomicfile.Batch{}
	}
	if reportPath == "" {
		return r, nil
	}
	err := r.Files.Add(ctx, reportPath, 0o666, r.writeReport)
	if err != nil {
		r.Files.Discard()
	}
	return r, err
}

func (r Result) writeReport(w io.Writer) error {
	const version = 1
	type end struct {
		Ref string `json:"ref"`
		SHA string `json:"sha"`
	}
	from, to := r.Release.From, r.Release.To
	return WriteJSON(w, struct {
		Version int `json:"version"`
		From    end `json:"from"`
		To      end `json:"to"`
		notes.Account
	}{version, end{from.Ref, from.SHA}, end{to.Ref, to.SHA}, r.Release.Account})
}

// WriteJSON writes a value as all of relnotes' JSON is written.
func WriteJSON[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// holds reports whether the file already has this content.
func holds(path string, content []byte) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	old, err := textfile.ReadIfThere(path, int64(len(content)))
	return err == nil && bytes.Equal(old, content)
}

func diff(name, old, updated string) []byte {
	return []byte(udiff.Unified("a/"+name, "b/"+name, old, updated))
}

// WithoutNote lists the pull requests that have no note, and do not say that they need none.
func WithoutNote(account notes.Account) []notes.Disposition {
	return slices.DeleteFunc(slices.Clone(account.PullRequests), func(d notes.Disposition) bool { return d.Outcome != notes.NoNote })
}
