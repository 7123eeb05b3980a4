package markdown

import "strings"

// Spans finds the code spans of one paragraph in linear time, however many backticks are unmatched.
type Spans struct {
	text string
	runs map[int][]int // where the backtick runs of each length start
}

// NewSpans indexes text.
func NewSpans(text string) *Spans {
	s := &Spans{text: text}
	for at := 0; ; {
		next := strings.IndexByte(text[at:], '`')
		if next < 0 {
			return s
		}
		if s.runs == nil {
			s.runs = map[int][]int{}
		}
		at += next
		length := RunLength(text[at:])
		s.runs[length] = append(s.runs[length], at)
		at += length
	}
}

// Skip moves past the code span that opens at the given backtick, or past the bare run if nothing closes it.
// Calls must move forwards.
func (s *Spans) Skip(at int) (end int, isCode bool) {
	length := RunLength(s.text[at:])
	later := s.runs[length]
	for len(later) > 0 && later[0] <= at {
		later = later[1:]
	}
	s.runs[length] = later
	if len(later) == 0 {
		return at + length, false
	}
	return later[0] + length, true
}
