// Package description takes a pull request's description apart: its note blocks, its documentation links, and its prose.
package description

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"

	"github.com/relnotes/relnotes/internal/failure/suggest"
	"github.com/relnotes/relnotes/internal/files/textfile"
	"github.com/relnotes/relnotes/internal/markdown"
)

// A Description is what a scan found.
type Description struct {
	Blocks []Block
	Links  []Link
	// HasExample is set when a note block stands in a comment, a quote or other code, where it does not count.
	HasExample bool
	// NearMiss is the opening of what was probably meant as a note block, but is none.
	NearMiss string
	// UpstreamPulls is the text of the upstream-prs blocks, in which a backport lists its originals.
	UpstreamPulls string
	// Prose is what is left without comments, quotes and code. A list item starts with "- ". A code span has become
	// one backtick, unless it is a SHA or a number.
	Prose string
}

// A Block is one fenced note, empty ones included.
type Block struct {
	Text string
	// Name is its fence's, in lower case. Heading is the rest of that line, and so also the first line of Text.
	Name, Heading string
	// Audience is for whoever reads one in Heading.
	Audience string
	// Type is what follows the colon in "release-note:TYPE", in lower case.
	Type   string
	Urgent bool
	// LeftOpen is set when no fence closes the block.
	LeftOpen bool
	// EndsInDoubt is set when the closing fence may have been meant to open code with no language.
	EndsInDoubt bool
}

// A Link is one line of a docs block.
type Link struct{ Description, URL string }

// Scan reads a description. Blocks with one of the names are notes; no names stands for "release-note".
func Scan(body string, names ...string) Description {
	s := scanner{text: Clean(body), names: foldNames(names)}
	s.prose.Grow(len(s.text))
	for s.at < len(s.text) {
		s.scanLine()
	}
	s.found.Prose = strings.ReplaceAll(strings.ReplaceAll(s.prose.String(), "\t", " "), "\u00a0", " ")
	return s.found
}

// Clean gives text LF line ends, and drops the control characters that could command a terminal or reverse text.
func Clean(text string) string {
	text = textfile.NormalizeLines(text)
	plain := 0 // most text is printable ASCII, which needs no decoding
	for plain < len(text) && ((' ' <= text[plain] && text[plain] <= '~') || text[plain] == '\n') {
		plain++
	}
	return text[:plain] + strings.Map(func(r rune) rune {
		if (unicode.IsControl(r) && r != '\n' && r != '\t') || r == '\ufeff' || markdown.IsDirectionControl(r) {
			return -1
		}
		return r
	}, text[plain:])
}

type scanner struct {
	text  string
	at    int
	names []string

	found        Description
	prose        strings.Builder
	afterHeading bool // only whitespace and comments have followed the old heading
	inParagraph  bool
	inQuote      bool // a line of text would go on with a quote
	commentEnds  finder
	searched     int // bytes read in search of closing fences
}

// line returns the rest of the line at the given offset, and where the next one starts.
func (s *scanner) line(at int) (line string, next int) {
	if n := strings.IndexByte(s.text[at:], '\n'); n >= 0 {
		return s.text[at : at+n], at + n + 1
	}
	return s.text[at:], len(s.text)
}

func (s *scanner) scanLine() {
	line, next := s.line(s.at)
	indent := contentStart(line)
	content := line[indent:]
	fence, info := markdown.OpeningFence(content)
	isIndented := indent >= 4 || strings.Contains(line[:indent], "\t")
	isIndentedCode := isIndented && !s.inParagraph && strings.TrimLeft(line, " \t") == content
	s.inParagraph = content != "" && !isIndentedCode && !isHeading(content)
	isItem := strings.TrimLeftFunc(line[:indent], isSpace) != ""
	s.inQuote = s.inQuote && s.inParagraph && !isItem && !fence.IsOpen() && !strings.HasPrefix(content, "---")
	switch {
	case strings.HasPrefix(content, ">"):
		s.inQuote = strings.Trim(content, "> \t") != ""
		s.skipExample(next)
	case fence.IsOpen() && !s.opener(fence, info).opens():
		s.skipCode(fence, indent, next)
		s.noticeOtherFence(content, info, s.text[next:max(next, s.at)])
	default:
		if isItem {
			s.prose.WriteString("- ")
		}
		if run := markdown.RunLength(content); run < 3 && strings.HasPrefix(content, "`") && !strings.Contains(content[run:], " ") {
			s.noticeOtherFence(content, content[run:], "")
		}
		s.scanProse(line, indent, isIndentedCode || s.inQuote)
	}
	s.prose.WriteByte('\n')
}

// contentStart passes over a line's indentation and list markers.
func contentStart(line string) int {
	for rest := line; ; {
		rest = strings.TrimLeft(rest, " \t")
		digits := 0
		for digits < len(rest) && '0' <= rest[digits] && rest[digits] <= '9' {
			digits++
		}
		marks := "-+*"
		if digits > 0 {
			marks = ".)"
		}
		if digits > 9 || len(rest) < digits+2 || strings.IndexByte(marks, rest[digits]) < 0 || !isSpace(rune(rest[digits+1])) {
			return len(line) - len(strings.TrimLeftFunc(rest, isSpace))
		}
		rest = rest[digits+1:]
	}
}

func isSpace(r rune) bool { return r == ' ' || r == '\t' || r == '\u00a0' }

func isHeading(content string) bool {
	n := markdown.RunLength(content)
	return content[0] == '#' && n <= 6 && (n == len(content) || isSpace(rune(content[n])))
}

func endsWithOldHeading(text string) bool {
	end := text[max(0, len(text)-len("**release note**:")):]
	return strings.EqualFold(end, "**release note**:") || strings.EqualFold(end, "**release note:**")
}

