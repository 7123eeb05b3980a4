package markdown

import "strings"

// Spans finds the code spans of one paragraph in linear time, however many backticks are unmatched.
type Spans struct {
	text string
	// runs has where the backtick runs of each length start. It is nil until a span is not closed by the very next run.
	runs map[int][]int
}

// NewSpans prepares to read text.
func NewSpans(text string) *Spans { return &Spans{text: text} }

// Skip moves past the code span that opens at the given backtick, or past the bare run if nothing closes it.
// Calls must move forwards.
func (s *Spans) Skip(at int) (end int, isCode bool) {
	length := RunLength(s.text[at:])
	if next, nextLength := s.runFrom(at + length); nextLength == length {
		return next + length, true
	}
	if s.runs == nil {
		s.index()
	}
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

// runFrom finds the next run of backticks. Its length is zero if there is none.
func (s *Spans) runFrom(from int) (at, length int) {
	offset := strings.IndexByte(s.text[from:], '`')
	if offset < 0 {
		return len(s.text), 0
	}
	return from + offset, RunLength(s.text[from+offset:])
}

func (s *Spans) index() {
	s.runs = map[int][]int{}
	for at, length := s.runFrom(0); length > 0; at, length = s.runFrom(at + length) {
		s.runs[length] = append(s.runs[length], at)
	}
}
