package mapfile

import (
	"fmt"
	"strings"
	"testing"
)

// BenchmarkParse has each way in which a file can be large at two sizes. Time is linear if their MB/s are alike.
func BenchmarkParse(b *testing.B) {
	// Each shape is pairs of a text and a unit that is repeated after it, with N as its number.
	for name, shape := range map[string][]string{
		"datafields":      {"pr: 1\ndatafields:\n", "  keyN: value\n"},
		"nested keys":     {"pr: 1\ndatafields:\n  inner:\n", "    N: value\n"},
		"repeated keys":   {"pr: 1\ndatafields:\n", "  key: N\n"},
		"unknown keys":    {"pr: 1\n", "keyN: value\n"},
		"documents":       {"", "---\n{pr: 1N, releasenote: {text: Fixed.}}\n"},
		"comments":        {"pr: 1\ndatafields:\n", "  # above\n  keyN: value # beside\n\n"},
		"only comments":   {"pr: 1\n", "# line N\n\n"},
		"one line":        {"pr: 1\nreleasenote: {kinds: [", "kN, ", "]}", ""},
		"long text":       {"pr: 1\npr_body: |\n", "  line N\n"},
		"anchors":         {"pr: 1\ndatafields:\n", "  aN: &aN x\n  bN: *aN\n"},
		"aliased keys":    {"pr: 1\nreleasenote:\n  documentation:\n  - &a\n", "    keyN: x\n", "", "  - *a\n"},
		"merged keys":     {"pr: 1\ndatafields:\n  a: &a\n", "    keyN: x\n", "", "  bN: {<<: *a}\n"},
		"aliased nothing": {"pr: 1\nreverts: &a\n", "- ~\n", "", "---\n{pr: 2, reverts: *a}\n"},
	} {
		for _, count := range []int{10_000, 40_000} {
			var text strings.Builder
			for i := 0; i < len(shape); i += 2 {
				text.WriteString(shape[i])
				for n := range count {
					text.WriteString(strings.ReplaceAll(shape[i+1], "N", fmt.Sprint(n)))
				}
			}
			b.Run(fmt.Sprint(name, "/", count), func(b *testing.B) {
				b.SetBytes(int64(text.Len()))
				for b.Loop() {
					Parse("a.yaml", text.String())
				}
			})
		}
	}
}
