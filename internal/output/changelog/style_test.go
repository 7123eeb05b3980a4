package changelog_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/relnotes/relnotes/internal/dev/golden"
	"github.com/relnotes/relnotes/internal/output/changelog"
)

const repo = "https://github.com/acme/widget"

// sections makes a file of headings that "|" separates, each with an entry.
func sections(headings string) string {
	return strings.ReplaceAll(headings, "|", "\n\n- Old.\n\n") + "\n\n- Old.\n"
}

var generated = regexp.MustCompile(`(?s)\n\n#+ Changes\n\n[-*+] New\..*?relnotes:end[^\n]*`)

// updated gives the file after an update, with the new section spelled like the others. A second run must change nothing.
func updated(t *testing.T, file string, s changelog.Section, opts changelog.Options) string {
	t.Helper()
	got, warning := updateWith(t, file, s, opts)
	if again, _ := updateWith(t, got, s, changelog.Options{}); again != got || warning != "" {
		t.Errorf("warned %q, or a second run made\n%s\nof\n%s", warning, again, got)
	}
	return generated.ReplaceAllString(got, "\n\n- Old.")
}

func TestAHeadingIsLikeItsNeighbours(t *testing.T) {
	for old, want := range map[string]string{
		"## 1.3.0 (2030-12-24)":                                        "## 1.4.0 (2031-03-02)",
		"### Version 1.3.0 (June 2030) ###":                            "### Version 1.4.0 (March 2031) ###",
		"## v1.3.0 - May 21st, 2030|## v1.2.0 - Jan 5th, 2030":         "## v1.4.0 - Mar 2nd, 2031",
		"## 1.3.0 / 04/05/2030|## 1.2.0 / 01/25/2030":                  "## 1.4.0 / 03/02/2031",
		"## 1.3.0 / 04/05/2030":                                        "## 1.4.0 / 2031-03-02",
		"## 04.05.2030: 1.3.0":                                         "## 02.03.2031: 1.4.0",
		"## 1.3.0 (3 février 2030)|## 1.2.0 (9 mai 2030)":              "## 1.4.0",
		"## 1.3.0 \"Otter\" (LTS), @ana|## 1.2.0 \"Newt\" (LTS), @ana": "## 1.4.0 (LTS)",
		"## 1.3.0 - Faster starts! [YANKED]|## 1.2.0":                  "## 1.4.0",
		"## 🚀 Widget v1.3.0|## 🚀 Widget v1.2.0":                        "## 🚀 Widget v1.4.0",
		"## [1.3.0/0.5.0] 2030-06-01":                                  "## [1.4.0] 2031-03-02",
		"## Changes between 1.2.0 and 1.3.0":                           "## Changes between 1.3.0 and 1.4.0",
		"## widget-1.3.0|## widget-1.2.0":                              "## widget-1.4.0",
		"**v1.3.0** (2030-06-01)":                                      "**v1.4.0** (2031-03-02)",
		"<h2 id=\"v1-3-0\">1.3.0</h2>":                                 "<h2 id=\"v1-4-0\">1.4.0</h2>",
		"1.3 / 2030-06-01\n================":                           "1.4 / 2031-03-02\n================",
		"## 1.3.1|## 1.3|## 1.2.1":                                     "## 1.4",
		"<a name=\"v1.3\"></a>\n## 1.3":                                "<a name=\"v1.4\"></a>\n## 1.4",
		"<h2 id=\"1.3.0\">1.3</h2>":                                    "<h2 id=\"1.4.0\">1.4</h2>",
		"## 1.4.0 Beta 2|## 1.4.0 Beta 1":                              "## 1.4.0",
		"<a name=\"1.3.0\"></a>\n## 1.3.0":                             "<a name=\"1.4.0\"></a>\n## 1.4.0",
		"## [1.3.0](" + repo + "/compare/v1.2.0...v1.3.0)":             "## [1.4.0](" + repo + "/compare/v1.3.0...v1.4.0)",
		"## [1.3.0](" + repo + "/releases/tag/v1.3.0)":                 "## [1.4.0](" + repo + "/releases/tag/v1.4.0)",
		"## [1.3.0](" + repo + "/milestone/7)":                         "## 1.4.0",
		"### 1.3.2|### 1.3.1|## 1.3.0|### 1.2.1|## 1.2.0":              "## 1.4.0",
	} {
		golden.Same(t, updated(t, sections(old), section("v1.4.0", "- New."), changelog.Options{}), sections(want+"|"+old))
	}
}

