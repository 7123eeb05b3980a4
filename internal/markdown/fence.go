// Package markdown knows as much CommonMark as it takes to place other people's text in a document safely.
package markdown

import "strings"

// A Fence is a run of three or more backticks or tildes.
type Fence struct {
	Char   byte
	Length int
}

// CutFence splits the fence from the start of s. The fence is zero if there is none.
func CutFence(s string) (fence Fence, info string) {
	if s == "" || (s[0] != '`' && s[0] != '~') {
		return Fence{}, s
	}
	length := RunLength(s)
	if length < 3 {
		return Fence{}, s
	}
	return Fence{s[0], length}, s[length:]
}

// OpeningFence is CutFence, except that a code span in three backticks opens nothing.
func OpeningFence(s string) (fence Fence, info string) {
	fence, info = CutFence(s)
	if fence.Char == '`' && strings.Contains(info, "`") {
		return Fence{}, s
	}
	return fence, info
}

// IsOpen is false for the zero Fence.
func (f Fence) IsOpen() bool { return f.Length > 0 }

// ClosedBy reports whether s, a line without its indentation, ends the code that f opened.
func (f Fence) ClosedBy(s string) bool {
	other, info := CutFence(s)
	return f.IsOpen() && other.Char == f.Char && other.Length >= f.Length && strings.Trim(info, " \t") == ""
}

func (f Fence) String() string { return strings.Repeat(string(f.Char), f.Length) }

// RunLength counts how often s repeats its first byte.
func RunLength(s string) int {
	n := 0
	for n < len(s) && s[n] == s[0] {
		n++
	}
	return n
}
