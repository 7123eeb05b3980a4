package handedit

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/relnotes/relnotes/internal/markdown"
	"github.com/relnotes/relnotes/internal/markdown/outline"
)

// A kind is how the memory spells a passage's form. A heading's is its level, from '1' to '6'.
type kind byte

const (
	item      kind = 'i'
	paragraph kind = 'p'
)

func (k kind) isHeading() bool { return k != item && k != paragraph }

// form is the same for headings of all levels.
func (k kind) form() string {
	if k.isHeading() {
		return "heading"
	}
	return string(k)
}

// An identity is what recognises a generated passage in a later run.
type identity struct {
	kind
	sum string
	// source is the change that the passage is about, if any.
	source string
	// opening is the checksum of the first words of a passage that is no entry, such as "Thanks to".
	opening string
	// part is set if the passage comes from --section or --artifacts.
	part part
}

// A passage is a paragraph, list item, heading or block of code.
type passage struct {
	identity
	// gap has the line ends and blank lines between the text and the next passage.
	text, gap string
	next      *passage
	// heading is the one that it stands under, and children are those that stand under it.
	heading  *passage
	children []*passage
	record   *record
}

var listItem = regexp.MustCompile(`^ {0,3}(?:[-*+]|\d{1,9}[.)])\s`)

func passages(text string) []*passage {
	headings := map[int]outline.Heading{}
	for _, h := range outline.Headings(text) {
		if !h.Nested {
			headings[h.Start] = h
		}
	}
	var found []*passage
	var fence markdown.Fence
	var start, at int
	firstIndent := len(text) // whatever comes first starts a passage
	afterBlank := true
	cut := func() {
		if strings.TrimSpace(text[start:at]) != "" {
			found = append(found, newPassage(text[start:at], headings[start].Level))
		}
		start = at
	}
	for line := range strings.Lines(text) {
		isBlank := strings.TrimSpace(line) == ""
		indent := len(line) - len(strings.TrimLeft(line, " \t"))
		afterHeading := headings[start].Level > 0 && at >= headings[start].End
		interrupts := listItem.MatchString(line) && (listItem.MatchString(text[start:]) || !unicode.IsDigit(rune(line[indent])))
		isNext := indent <= firstIndent && (afterBlank || interrupts)
		if !isBlank && !fence.IsOpen() && (afterHeading || isNext || headings[at].Level > 0) {
			cut()
			firstIndent = indent
		}
		fence.Track(strings.TrimSuffix(line, "\n"))
		at += len(line)
		afterBlank = isBlank
	}
	cut()
	link(found)
	return found
}

func newPassage(text string, level int) *passage {
	p := &passage{text: strings.TrimRight(text, " \t\n")}
	p.gap = text[len(p.text):]
	p.sum = shortSum(p.text)
	switch {
	case level > 0:
		p.kind = kind('0' + level)
	case listItem.MatchString(text):
		p.kind = item
	default:
		p.kind = paragraph
	}
	return p
}

func link(all []*passage) {
	for i, p := range all {
		if i == 0 {
			continue
		}
		all[i-1].next = p
		p.heading = all[i-1]
		for p.heading != nil && !p.heading.holds(p.kind) {
			p.heading = p.heading.heading
		}
		if p.heading != nil {
			p.heading.children = append(p.heading.children, p)
		}
	}
}

// holds is true of a heading whose section goes on over a passage of the other kind.
func (k kind) holds(other kind) bool { return k.isHeading() && k < other }

// isWithin is true if the passage stands under the heading, at any depth. All stand under nil.
func (p *passage) isWithin(heading *passage) bool {
	return p.heading == heading || (p.heading != nil && p.heading.isWithin(heading))
}

var address = regexp.MustCompile(`https?://\S+`)

// words are a text's runs of letters and digits, in lower case, without those of addresses.
func words(text string) []string {
	text = strings.ToLower(address.ReplaceAllString(text, ""))
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// openingOf is the checksum of a text's first two words, or of a first one that ends in a colon.
func openingOf(text string) string {
	first := strings.Fields(text[len(lineMarks.FindString(text)):])
	if len(first) > 0 && strings.HasSuffix(first[0], ":") {
		return shortSum(first[0])
	}
	return shortSum(strings.Join(first[:min(2, len(first))], " "))
}
