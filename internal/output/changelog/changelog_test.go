package changelog_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/parser"

	"github.com/relnotes/relnotes/internal/dev/golden"
	"github.com/relnotes/relnotes/internal/output/changelog"
	"github.com/relnotes/relnotes/internal/output/handedit"
	"github.com/relnotes/relnotes/notes"
)

func section(version, body string) changelog.Section {
	return changelog.Section{
		Text:       "# " + version + "\n\n## Changes\n\n" + body + "\n",
		Repository: notes.Repository{Name: "acme/widget", URL: "https://github.com/acme/widget"},
		Date:       time.Date(2031, 3, 2, 0, 0, 0, 0, time.UTC),
		From:       "v1.3.0",
		Tag:        version,
		Run:        handedit.Run{Release: &notes.Release{}},
	}
}

func update(t *testing.T, file string, s changelog.Section) (updated, warning string) {
	t.Helper()
	return updateWith(t, file, s, changelog.Options{Contents: true})
}

// A fataler is the T of package testing or rapid.
type fataler interface {
	Helper()
	Fatalf(format string, args ...any)
}

func updateWith(t fataler, file string, s changelog.Section, opts changelog.Options) (updated, warning string) {
	t.Helper()
	outcome, err := changelog.Read(file).Update([]changelog.Section{s}, opts)
	if err != nil {
		t.Fatalf("%v in:\n%s", err, file)
	}
	for _, w := range outcome.Warnings {
		warning += w.Code + ": " + w.Message + "\n"
	}
	return outcome.Text, warning
}

func TestUpdatesAreOrderedIdempotentAndLocal(t *testing.T) {
	ordered := []string{"v2.0.0+k2", "v2.0.0+k1", "v1.10.0", "v1.10.0-rc.10", "v1.10.0-rc.2", "v1.9.1", "v1.9.0", "v0.1.0"}
	bodies := []string{"- One.", "### Node Binaries\n\n### Node Binaries", "```\n# v9.0.0\n```", "## v0.0.1 users\n\n<!-- relnotes:end format=1 -->", "Changes\n---"}
	releaseLine, link := regexp.MustCompile(`(?m)^- \[(v.*)\]`), regexp.MustCompile(`\]\(#(.*)\)`)
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		eol := []string{"\n", "\r\n"}[random.IntN(2)]
		inFile := func(text string) string { return strings.ReplaceAll(text, "\n", eol) }
		preamble := inFile([]string{"\n", "# Changelog\n\nAbout \xff this.\n", "Words\nwith no line end"}[random.IntN(3)])
		file, present := preamble, map[string]string{}
		for range 8 {
			version := ordered[random.IntN(len(ordered))]
			s := section(version, bodies[random.IntN(len(bodies))])
			var warning string
			file, warning = update(t, file, s)
			present[version] = inFile(s.Text)
			if again, _ := update(t, file, s); again != file || strings.Contains(warning, "hand-edit") {
				t.Fatalf("seed %d: not idempotent, or warned %q:\n%s", seed, warning, file)
			}
			for _, text := range present {
				if text = strings.Replace(text, "<!--", " <!--", 1); strings.Count(file, text) != 1 || !strings.HasPrefix(file, preamble) || strings.Count(file, "\n") != strings.Count(file, eol) {
					t.Fatalf("seed %d: lost %q, the preamble or the line ends:\n%s", seed, text, file)
				}
			}
		}
		file = strings.ReplaceAll(file, "\r", "")
		var listed []string
		for _, m := range releaseLine.FindAllStringSubmatch(file, -1) {
			listed = append(listed, m[1])
		}
		if want := slices.DeleteFunc(slices.Clone(ordered), func(v string) bool { return present[v] == "" }); !slices.Equal(listed, want) {
			t.Fatalf("seed %d: lists %v, want %v", seed, listed, want)
		}
		// With no dots in the headings, goldmark's own IDs follow GitHub's rules.
		var html strings.Builder
		if err := goldmark.New(goldmark.WithParserOptions(parser.WithAutoHeadingID())).Convert([]byte(strings.NewReplacer(".", "", "+", "").Replace(file)), &html); err != nil {
			t.Fatal(err)
		}
		for _, m := range link.FindAllStringSubmatch(file, -1) {
			if !strings.Contains(html.String(), fmt.Sprintf("id=%q", m[1])) {
				t.Fatalf("seed %d: no heading for #%s:\n%s", seed, m[1], file)
			}
		}
	}
}

