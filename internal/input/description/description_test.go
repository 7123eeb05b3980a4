package description

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

var (
	repo = snapshot.Repository{Name: "acme/widget", FormerName: "acme/gadget", URL: "https://example.com/acme/widget"}
	pull = &snapshot.PullRequest{Number: 99}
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
		if got := Scan(ticks(tt.body)).Blocks; !slices.Equal(got, tt.want) {
			t.Errorf("%s: got %+v, want %+v", tt.name, got, tt.want)
		}
	}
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
	if !slices.Equal(got, []Block{{Text: "b"}}) {
		t.Errorf("got %+v", got)
	}
}

func TestLinks(t *testing.T) {
	got := Scan(ticks("'''docs\n- [KEP]: <https://a.test/1>\n**Usage**: https://a.test/2.\n<!-- x: https://a.test/3 -->\nnone\n'''")).Links
	if want := []Link{{"[KEP]", "https://a.test/1"}, {"**Usage**", "https://a.test/2"}}; !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestReferences(t *testing.T) {
	for _, tt := range []struct {
		body, title, branch string
		want                References
	}{
		{body: "Reverts #1, #1, #99 and ACME/gadget#2", want: References{Reverts: []pullref.Number{1, 2}}},
		{body: "**Oops.** This PR reverts\t#1", want: References{Reverts: []pullref.Number{1}}},
		{body: "- reverts [it](https://example.com/acme/widget/pull/1/files)", want: References{Reverts: []pullref.Number{1}}},
		{body: "Partially reverts #1 #1 #99", want: References{PartlyReverts: []pullref.Number{1}}},
		{body: "This reverts commit ABCDEF1.", want: References{RevertedCommits: []string{"abcdef1"}}},
		{body: "Reverts other/widget#1 https://other.test/acme/widget/pull/2 #99999999999"},
		{body: "It never reverts #1"},
		{body: "> Reverts #1\n\n<!--\nReverts #2 -->\n'Reverts #3'\n'''\nReverts #4\n'''"},
		{body: "    log\n    Reverts #1"},
		{body: "# Log\n \tReverts #1"},
		{body: "Text\n    Reverts #1", want: References{Reverts: []pullref.Number{1}}},
		{body: "Cherry pick of #1 #2 on main. Backport #3", want: References{Originals: []pullref.Number{1, 2, 3}}},
		{body: "This is an automated cherry-pick of #1", want: References{Originals: []pullref.Number{1}}},
		{title: "Fix it (Backport #1)", want: References{Originals: []pullref.Number{1}}},
		{branch: "automated-cherry-pick-of-#1-#2-release-1.3", want: References{Originals: []pullref.Number{1, 2}}},
		{branch: "cherry-pick-1-to-release-1.3", want: References{Originals: []pullref.Number{1}}},
	} {
		pr := &snapshot.PullRequest{Number: 99, Title: tt.title, HeadBranch: tt.branch}
		if got := Scan(ticks(tt.body)).References(pr, repo); !reflect.DeepEqual(got, tt.want) {
			t.Errorf("%q: got %+v, want %+v", tt.body+tt.title+tt.branch, got, tt.want)
		}
	}
}

func TestCommitMessages(t *testing.T) {
	if got := SubjectNumbers("Merge pull request #1 from a/b (#2) (#3)"); !slices.Equal(got, []pullref.Number{1, 3}) {
		t.Errorf("SubjectNumbers: got %v", got)
	}
	if got := Mentions("See #1, other/repo#2 and acme/widget#3", repo); !slices.Equal(got, []pullref.Number{1, 3}) {
		t.Errorf("Mentions: got %v", got)
	}
	if got := RevertedCommits("Undo\r\n\r\nThis reverts commit 1234567, reversing"); !slices.Equal(got, []string{"1234567"}) {
		t.Errorf("RevertedCommits: got %v", got)
	}
}
