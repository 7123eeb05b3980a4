package description

import (
	"slices"
	"strings"
	"testing"
)

// ticks lets the tables write a backtick as an apostrophe.
func ticks(s string) string { return strings.ReplaceAll(s, "'", "`") }

func TestBlocks(t *testing.T) {
	one := func(text string) []Block { return []Block{{Text: ticks(text)}} }
	for _, tt := range []struct {
		name, body string
		want       []Block
	}{
		{"mixed line ends", "'''release-note\r\na\rb\n'''", one("a\nb")},
		{"tildes, case and plural", "~~~~ Release_Notes\u00a0\na\n~~~~", one("a")},
		{"prose before", "Note: '''releasenote\na\n'''", one("a")},
		{"in a list", "1. '''release-note\n   a\n     b\n   '''", one("a\n  b")},
		{"other name", "'''release-note-template\na\n'''", nil},
		{"urgent", "'''release-note-action-required\na\n'''", []Block{{Text: "a", Urgent: true}}},
		{"type", "'''release-note:Bug\na\n'''", []Block{{Text: "a", Type: "bug"}}},
		{"old heading", "**Release note**:\n<!-- hint -->\n'''\na\n'''", one("a")},
		{"prose after the old heading", "**Release note**:\nsee\n'''\na\n'''", nil},
		{"one line", "'''release-note a 'b''''", one("a 'b'")},
		{"fence ends the text", "'''release-note a\nb'''", one("a\nb")},
		{"nested code", "'''release-note\na\n'''yaml\nb\n'''\n'''", one("a\n'''yaml\nb\n'''")},
		{"indented text", "'''release-note\n  a\n  b\n    c\n'''", one("a\nb\n  c")},
		{"unnamed code inside", "'''release-note\nRun:\n'''\nx\n'''\nThen y.\n'''", []Block{{Text: "Run:", EndsInDoubt: true}}},
		{"unnamed code after", "'''release-note\na\n'''\nLogs:\n'''\nx\n'''", one("a")},
		{"left open", "'''release-note\na\n\nb\n'''docs\n'''", []Block{{Text: "a", LeftOpen: true}}},
		{"two blocks", "'''release-note\n'''\n'''release-note\nb\n'''", []Block{{}, {Text: "b"}}},
		{"comments", "'''release-note\na<!-- x\ny --> '<!-- z -->' <!--\n'''", one("a '<!-- z -->' <!--")},
		{"escaped comment", "'''release-note\n\\<!-- a -->\n'''", one("\\<!-- a -->")},
		{"escaped backtick", "'''release-note\n\\'<!-- a -->\\'\n'''", one("\\'\\'")},
		{"control characters", "'''release-note\né\x1b\u009b\x7fa\n'''", one("éa")},
	} {
		if got := Scan(ticks(tt.body)).Blocks; !slices.EqualFunc(got, tt.want, saysTheSame) {
			t.Errorf("%s: got %+v, want %+v", tt.name, got, tt.want)
		}
	}
}

// saysTheSame passes over how the fence was written.
func saysTheSame(got, want Block) bool {
	got.Name, got.Heading = "", ""
	return got == want
}

func TestDocsLinksInMarkdown(t *testing.T) {
	got := Scan(ticks("'''docs\n- [KEP]: [https://example.com/1](https://example.com/1)\n[Guide](https://example.com/2)\nAPI: 'https://example.com/3'\n'''")).Links
	if want := []Link{{"[KEP]", "https://example.com/1"}, {"Guide", "https://example.com/2"}, {"API", "https://example.com/3"}}; !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestExamples(t *testing.T) {
	for _, body := range []string{
		"<!--\n'''release-note\na\n'''\n-->",
		"> '''release-note\n> a\n> '''",
		"''''md\n'''release-note\na\n'''\n''''",
	} {
		if got := Scan(ticks(body)); got.Blocks != nil || !got.HasExample {
			t.Errorf("%q: got %+v", body, got)
		}
	}
}

func TestOtherNames(t *testing.T) {
	got := Scan(ticks("'''release-note\na\n'''\n'''change_logs\nb\n'''"), "changelog").Blocks
	if !slices.Equal(got, []Block{{Text: "b", Name: "change_logs"}}) {
		t.Errorf("got %+v", got)
	}
}

func TestLinks(t *testing.T) {
	got := Scan(ticks("'''docs\n- [KEP]: <https://a.test/1>\n**Usage**: https://a.test/2.\n<!-- x: https://a.test/3 -->\nnone\n'''")).Links
	if want := []Link{{"[KEP]", "https://a.test/1"}, {"**Usage**", "https://a.test/2"}}; !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestProseHasNoCommentsQuotesOrCode(t *testing.T) {
	for body, want := range map[string]string{
		"> quoted\n\n<!--\nhidden -->\n'code' kept\n'''\nfenced\n'''": "' kept",
		"    indented\n\nText\n    goes on":                           "Text goes on",
		"> quoted\nand lazily\n- item\n\nafter":                       "- item after",
		"Run 'git\nrevert #1' first":                                  "Run ' , first",
		"A stray ' here\n\nand ' there":                               "A stray ' here and ' there",
		"1. Undo 'abc1234' and '#12'":                                 "- Undo abc1234 and #12",
	} {
		if got := strings.Join(strings.Fields(Scan(ticks(body)).Prose), " "); got != ticks(want) {
			t.Errorf("%q: got %q, want %q", body, got, ticks(want))
		}
	}
}

func TestNearMisses(t *testing.T) {
	for body, want := range map[string]string{
		"''release-note\nText\n''": "''release-note", "'''devel-release-note\nText\n'''": "'''devel-release-note",
		"'''relase-note\nText\n'''": "'''relase-note", "'''release note\nText\n'''": "'''release note",
		"'release-note' is a label": "", "'release-note'": "", "'''go\ncode\n'''": "",
	} {
		if found := Scan(ticks(body)); found.NearMiss != ticks(want) || len(found.Blocks) > 0 {
			t.Errorf("%q: got %+v", body, found)
		}
	}
}
