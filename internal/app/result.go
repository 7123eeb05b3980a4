package app

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"path/filepath"

	"github.com/aymanbagabas/go-udiff"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/atomicfile"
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
}

// IsStdout reports whether an output's path stands for standard output.
func IsStdout(path string) bool { return path == "" || path == "-" || path == "/dev/stdout" }

// checkOutputs fails before any request if a file cannot be written, or would replace the input or another output.
func checkOutputs(input, report string, outputs ...string) error {
	if report != "" && IsStdout(report) {
		return failure.WithHint(failure.Input("--report needs a file"), "--format json has the same account, and can go to stdout")
	}
	seen := map[string]bool{}
	for i, path := range append([]string{input, report}, outputs...) {
		if IsStdout(path) {
			continue
		}
		full, _ := filepath.Abs(path)
		if seen[full] {
			return failure.Input("%s is named for two different purposes", path)
		}
		seen[full] = true
		if i > 0 {
			if err := atomicfile.Check(path); err != nil {
				return err
			}
		}
	}
	return nil
}

// stage writes the content, if it is to change a file, and the report, if there is one.
func (r Result) stage(content []byte, reportPath string) (Result, error) {
	r.Files = &atomicfile.Batch{}
	var err error
	if r.Path == "" {
		r.Print = content
	} else if r.Changed {
		err = r.Files.Add(r.Path, 0o666, atomicfile.Bytes(content))
	}
	if reportPath != "" && err == nil {
		err = r.Files.Add(reportPath, 0o666, r.writeReport)
	}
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
	old, err := os.ReadFile(path)
	return err == nil && bytes.Equal(old, content)
}

func diff(name, old, updated string) []byte {
	return []byte(udiff.Unified("a/"+name, "b/"+name, old, updated))
}