// skipCode passes over fenced code that is not a block of ours.
func (s *scanner) skipCode(fence markdown.Fence, indent, at int) {
	for closed := false; !closed && at < len(s.text); {
		var line string
		line, at = s.line(at)
		content := strings.TrimLeft(line, " \t")
		closed = len(line)-len(content) < indent+4 && fence.ClosedBy(content)
	}
	s.skipExample(at)
	s.inParagraph = false
}

func (s *scanner) skipExample(end int) {
	s.noticeExample(s.text[s.at:end])
	s.at = end
	s.afterHeading = false
}

func (s *scanner) noticeExample(text string) {
	if s.found.HasExample || (!strings.Contains(text, "```") && !strings.Contains(text, "~~~")) {
		return
	}
	for line := range strings.Lines(text) {
		at := strings.IndexAny(line, "`~")
		if at >= 0 && s.named(markdown.CutFence(strings.TrimSpace(line[at:]))).isNote {
			s.found.HasExample = true
		}
	}
}

var isSpecial = [256]bool{'<': true, '`': true, '~': true, '\\': true}

// scanProse reads up to the end of the line, or past the comments and block that start in it.
// A foreign line is code or a quote, and so no prose.
func (s *scanner) scanProse(line string, indent int, isForeign bool) {
	start := s.at
	spans := markdown.NewSpans(line)
	_, next := s.line(start)
	keep := func(text string) {
		text = strings.TrimSpace(text)
		if text != "" {
			s.afterHeading = endsWithOldHeading(text)
		}
		if !isForeign {
			s.prose.WriteString(text)
			s.prose.WriteByte(' ')
		}
	}
	kept := indent
	for i := indent; i < len(line); {
		switch rest := line[i:]; {
		case !isSpecial[rest[0]]:
			i++
		case strings.HasPrefix(rest, "<!--"):
			end, complete := s.commentEnd(start+i, i == indent)
			if !complete {
				i++
				continue
			}
			keep(line[kept:i])
			s.noticeExample(s.text[start+i : end])
			if end > start+len(line) {
				s.at = end
				return
			}
			i, kept = end-start, end-start
		case rest[0] == '`' || strings.HasPrefix(rest, "~~~"):
			keep(line[kept:i])
			if open := s.opener(markdown.CutFence(rest)); open.opens() {
				s.readBlock(open, indent, next)
				return
			}
			end, closed := i+markdown.RunLength(rest), false
			if rest[0] == '`' {
				end, closed = spans.Skip(i)
			}
			keep(proseOfSpan(line[i:end]))
			if after, found := s.spanEndBelow(line[i:end], next); !closed && found {
				s.at = after
				s.prose.WriteString(continuesSentence)
				return
			}
			i, kept = end, end
		case rest[0] == '\\':
			i += 2
		default:
			i++
		}
	}
	keep(line[kept:])
	s.at = next
}

// A comma ties the rest of a line, after code that began above it, to its sentence.
const continuesSentence = ","

var shaOrNumber = regexp.MustCompile(`^(?:[0-9a-fA-F]{7,64}|#\d+)$`)

func proseOfSpan(span string) string {
	if code := strings.Trim(span, "` "); shaOrNumber.MatchString(code) {
		return code
	}
	return "`"
}

// spanEndBelow finds the end of a code span that goes on in the next lines of its paragraph.
func (s *scanner) spanEndBelow(opening string, at int) (end int, found bool) {
	const mostLines, longestLine = 10, 500 // which keeps the work linear
	if len(opening) > 2 || opening[0] != '`' {
		return 0, false
	}
	for range mostLines {
		line, _, whole := strings.Cut(s.text[at:min(len(s.text), at+longestLine)], "\n")
		content := strings.TrimLeftFunc(line, isSpace)
		startsBlock := content == "" || isHeading(content) || content[0] == '>' || content != line[contentStart(line):]
		if startsBlock || strings.Contains(line, "```") || strings.Contains(line, "~~~") {
			break
		}
		if after, closed := markdown.NewSpans(opening + " " + line).Skip(0); closed {
			return at + after - len(opening+" "), true
		}
		if !whole {
			break
		}
		at += len(line) + 1
	}
	return 0, false
}

// noticeOtherFence takes note of a fence that opens no block of ours.
func (s *scanner) noticeOtherFence(opening, info, code string) {
	name := suggest.Fold(strings.ReplaceAll(info[:min(len(info), 60)], " ", ""))
	if name == "upstreamprs" {
		s.found.UpstreamPulls += code
	}
	for _, ours := range s.names {
		isClose := strings.Contains(name, ours) || levenshtein.ComputeDistance(name, ours) <= len(ours)/5
		if isClose && !strings.Contains(info, "`") && s.found.NearMiss == "" {
			s.found.NearMiss = strings.TrimSpace(opening)
		}
	}
}

// commentEnd finds the end of the comment that opens at the given offset.
// In the middle of a line, a "<!--" that another one follows before any "-->" is only text.
func (s *scanner) commentEnd(at int, startsLine bool) (end int, complete bool) {
	end = s.commentEnds.next(s.text, "-->", at+2)
	if end < 0 || (!startsLine && strings.Contains(s.text[at+2:end], "<!--")) {
		return 0, false
	}
	return end + len("-->"), true
}

// A finder remembers its last result, so that a forward scan never searches the same text twice.
type finder struct{ found int }

func (f *finder) next(text, needle string, from int) int {
	if f.found >= 0 && f.found < from {
		f.found = strings.Index(text[from:], needle)
		if f.found >= 0 {
			f.found += from
		}
	}
	return f.found
}