func TestAPersonsTextSurvives(t *testing.T) {
	file, _ := update(t, "", section("v1.0.0", "- Old."))
	file = strings.Replace(file, "<!-- /relnotes:keep", "# Thanks\n\nTo all.\n<!-- /relnotes:keep", 1)
	file = strings.Replace(file, "\n## Changes", "\n<!-- relnotes:keep -->\nAn introduction.\n<!-- /relnotes:keep -->\n\n## Changes", 1)
	file, warning := update(t, file, section("v1.0.0", "- New."))
	if !regexp.MustCompile(`(?s)An introduction.*## Changes.*- New.*# Thanks\n\nTo all`).MatchString(file) || strings.Contains(file, "Old") || warning != "" {
		t.Fatalf("warned %q, and gave:\n%s", warning, file)
	}

	edited := strings.Replace(file, "- New.", "- New.\n- Mine,\n  on two lines.\n\n```\ncode\n\nmore\n```", 1)
	file, warning = update(t, edited, section("v1.0.0", "- New."))
	if !strings.Contains(file, "- New.\n- Mine,\n  on two lines.\n\n```\ncode\n\nmore\n```\n") || warning != "" {
		t.Errorf("warned %q, and gave:\n%s", warning, file)
	}
	if file, warning = update(t, file, section("v1.0.0", "- Newer.")); !strings.Contains(file, "- Mine,") || warning != "" {
		t.Errorf("warned %q, and gave:\n%s", warning, file)
	}
	if forced, _ := updateWith(t, edited, section("v1.0.0", "- New."), changelog.Options{Discard: true}); strings.Contains(forced, "Mine") {
		t.Error("the edit was not discarded")
	}
}

func TestRefusesAFileThatItCouldSpoil(t *testing.T) {
	good, _ := update(t, "", section("v1.0.0", "- One."))
	for want, file := range map[string]string{
		"never closed":           "```\nopen\n",
		"both of its":            strings.Replace(good, "<!-- END MUNGE", "<!-- END", 1),
		"not in pairs":           strings.Replace(good, "<!-- /relnotes:keep -->", "", 1),
		"newer":                  strings.Replace(good, "format=3", "format=4", 1),
		"both start":             "## 1.0.0\n\n- A.\n\n## 1.0.0\n\n- B.\n",
		"lost its heading":       strings.NewReplacer("# v1.0.0\n", "", "## Changes\n", "").Replace(good),
		"written for acme/other": strings.Replace(good, "repo=acme/widget", "repo=acme/other", 1),
		"would hide":             "## 1.0.0\n\n```\nopen\n\n## 0.9.0\n",
	} {
		if _, err := changelog.Read(file).Update([]changelog.Section{section("v1.0.0", "- Two.")}, changelog.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestEachFormatOpens(t *testing.T) {
	current, err := os.ReadFile("../../../testdata/formats/changelog-v3.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"changelog-v1.md", "changelog-v2.md", "changelog-v3.md"} {
		raw, err := os.ReadFile("../../../testdata/formats/" + name)
		if err != nil {
			t.Fatal(err)
		}
		same, _ := update(t, string(raw), section("v1.0.0", "- Generated."))
		golden.Same(t, same, string(raw))
		for _, fixture := range []string{string(raw), strings.Replace(string(raw), "- Generated.", "*   Generated.\n", 1)} {
			file, warning := update(t, fixture, section("v1.0.0", "- Reworded."))
			if warning != "" || strings.Contains(file, "Generated.") {
				t.Errorf("%s: warned %q, and gave:\n%s", name, warning, file)
			}
			file, _ = update(t, file, section("v1.0.0", "- Generated."))
			golden.Same(t, strings.Replace(file, "* Generated.", "- Generated.", 1), string(current))
		}
	}
}

func TestFollowsTheHabitsOfAnExistingFile(t *testing.T) {
	const title, older = "# Changelog\n\n", "<a name=\"1.3.1\"></a>\n### [1.3.1](https://example.com)\n\n- Patch.\n\n## Widget 1.3.0\n\n- Old.\n"
	for file, heading := range map[string]string{
		title + older: "<a name=\"1.4.0\"></a>\n## 1.4.0", title + "## 2025-03-01 - v1.4.0\n\n" + older: "## 2025-03-01 - v1.4.0",
	} {
		for _, body := range []string{"- One.", "- Two."} {
			var warning string
			file, warning = updateWith(t, file, section("v1.4.0", body), changelog.Options{})
			if !strings.HasPrefix(file, title+heading+"\n\n### Changes\n\n"+body+"\n\n<!--") || !strings.HasSuffix(file, " -->\n\n"+older) || warning != "" {
				t.Errorf("warned %q, and gave:\n%s", warning, file)
			}
		}
	}
}

func TestAHeadingAddedByHandDoesNotSplitTheSection(t *testing.T) {
	file, _ := update(t, "", section("v1.0.0", "- One."))
	file, warning := update(t, strings.Replace(file, "- One.", "# Thanks\n\n- One.", 1), section("v1.0.0", "- One."))
	if strings.Count(file, "- One.") != 1 || !strings.Contains(file, "# Thanks\n\n- One.") || warning != "" {
		t.Errorf("warned %q, and gave:\n%s", warning, file)
	}
}
