package markdown

import "strings"

// ItemColumn is where the content of a top-level list item starts.
const ItemColumn = 2

// Item lays text out as the content of a list item that it cannot leave, with a citation at its end.
// Later lines are indented by the given number of spaces, at least ItemColumn. The bullet is not included.
func Item(text, citation string, indent int) string {
	text = strings.TrimSpace(text)
	// Two stars make a rule with a "*" bullet.
	if first, _, _ := strings.Cut(text, "\n"); strings.Count(first, "*") == 2 && strings.Trim(first, "* \t") == "" {
		text = `\` + text
	}
	contained, tail := Contain(indentLater(text, indent-ItemColumn), ItemColumn)
	if citation != "" {
		contained += indentLater(tail+citation, indent-ItemColumn)
	}
	return indentLater(contained, ItemColumn)
}

// indentLater indents all lines but the first, and leaves blank ones empty.
func indentLater(text string, spaces int) string {
	lines := strings.Split(text, "\n")
	for i := 1; i < len(lines); i++ {
		if strings.Trim(lines[i], " \t") == "" {
			lines[i] = ""
		} else {
			lines[i] = strings.Repeat(" ", max(spaces, 0)) + lines[i]
		}
	}
	return strings.Join(lines, "\n")
}

// EditProse applies edit to each line outside fenced code. It takes a fence at any indentation.
func EditProse(text string, edit func(line string) string) string {
	var fence Fence
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if !fence.Track(line) {
			lines[i] = edit(line)
		}
	}
	return strings.Join(lines, "\n")
}

// Track follows fenced code from line to line, and reports whether this line is part of some.
func (f *Fence) Track(line string) (isCode bool) {
	line = strings.TrimLeft(line, " \t")
	switch {
	case !f.IsOpen():
		*f, _ = OpeningFence(line)
		return f.IsOpen()
	case f.ClosedBy(line):
		*f = Fence{}
	}
	return true
}

// WithoutCode puts the word "code" in place of each code span, and of each line of fenced code.
func WithoutCode(text string) string {
	var fence Fence
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if fence.Track(line) {
			lines[i] = "code."
		}
	}
	var out strings.Builder
	for paragraph := range strings.SplitAfterSeq(strings.Join(lines, "\n"), "\n\n") {
		spans, copied := NewSpans(paragraph), 0
		for at := 0; at < len(paragraph); at++ {
			if paragraph[at] != '`' {
				continue
			}
			end, isCode := spans.Skip(at)
			if isCode {
				out.WriteString(paragraph[copied:at] + "code")
				copied = end
			}
			at = end - 1
		}
		out.WriteString(paragraph[copied:])
	}
	return out.String()
}
