package description

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/relnotes/relnotes/internal/markdown"
)

const maxSearches = 8

var language = regexp.MustCompile(`^[ \t]*[\pL\pN{]`)

// readBlock reads the block that open starts. Its second line starts at next.
func (s *scanner) readBlock(open opener, indent, next int) {
	first, _ := s.line(s.at)
	var lines []string
	closed := true
	if at := strings.Index(open.rest, open.fence.String()); at >= 0 {
		end := at + markdown.RunLength(open.rest[at:])
		lines = []string{withoutClosingFence(open.rest[:end], open.fence)}
		// Another block or a comment may follow in this line. Each return to it costs its length, hence the bound.
		s.at += len(first) - len(open.rest) + end
		if next-s.at > 2000 {
			s.at = next
		}
	} else {
		lines, s.at, closed = s.blockLines(open.fence, next)
		if !closed {
			lines, s.at = s.linesOfOpenBlock(open.fence, next)
		}
		if strings.TrimSpace(open.rest) != "" {
			lines = append([]string{strings.Repeat(" ", indent) + strings.TrimLeft(open.rest, " \t")}, lines...)
		}
	}
	s.afterHeading, s.inParagraph = false, false
	text := strings.TrimSpace(dedent(WithoutComments(strings.Join(lines, "\n"))))
	text = strings.Clone(text) // a note must not keep its whole description in memory
	if open.isDocs {
		s.found.Links = append(s.found.Links, links(text)...)
		return
	}
	s.found.Blocks = append(s.found.Blocks, Block{
		Name: open.name, Heading: strings.Join(strings.Fields(open.rest), " "),
		Text: text, Type: open.noteType, Urgent: open.urgent, LeftOpen: !closed,
		EndsInDoubt: closed && len(lines) > 0 && s.looksLikeCode(open.fence),
	})
}

// dedent removes the indentation that all lines with text share.
func dedent(text string) string {
	lines := strings.Split(text, "\n")
	shared := len(text)
	for _, line := range lines {
		if content := strings.TrimLeft(line, " \t"); content != "" {
			shared = min(shared, len(line)-len(content))
		}
	}
	for i, line := range lines {
		lines[i] = line[min(shared, len(line)):]
	}
	return strings.Join(lines, "\n")
}

// Headings, bot commands, comments and further blocks are what really follows a note.
var followsNote = regexp.MustCompile(`^(?:[#/<>]|\*\*|cc )`)

// looksLikeCode reports whether the fence that closed a block may have been meant to open unnamed code:
// text follows it at once, up to another bare fence.
func (s *scanner) looksLikeCode(fence markdown.Fence) bool {
	const longest = 30
	_, at := s.line(s.at) // the rest of the fence's own line
	for n := 0; n < longest && at < len(s.text); n++ {
		var line string
		line, at = s.line(at)
		line = strings.TrimSpace(line)
		switch {
		case fence.ClosedBy(line):
			return n > 0
		case line == "", strings.Contains(line, fence.String()),
			n == 0 && (followsNote.MatchString(line) || strings.HasSuffix(line, ":")):
			return false
		}
	}
	return false
}

// blockLines reads up to the closing fence, and fails at a sign that there is none.
func (s *scanner) blockLines(fence markdown.Fence, at int) (lines []string, next int, closed bool) {
	var nested markdown.Fence
	// Every open block could search the rest of the text, hence the bound.
	for searched := s.searched; at < len(s.text) && searched <= maxSearches*len(s.text); {
		line, after := s.line(at)
		s.searched += after - at
		content := strings.TrimSpace(line)
		inner, info := markdown.OpeningFence(content)
		closesFirst := inner.Char == fence.Char && inner.Length >= fence.Length && !language.MatchString(info)
		switch {
		case s.startsBlock(content):
			return nil, 0, false
		case nested.ClosedBy(content):
			nested = markdown.Fence{}
		case closesFirst && (info == "" || !nested.IsOpen()):
			return lines, at + strings.IndexByte(line, fence.Char) + inner.Length, true
		case nested.IsOpen():
		case inner.IsOpen():
			nested = inner
		case endsWithFence(content, fence):
			return append(lines, withoutClosingFence(strings.TrimRightFunc(line, unicode.IsSpace), fence)), after, true
		}
		lines = append(lines, line)
		at = after
	}
	return nil, 0, false
}

// linesOfOpenBlock reads up to the first blank line, or to a fence that was meant to close the block.
func (s *scanner) linesOfOpenBlock(fence markdown.Fence, at int) (lines []string, next int) {
	var nested markdown.Fence
	for at < len(s.text) {
		line, after := s.line(at)
		content := strings.TrimSpace(line)
		if content == "" || s.startsBlock(content) {
			break
		}
		at = after
		if !nested.IsOpen() && len(content) > 1 && strings.Trim(content, "`"+string(fence.Char)) == "" {
			break
		}
		nested.Track(line)
		lines = append(lines, line)
	}
	return lines, at
}

// startsBlock reports whether a line inside a block opens a note or docs block of its own.
func (s *scanner) startsBlock(content string) bool {
	for at := 0; at < len(content); {
		n := strings.IndexAny(content[at:], "`~")
		if n < 0 {
			break
		}
		at += n
		if open := s.named(markdown.CutFence(content[at:])); open.opens() {
			// After prose, a fence that is closed in the same line is a code span.
			return at == 0 || !strings.Contains(open.rest, "`")
		}
		at += markdown.RunLength(content[at:])
	}
	return false
}

// endsWithFence is false for a line that ends with a code span in as many backticks.
func endsWithFence(content string, fence markdown.Fence) bool {
	return strings.HasSuffix(content, fence.String()) && strings.Count(content, fence.String())%2 == 1
}

// withoutClosingFence leaves the backtick of a code span that touches the fence.
func withoutClosingFence(line string, fence markdown.Fence) string {
	text := strings.TrimRight(line, string(fence.Char))
	if fence.Char == '`' && strings.Count(text, "`")%2 == 1 {
		return line[:len(line)-fence.Length]
	}
	return text
}

// WithoutComments removes complete HTML comments, except in code.
func WithoutComments(text string) string {
	if !strings.Contains(text, "<!--") {
		return text
	}
	var (
		out   strings.Builder
		fence markdown.Fence
		ends  finder
	)
	for at := 0; at < len(text); {
		line, _, _ := strings.Cut(text[at:], "\n")
		start, end := at, min(at+len(line)+1, len(text))
		if fence.Track(line) {
			out.WriteString(text[start:end])
			at = end
			continue
		}
		for spans := markdown.NewSpans(line); at < end; {
			next := at + 1
			switch {
			case text[at] == '\\':
				next = min(at+2, end)
			case text[at] == '`':
				next, _ = spans.Skip(at - start)
				next += start
			case strings.HasPrefix(text[at:], "<!--") && ends.next(text, "-->", at+2) >= 0:
				at = ends.found + len("-->")
				continue
			}
			out.WriteString(text[at:next])
			at = next
		}
	}
	return out.String()
}
