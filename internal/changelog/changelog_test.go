package changelog_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/parser"

	"github.com/relnotes/relnotes/internal/changelog"
	"github.com/relnotes/relnotes/internal/golden"
)

func section(version, body string) changelog.Section {
	return changelog.Section{Text: "# " + version + "\n\n## Changes\n\n" + body + "\n"}
}

func update(t *testing.T, file string, s changelog.Section) (string, []string) {
	t.Helper()
	updated, moved, err := changelog.Update(file, s, changelog.Options{Contents: true})
	if err != nil {
		t.Fatalf("%v in:\n%s", err, file)
	}
	return updated, moved
}

func TestUpdatesAreOrderedIdempotentAndLocal(t *testing.T) {
	ordered := []string{"v2.0.0", "v1.10.0", "v1.10.0-rc.10", "v1.10.0-rc.2", "v1.9.1", "v1.9.0", "v0.1.0"}
	bodies := []string{"- One.", "### Node Binaries\n\n### Node Binaries", "```\n# v9.0.0\n```", "- Text\n  <!-- relnotes:end format=1 -->", "Changes\n---"}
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
			var moved []string
			file, moved = update(t, file, s)
			present[version] = inFile(s.Text)
			if again, _ := update(t, file, s); again != file || moved != nil {
				t.Fatalf("seed %d: not idempotent, or moved %q:\n%s", seed, moved, file)
			}
			for _, text := range present {
				if strings.Count(file, text) != 1 || !strings.HasPrefix(file, preamble) || strings.Count(file, "\n") != strings.Count(file, eol) {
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
		if err := goldmark.New(goldmark.WithParserOptions(parser.WithAutoHeadingID())).Convert([]byte(strings.ReplaceAll(file, ".", "")), &html); err != nil {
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
	file, moved := update(t, file, section("v1.0.0", "- New."))
	if !regexp.MustCompile(`(?s)An introduction.*## Changes.*- New.*# Thanks\n\nTo all`).MatchString(file) || strings.Contains(file, "Old") || moved != nil {
		t.Fatalf("moved %q, and gave:\n%s", moved, file)
	}

	edited := strings.Replace(file, "- New.", "- New.\n- Mine,\n  on two lines.\n\n```\ncode\n\nmore\n```", 1)
	file, moved = update(t, edited, section("v1.0.0", "- New."))
	if want := []string{"- Mine,\n  on two lines.", "```\ncode\n\nmore\n```"}; !slices.Equal(moved, want) {
		t.Errorf("moved %q, want %q", moved, want)
	}
	if file, moved = update(t, file, section("v1.0.0", "- Newer.")); !strings.Contains(file, "- Mine,") || moved != nil {
		t.Errorf("moved %q, and gave:\n%s", moved, file)
	}
	if forced, _, _ := changelog.Update(edited, section("v1.0.0", "- New."), changelog.Options{Discard: true}); strings.Contains(forced, "Mine") {
		t.Error("the edit was not discarded")
	}
}

func TestFitsIntoAKeepAChangelogFile(t *testing.T) {
	const before, after = "# Changelog\n\n## [Unreleased]\n\n", "## [1.0.0] - 2024-01-01\n\n- First.\n\n[1.0.0]: https://example.com\n"
	file, _, err := changelog.Update(before+after, changelog.Section{Text: "## [1.1.0] - 2025-01-01\n\n- Second.\n"}, changelog.Options{})
	if err != nil || !strings.HasPrefix(file, before+"## [1.1.0]") || !strings.HasSuffix(file, "-->\n\n"+after) {
		t.Errorf("%v, and gave:\n%s", err, file)
	}
}

func TestRefusesAFileThatItCouldSpoil(t *testing.T) {
	good, _ := update(t, "", section("v1.0.0", "- One."))
	for want, file := range map[string]string{
		"never closed": "```\nopen\n",
		"both of its":  strings.Replace(good, "<!-- END MUNGE", "<!-- END", 1),
		"not in pairs": strings.Replace(good, "<!-- /relnotes:keep -->", "", 1),
		"newer":        strings.Replace(good, "format=1", "format=2", 1),
	} {
		if _, _, err := changelog.Update(file, section("v1.0.0", "- Two."), changelog.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestFormat1StillOpens(t *testing.T) {
	fixture, err := os.ReadFile("../../testdata/formats/changelog-v1.md")
	if err != nil {
		t.Fatal(err)
	}
	file, moved := update(t, string(fixture), section("v1.0.0", "- Reworded."))
	if moved != nil || !strings.Contains(file, "Kept by hand.") {
		t.Errorf("moved %q, and gave:\n%s", moved, file)
	}
	file, _ = update(t, file, section("v1.0.0", "- Generated."))
	golden.Same(t, file, string(fixture))
}
