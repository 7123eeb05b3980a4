package markdown

import "strings"

// A cursor moves through a line by columns, since a tab can be shared between a marker and its content.
type cursor struct {
	line   string
	offset int
	column int
}

// peek measures the whitespace ahead and returns what follows it.
func (c cursor) peek() (indent int, text string) {
	start := c.column
	text = strings.TrimLeft(c.line[c.offset:], " \t")
	for c.offset < len(c.line)-len(text) {
		c.advance(1)
	}
	return c.column - start, text
}

func (c *cursor) advance(columns int) {
	for ; columns > 0 && c.offset < len(c.line); columns-- {
		c.column++
		if c.line[c.offset] != '\t' || c.column%4 == 0 {
			c.offset++
		}
	}
}

// passQuoteMarker moves past the ">" that follows indent, and one column of whitespace after it.
func (c *cursor) passQuoteMarker(indent int) {
	c.advance(indent + 1)
	if gap, _ := c.peek(); gap > 0 {
		c.advance(1)
	}
}
