// Package yamlfile decodes YAML that people write, and reports every problem with its line.
package yamlfile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/relnotes/relnotes/internal/failure"
)

// A Problem is one fault in a file. File is empty if the message names it.
type Problem struct {
	File      string
	Line      int
	Message   string
	IsWarning bool
}

func (p Problem) String() string {
	if p.File == "" {
		return p.Message
	}
	return fmt.Sprintf("%s:%d: %s", p.File, p.Line, p.Message)
}

// Problems are the faults of one or more files.
type Problems []Problem

// Err joins the errors, and is nil if there are only warnings.
func (ps Problems) Err() error {
	var lines []string
	for _, p := range ps {
		if !p.IsWarning {
			lines = append(lines, p.String())
		}
	}
	if len(lines) == 0 {
		return nil
	}
	return failure.Input("%s", strings.Join(lines, "\n"))
}

// A Decoder reads one file.
type Decoder struct {
	File string
	// UnknownKeysWarn makes an unknown key a warning rather than an error.
	UnknownKeysWarn bool
	// Check is given a pointer to each struct once it is decoded, to report the faults that its type cannot.
	Check    func(d *Decoder, decoded any, keys Keys)
	Problems Problems

	// budget is the work that decoding may still do.
	budget int
}

var syntaxError = regexp.MustCompile(`^(?:yaml: )?(?:line (\d+): )?((?s).*)`)

// Documents parses text as far as it can, and returns the root of each document that is not empty.
func (d *Decoder) Documents(text string) []*yaml.Node {
	d.budget = 200_000 + 4*len(text) // a text with no aliases cannot spend it
	var roots []*yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		switch {
		case errors.Is(err, io.EOF):
			return roots
		case err != nil:
			m := syntaxError.FindStringSubmatch(err.Error())
			line, _ := strconv.Atoi(m[1])
			d.Errorf(&yaml.Node{Line: cmp.Or(line, 1)}, "not valid YAML: %s%s", m[2], advice(m[2], text))
			return roots
		case len(document.Content) > 0 && !isNull(document.Content[0]):
			roots = append(roots, document.Content[0])
		}
	}
}

func advice(message, text string) string {
	badToken := strings.Contains(message, "cannot start any token")
	switch {
	case strings.HasPrefix(text, "```"):
		return "; remove the markdown fence around it"
	case strings.Contains(text, ":\u00a0"), strings.Contains(text, "\n\u00a0"):
		return "; the file has a no-break space where YAML needs a plain one"
	case strings.Contains(text, "\n\t") && (strings.Contains(message, "tab") || badToken):
		return "; indent with spaces, not tabs"
	case strings.Contains(message, "mapping values are not allowed"), badToken:
		return `; put quotes around text that holds ": " or starts with a symbol`
	}
	return ""
}

// Result returns the problems in the order of their lines.
func (d *Decoder) Result() Problems {
	slices.SortStableFunc(d.Problems, func(a, b Problem) int { return a.Line - b.Line })
	return d.Problems
}

// Errorf records an error at a node.
func (d *Decoder) Errorf(at *yaml.Node, format string, args ...any) {
	d.Problems = append(d.Problems, Problem{File: d.File, Line: at.Line, Message: fmt.Sprintf(format, args...)})
}

// Warnf records a warning at a node.
func (d *Decoder) Warnf(at *yaml.Node, format string, args ...any) {
	d.Errorf(at, format, args...)
	d.Problems[len(d.Problems)-1].IsWarning = true
}

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.ShortTag() == "!!null" }