func TestAReleaseTakesItsPlace(t *testing.T) {
	// "+" marks the new heading.
	for want, name := range map[string]string{
		"## 1.0.0|## 1.1.0|+## 1.2.0":                                                              "v1.2.0",
		"## 1.0.0|+## 1.0.1|## 1.1.0|## Unreleased":                                                "v1.0.1",
		"## Unreleased|## 2.0.0|+## 1.0.1|## 1.0.0":                                                "v1.0.1",
		"## 1.4.0 RC 1|+## 1.4.0-beta.3|## [1.4.0] (Beta 2)|## 1.3.0":                              "v1.4.0-beta.3",
		"# Widget 0.4 Release Notes|+### Version 0.5|### Version 0.4|### Version 0.3":              "v0.5.0",
		"## 2.1.0|+## 1.9.6|## 1.9.5|## 2.0.0|## 1.9.4":                                            "v1.9.6",
		"## 1.4.0|## 0.3.0|## 1.2.0|+## 1.1.1|## 1.1.0":                                            "v1.1.1",
		"## 1.1.0|## 1.0.0|+## 0.9.0|## Licence":                                                   "v0.9.0",
		"+# 2.x\n\n## 2.0.0|# 1.x\n\n## 1.1.0|## 1.0.0":                                            "v2.0.0",
		"# Widget 1.1\n\n+## 1.1.1|## 1.1.0":                                                       "v1.1.1",
		"---\nversion: 1.0.0\n---\n\n```\n# 3.0.0\n```\n\n+# 2.0.0|# 1.0.0":                        "v2.0.0",
		"## ui@2.0.0|## ui@1.0.0|+## api@1.1.0|## api@1.0.0":                                       "api@1.1.0",
		"+## api@2.0.0|## ui@2.0.0|## api@1.0.0|## ui@1.0.0":                                       "api@2.0.0",
		"+## Widget 1.1.0|## Widget 1.0.0|## Gadget 1.1.0|## Gadget 1.0.0":                         "v1.1.0",
		"+## api/v1.0.0|## v1.0.0":                                                                 "api/v1.0.0",
		"## 1.2.0|### Update to Gears 1.1.5|+## 1.1.1|## 1.1.0":                                    "v1.1.1",
		"+## 1.0.2 (2031-03-02)|## 2.0.1 (2030-04-01)|## 1.0.1 (2030-03-01)|## 2.0.0 (2030-02-01)": "v1.0.2",
	} {
		file := regexp.MustCompile(`\+[^|]*\||\|\+[^|]*$`).ReplaceAllString(want, "")
		got := updated(t, sections(file), section(name, "- New."), changelog.Options{})
		golden.Same(t, got, sections(strings.Replace(want, "+", "", 1)))
	}
}

func TestAPrefixThatOnlyTheFileOrOnlyTheTagsHave(t *testing.T) {
	for heading, tag := range map[string]string{"## api-": "v", "## ": "api/v"} {
		file := sections(heading + "1.3.0|" + heading + "1.1.0")
		for _, version := range []string{"1.4.0", "1.2.0", "1.4.0"} {
			file, _ = updateWith(t, file, section(tag+version, "- New."), changelog.Options{Folder: "api"})
		}
		want := sections(strings.ReplaceAll("@1.4.0|@1.3.0|@1.2.0|@1.1.0", "@", heading))
		golden.Same(t, generated.ReplaceAllString(file, "\n\n- Old."), want)
	}
}

func TestAFileThatIsNotUnderstoodGetsAWarning(t *testing.T) {
	for _, entries := range []string{
		sections("## Spring|## Winter"), sections("## 2030-06-01"), sections("v1.3.0 - June 1, 2030|v1.2.0"), "- Did a thing.\n",
	} {
		got, warning := updateWith(t, "# History\n\nRead on.\n\n"+entries, section("v1.4.0", "- New."), changelog.Options{})
		if !strings.HasPrefix(warning, "unclear-changelog") || !strings.HasPrefix(got, "# History\n\nRead on.\n\n#") ||
			!strings.HasSuffix(got, "-->\n\n"+entries) {
			t.Errorf("warned %q, and gave:\n%s", warning, got)
		}
	}
}

func TestBreaksAndAHandMadeContentsListAreContinued(t *testing.T) {
	const old = "## 1.3.0\n\n- Old.\n\n---\n\n## 1.2.0\n"
	const items = "* [1.3.0](#130)\n* [1.2.0](#120)\n\n"
	got := updated(t, items+old, section("v1.4.0", "- New."), changelog.Options{})
	golden.Same(t, got, "* [1.4.0](#140)\n"+items+"## 1.4.0\n\n- Old.\n\n---\n\n"+old)
}

func TestAnItemIsLikeItsNeighbours(t *testing.T) {
	const old = "<a name=\"r1.3.0\"></a>\n## 1.3.0 (2030-06-01)\n"
	for item, want := range map[string]string{
		"- [1.3.0](#r1.3.0)\n": "- [1.4.0](#r1.4.0)\n",
		"*   [v1.3.0](#130-2030-06-01) (June 1, 2030), faster\n": "*   [v1.4.0](#140-2031-03-02) (March 2, 2031)\n",
		"1. **[1.3.0](#r1.3.0)**\n":                              "1. **[1.4.0](#r1.4.0)**\n",
		"- [Summer](#r1.3.0)\n":                                  "- [1.4.0 (2031-03-02)](#r1.4.0)\n",
	} {
		if got := updated(t, item+"\n"+old, section("v1.4.0", "- New."), changelog.Options{}); !strings.HasPrefix(got, want+item) {
			t.Errorf("want %q in:\n%s", want, got)
		}
	}
}

func TestAMarkedContentsListKeepsAFormattersBullets(t *testing.T) {
	file, _ := update(t, "", section("v1.4.0", "- New."))
	file = strings.ReplaceAll(file, "- [", "* [")
	same, _ := update(t, file, section("v1.4.0", "- New."))
	golden.Same(t, same, file)
	if got, _ := update(t, file, section("v1.5.0", "- New.")); !strings.Contains(got, "* [v1.5.0]") || strings.Contains(got, "- [") {
		t.Errorf("gave:\n%s", got)
	}
}

func TestOnlyTheLatestReleaseMovesTheLinkOfUnreleased(t *testing.T) {
	const link = "[Unreleased]: " + repo + "/compare/"
	file := "## [Unreleased]\n\n" + sections("## 1.4.0|## 1.3.0") + "\n" + link + "v1.3.0...HEAD\n"
	for name, want := range map[string]string{"v1.3.5": "v1.3.0", "v1.5.0": "v1.5.0"} {
		if got := updated(t, file, section(name, "- New."), changelog.Options{}); !strings.Contains(got, link+want+"...HEAD") {
			t.Errorf("%s gave:\n%s", name, got)
		}
	}
}
