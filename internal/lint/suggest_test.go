package lint

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/relnotes/relnotes/notes"
)

func suggested(text string, disabled ...string) string {
	return NewReport(new(notes.DefaultRules()), disabled).Suggest(notes.Note{Text: text})
}

func TestSuggestions(t *testing.T) {
	for text, want := range map[string]string{
		"Add --tls flag": "Added `--tls` flag.",
		"Worker: fixes a leak and removes the cache.": "Worker: Fixed a leak and removed the cache.",
		"Keep spec.maxJobs under MAX_JOBS.":           "Kept `spec.maxJobs` under `MAX_JOBS`.",
		"Renamed 'retryCount' in /etc/widget.":        "Renamed `retryCount` in `/etc/widget`.",
		"Support for macOS, gRPC and GitHub is back.": "",
		"Updates to a job are kept.":                  "",
		"See [fooBar](https://example.com/a_b).":      "",
		"Fixed `a --b` for @some_one in #12.":         "",
		"Changed it:\n\n```sh\nrun --fast\n```":       "",
		"Use the new client instead.":                 "",
		"Exposed /healthz/* at last.":                 "",
		"TODO fix this":                               "",
	} {
		if got := suggested(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
	if got := suggested("Add --tls flag", "tense", "full-stop"); got != "Add `--tls` flag" {
		t.Errorf("with rules off: %q", got)
	}
}

func TestASuggestionIsFinalAndSparesCodeAndLinks(t *testing.T) {
	spared := []string{"`fix --a_b`", "[add fooBar](https://example.com/a_b)", "https://example.com/--a"}
	words := append(strings.Split("Add|fixes|and|tool:|the|--flag|fooBar|a.b.c|x=1|'A_B'|(|)|field|GitHub|.|\n|\n-|to|Update", "|"), spared...)
	texts := rapid.SliceOfN(rapid.SampledFrom(words), 1, 9)
	for seed := range 3000 {
		text := strings.TrimSpace(strings.Join(texts.Example(seed), " "))
		once := suggested(text)
		if again := suggested(once); once != "" && again != "" {
			t.Fatalf("%q became %q and then %q", text, once, again)
		}
		for _, part := range spared {
			if once != "" && strings.Count(once, part) != strings.Count(text, part) {
				t.Fatalf("%q became %q", text, once)
			}
		}
	}
}

func TestTheAuthorIsOfferedTheWholeBlock(t *testing.T) {
	report := NewReport(new(notes.DefaultRules()), nil)
	if err := report.AddDescription("", "```release-note:bug\nFix the --tls flag\n```", nil); err != nil {
		t.Fatal(err)
	}
	const want = "````text\n```release-note:bug\nFixed the `--tls` flag.\n```\n````"
	if got := report.Markdown(); !strings.Contains(got, want) {
		t.Errorf("got %s", got)
	}
}
