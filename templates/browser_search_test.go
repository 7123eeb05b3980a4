package templates

import (
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/relnotes/relnotes/internal/dev/browsertest"
	"github.com/relnotes/relnotes/notes"
)

const highlighted = `[...CSS.highlights.get("match")].map((found) => {
	const range = new Range();
	range.setStart(found.startContainer, found.startOffset);
	range.setEnd(found.endContainer, found.endOffset);
	return range.toString();
}).join("|")`

func TestWhatASearchFinds(t *testing.T) {
	tab := browsertest.New(t)
	tab.Load(chromedp.Navigate(serveRelease(t, releaseOf(
		"A: `InPlaceJobResize` is now GA.",
		"B: removed the legacy feature\ngate.",
		"C: a gate guards the feature `--dry-run`, in v1.36.",
		"D: Zoë’s re\u0301sume\u0301 lists APIs for `DRAQuota`. See [the design](https://example.com/design/).",
		"E: 修复了队列 in C++ (beta).",
		"F", "G", "H", "I", "J",
	), Options{})))
	for _, c := range []struct{ query, notes, marks string }{
		{"GA", "pr-1", "GA"},
		{"ga", "pr-1", "GA"},
		{"le", "pr-2", "le"},
		{"gacy", "", ""},
		{"resize", "pr-1", "Resize"},
		{"inplacejob", "pr-1", "InPlaceJob"},
		{"API DRA quota", "pr-4", "API|DRA|Quota"},
		{"feature gate", "pr-2,pr-3", "feature|gate|feature|gate"},
		{`"feature gate"`, "pr-2", "feature\ngate"},
		{"“feature gate”", "pr-2", "feature\ngate"},
		{`"feature ga`, "pr-2", "feature\nga"},
		{`"feat"`, "", ""},
		{"`--dry-run`,", "pr-3", "--dry-run"},
		{"\"feature `--dry-run`\"", "pr-3", "feature --dry-run"},
		{"1.36", "pr-3", "1.36"},
		{"zoe's résumé", "pr-4", "Zoë’s|résumé"},
		{"队列 c++ (beta)", "pr-5", "队列|C++|beta"},
		{"#1", "pr-1", "#1"},
		{"@ana #10", "pr-10", "@ana|#10"},
		{"https://github.com/acme/conveyor/pull/1", "pr-1", ""},
		{"github.com/Acme/conveyor/pull/2/files#diff-1", "pr-2", ""},
		{"https://github.com/acme/other/pull/1", "", ""},
		{"https://example.com/design", "pr-4", ""},
		{`[*\`, "", ""},
	} {
		searchFor(tab, c.query)
		got := tab.Eval(shownNotes)
		marks := tab.Eval(highlighted)
		if got != c.notes || marks != c.marks {
			t.Errorf("%s finds %q and marks %q, want %q and %q", c.query, got, marks, c.notes, c.marks)
		}
	}
	searchFor(tab, "https://github.com/acme/conveyor/issues/3")
	tab.Want(`document.querySelector("a.match").textContent`, "#3")
}

func TestASearchFindsMoreThanNotes(t *testing.T) {
	tab := browsertest.New(t)
	_, opts := sample(t)
	release := releaseOf("Fixed a leak.", "Added a flag.")
	release.CVEs = []notes.CVE{{ID: "CVE-2031-1001", Title: "Overflow"}, {ID: "CVE-2031-2002", Title: "Bypass"}}
	release.Dependencies = []notes.Module{{
		Path:    "go.mod",
		Added:   []notes.Dependency{{Path: "example.com/ring", To: "v1.0.0"}},
		Changed: []notes.Dependency{{Path: "example.com/wheel", From: "v1.0.0", To: "v1.1.0"}},
	}}
	url := serveRelease(t, release, opts)
	tab.Load(chromedp.Navigate(url))
	for query, want := range map[string]string{
		"wheel":         "example.com/wheel; 0 of 2 notes, 1 dependency; false",
		"cve-2031-2002": "CVE-2031-2002; 0 of 2 notes, 1 security notice; false",
		"flickers":      "Known; 0 of 2 notes, 1 section; false",
		"tar.gz":        "conveyor-src.tar.gz; 0 of 2 notes, 1 download; false",
		"arm64":         "registry.example.com/conveyor; 0 of 2 notes, 1 image; false",
		"leak":          "; 1 of 2 notes; false",
		"zebra":         "; 0 of 2 notes; true",
	} {
		searchFor(tab, query)
		tab.Want(`[`+shownOthers+`, count.value, nothing.checkVisibility()].join("; ")`, want)
	}
	searchFor(tab, "wheel")
	tab.Want(`[...document.querySelectorAll("nav a, h3")].filter((e) => e.checkVisibility()).map((e) => e.textContent)`,
		"Dependencies,Changed")

	tab.Load(chromedp.Navigate(url + "?sig=node"))
	tab.Want(shownOthers, "CVE-2031-1001,CVE-2031-2002")
}
