// Package console writes to stderr: messages, warnings, errors and progress.
// Whatever it is given stays text, for a terminal and for a CI runner alike.
package console

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/term"

	"github.com/dustin/go-humanize/english"
	"github.com/relnotes/relnotes/internal/failure"
)

// A Console is safe for concurrent use. Set Quiet and Verbose before that.
type Console struct {
	Quiet, Verbose bool

	mu      sync.Mutex
	w       io.Writer
	program string
	columns int // zero unless w is a terminal
	bar     string
	stages  []string
	warned  sync.Map
}

// New makes a console whose lines start with the program's name.
func New(w io.Writer, program string, getenv func(string) string) *Console {
	c := &Console{w: w, program: program}
	if f, ok := w.(*os.File); ok && term.IsTerminal(int(f.Fd())) && getenv("TERM") != "dumb" {
		c.columns, _, _ = term.GetSize(int(f.Fd()))
		if c.columns <= 0 {
			c.columns = 80
		}
	}
	return c
}

// Info tells what a person watching should know.
func (c *Console) Info(message string) {
	if !c.Quiet {
		c.print("", message)
	}
}

// Infof is Info with a format.
func (c *Console) Infof(format string, args ...any) { c.Info(fmt.Sprintf(format, args...)) }

// Debug tells what only --verbose asks for.
func (c *Console) Debug(message string) {
	if c.Verbose {
		c.Info(message)
	}
}

// Warn tells, once, of something that may need fixing.
func (c *Console) Warn(warning string) {
	if !c.Quiet {
		if _, repeated := c.warned.LoadOrStore(warning, true); !repeated {
			c.print("warning: ", warning)
		}
	}
}

// Error says what failed and what to try. It is never silenced.
func (c *Console) Error(err error) {
	c.EndProgress()
	c.print("error: ", err.Error())
	if hint := failure.Hint(err); hint != "" {
		c.print("hint: ", hint)
	}
}

// print starts every line with the program's name, so that none can start with a workflow command.
func (c *Console) print(label, message string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.eraseBar()
	for line := range strings.SplitSeq(message, "\n") {
		fmt.Fprintf(c.w, "%s: %s%s\n", c.program, label, Plain(line))
	}
	fmt.Fprint(c.w, c.bar)
}

// Plain makes text one line with no terminal escapes, and breaks up the "##[" that Actions obeys anywhere in a line.
func Plain(text string) string {
	return strings.ReplaceAll(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.In(r, unicode.Zl, unicode.Zp, unicode.Bidi_Control) {
			return ' '
		}
		return r
	}, text), "##[", "## [")
}

// Progress draws a bar on a terminal. Elsewhere it prints one line as each stage first starts. A total of zero is unknown.
func (c *Console) Progress(stage string, done, total int) {
	if c.Quiet {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.columns == 0 {
		if !slices.Contains(c.stages, stage) {
			c.stages = append(c.stages, stage)
			fmt.Fprintf(c.w, "%s: %s\n", c.program, stage)
		}
		return
	}
	const width = 24
	c.eraseBar()
	c.bar = stage + "..."
	if total > 0 {
		filled := width * min(done, total) / total
		c.bar = fmt.Sprintf("[%s%s] %d/%d %s", strings.Repeat("#", filled), strings.Repeat("-", width-filled), done, total, stage)
	}
	c.bar = c.bar[:min(len(c.bar), c.columns-1)]
	fmt.Fprint(c.w, c.bar)
}

// EndProgress takes the bar away.
func (c *Console) EndProgress() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.eraseBar()
	c.bar = ""
}

func (c *Console) eraseBar() {
	if c.bar != "" {
		fmt.Fprint(c.w, "\r"+strings.Repeat(" ", len(c.bar))+"\r")
	}
}

// Count writes a number with its noun.
func Count(n int, noun string) string {
	return fmt.Sprintf("%d %s", n, english.PluralWord(n, noun, ""))
}
