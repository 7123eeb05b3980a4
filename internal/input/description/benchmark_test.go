package description

import (
	"fmt"
	"strings"
	"testing"

	"github.com/relnotes/relnotes/internal/markdown"
)

var ordinary = ticks("'''release-note\r\nFixed the '--size' flag.\r\n'''\r\n" + strings.Repeat(
	"#### What this does:\r\n<!-- Say why the change is needed,\r\nand link to the issue. -->\r\n\r\n"+
		"The widget lost its 'size' when it was resized twice in a row, so keep it.\r\n- Fixes #12\r\n\r\n/kind bug\r\n", 10))

// Each hostile text is half one piece and half the other, repeated, after a start.
var hostile = []struct{ name, start, first, second string }{
	{"backticks", "", "' '' ", "''' "},
	{"comments", "a", "<!-- ", "<!--\n-->"},
	{"comments in a block", "'''release-note\n", "<!-- a -->", "<!--"},
	{"fences", "", "'''release-note\n", "'''go\n"},
	{"blocks in a line", "", "'''release-note a''' ", "~~~a "},
	{"open blocks", "", "a '''release-note 'b'\n\n", "a\n"},
	{"long fence", "", "'", "release-note\n"},
	{"brackets", "", "[", "](a"},
	{"links", "", "[a](b) ", "<ab:"},
	{"quotes", "", "> ", "\n> > a"},
	{"lists", "", "- ", "a\n\n"},
	{"table", "a|b\n-|-\n", "'<a>'|", "a|'\n"},
	{"long line", "", "word ", " "},
	{"open spans", "", "a ' b\n", "a '' b\n"},
}

// benchmarkHostile shows linear work as the same MB/s at both sizes.
func benchmarkHostile(b *testing.B, prepare func(text string) func()) {
	for _, h := range hostile {
		for _, size := range []int{8192, 65536} {
			text := ticks(h.start + strings.Repeat(h.first, size/2/len(h.first)) + strings.Repeat(h.second, size/2/len(h.second)))
			b.Run(fmt.Sprintf("%s/%d", h.name, size), func(b *testing.B) {
				run := prepare(text)
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					run()
				}
			})
		}
	}
}

func BenchmarkScan(b *testing.B) {
	benchmarkHostile(b, func(text string) func() { return func() { Scan(text) } })
}

func BenchmarkContain(b *testing.B) {
	benchmarkHostile(b, func(text string) func() { return func() { markdown.Contain(text, markdown.ItemColumn) } })
}

func BenchmarkOrdinary(b *testing.B) {
	b.SetBytes(int64(len(ordinary)))
	for b.Loop() {
		Scan(ordinary)
	}
}
