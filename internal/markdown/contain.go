package markdown

import (
	"regexp"
	"strings"
)

// Real notes nest a few levels. The bound keeps the work for each line constant.
const maxDepth = 20

var (
	heading    = regexp.MustCompile(`^#{1,6}(?:[ \t]|$)`)
	rule       = regexp.MustCompile(`^(?:=+[ \t]*|(?:-[ \t]*)+|(?:\*[ \t]*){3,}|(?:_[ \t]*){3,})$`)
	listMarker = regexp.MustCompile(`^([-+*]|\d{1,9}[.)])(?:[ \t]|$)`)
	// Renderers disagree on the width of a tab after a nested marker. It matters only in text with one of these.
	widthMatters = regexp.MustCompile("\\n[ \\t>]|```|~~~| \\t|\\t[ \\t]")
	tableRule    = regexp.MustCompile(`^[|: \t]*-[-|: \t]*$`)
)

// Contain escapes whatever in text could change the document around it, and closes an open fence.
// The text is laid out from the given column, which decides how wide its tabs are.
// The tail is what must stand between the text and anything that is appended to it.
func Contain(text string, column int) (contained, tail string) {
	c := container{column: column, expandTabs: strings.Contains(text, "\t") && widthMatters.MatchString(text)}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		c.beforeBlank = i+1 < len(lines) && strings.Trim(lines[i+1], "> \t") == ""
		c.add(line)
	}
	if c.fence.IsOpen() {
		c.add(c.prefix() + c.fence.String())
	}
	switch {
	case c.isTable:
		tail = "\n\n"
	case len(c.paragraph) == 0:
		tail = "\n"
	default:
		tail = " "
	}
	c.endParagraph()
	return strings.Join(c.done, "\n"), tail
}

// container follows CommonMark's block structure, to know which lines are code.
type container struct {
	column    int
	blocks    []block
	fence     Fence
	paragraph []paragraphLine
	isTable   bool
	done      []string

	expandTabs  bool
	beforeBlank bool // the next line has no text
}

// A block is an open quote or list item.
type block struct {
	isQuote bool
	width   int
	isEmpty bool
}

type paragraphLine struct{ markers, text string }

func (c *container) add(line string) {
	at := cursor{line: line, column: c.column}
	matched := c.match(&at)
	if c.fence.IsOpen() && matched == len(c.blocks) {
		if indent, text := at.peek(); indent < 4 && c.fence.ClosedBy(text) {
			c.fence = Fence{}
		}
		c.done = append(c.done, line)
		return
	}
	c.fence = Fence{}
	matched, refused := c.open(&at, matched)
	line = at.line
	indent, text := at.peek()
	fence, _ := OpeningFence(text)
	inParagraph := len(c.paragraph) > 0
	switch {
	case text == "", indent >= 4 && !inParagraph:
		c.close(matched)
		c.done = append(c.done, line)
	case indent < 4 && fence.IsOpen():
		c.close(matched)
		c.fence = fence
		c.done = append(c.done, line)
	default:
		if !inParagraph {
			c.close(matched)
		}
		c.addText(line[:len(line)-len(text)], text, indent, refused)
	}
}

func (c *container) addText(markers, text string, indent int, refused bool) {
	startsBlock := heading.MatchString(text) || rule.MatchString(text) || linkDefinition.MatchString(text)
	// At the greatest depth, a marker that would open one more block is text.
	tooDeep := len(c.blocks) == maxDepth && (text[0] == '>' || listMarker.MatchString(text))
	switch {
	case opensTag(text), indent < 4 && startsBlock:
		text = `\` + text
	case tooDeep, refused:
		digits := len(text) - len(strings.TrimLeft(text, "0123456789"))
		text = text[:digits] + `\` + text[digits:]
	case len(c.paragraph) > 0 && tableRule.MatchString(text):
		c.isTable = true
	}
	c.paragraph = append(c.paragraph, paragraphLine{markers, text})
}

// match moves past the markers and indentation of the open blocks, and counts those that the line continues.
func (c *container) match(at *cursor) int {
	for i := range c.blocks {
		b := &c.blocks[i]
		indent, text := at.peek()
		switch {
		case b.isQuote && indent < 4 && strings.HasPrefix(text, ">"):
			at.passQuoteMarker(indent)
		case b.isQuote, text == "" && b.isEmpty, text != "" && indent < b.width:
			return i
		default:
			b.isEmpty = false
			at.advance(b.width)
		}
	}
	return len(c.blocks)
}

// open starts the quotes and list items that the line begins, and returns the new depth.
// It refuses an empty item before a blank line, where some renderers end the outer list too.
func (c *container) open(at *cursor, depth int) (newDepth int, refused bool) {
	for ; depth < maxDepth; depth++ {
		indent, text := at.peek()
		if indent >= 4 || rule.MatchString(text) {
			break
		}
		if strings.HasPrefix(text, ">") {
			c.close(depth)
			at.passQuoteMarker(indent)
			c.blocks = append(c.blocks, block{isQuote: true})
			continue
		}
		found := listMarker.FindStringSubmatch(text)
		if found == nil {
			break
		}
		marker := found[1]
		isEmpty := strings.Trim(text[len(marker):], " \t") == ""
		countsFromOne := len(marker) == 1 || strings.TrimLeft(marker[:len(marker)-1], "0") == "1"
		if len(c.paragraph) > 0 && depth == len(c.blocks) && (isEmpty || !countsFromOne) {
			break
		}
		if isEmpty && c.beforeBlank {
			return depth, true
		}
		c.close(depth)
		at.advance(indent + len(marker))
		gap, content := at.peek()
		if c.expandTabs {
			at.line = at.line[:at.offset] + strings.Repeat(" ", gap) + content
		}
		if isEmpty || gap > 4 {
			gap = 1
		}
		at.advance(gap)
		c.blocks = append(c.blocks, block{width: indent + len(marker) + gap, isEmpty: isEmpty})
	}
	return depth, false
}

func (c *container) close(depth int) {
	c.endParagraph()
	c.blocks = c.blocks[:depth]
}

func (c *container) endParagraph() {
	if len(c.paragraph) == 0 {
		return
	}
	texts := make([]string, len(c.paragraph))
	for i, line := range c.paragraph {
		texts[i] = line.text
	}
	for i, text := range strings.Split(escapeInline(strings.Join(texts, "\n"), c.isTable), "\n") {
		c.done = append(c.done, c.paragraph[i].markers+text)
	}
	c.paragraph = c.paragraph[:0]
	c.isTable = false
}

// prefix starts a line that continues every open block.
func (c *container) prefix() string {
	var prefix strings.Builder
	for _, b := range c.blocks {
		if b.isQuote {
			prefix.WriteString("> ")
		}
		prefix.WriteString(strings.Repeat(" ", b.width))
	}
	return prefix.String()
}
