package markdown

import "strings"

// A cursor moves through a line by columns, since a tab can be shared between a marker and its content.
type cursor struct {
	line   string
	offset int
	column int
}

// peek measures the blanks ahead and returns what follows them.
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
		if c.column++; c.line[c.offset] != '\t' || c.column%4 == 0 {
			c.offset++
		}
	}
}

// passQuoteMarker moves past the ">" that follows indent, and one blank after it.
func (c *cursor) passQuoteMarker(indent int) {
	c.advance(indent + 1)
	if blanks, _ := c.peek(); blanks > 0 {
		c.advance(1)
	}
}
