package changelog_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/relnotes/relnotes/internal/dev/golden"
	"github.com/relnotes/relnotes/internal/output/changelog"
)

// The versions 1.1.0 to 1.7.0 all belong at one offset of these files, as do their links and their items.
func TestEditsThatTouchStayApart(t *testing.T) {
	const entries = "\n\n- Old.\n\n"
	for _, old := range []string{
		"## 2.0.0" + entries + "## 1.0.0" + entries,
		"## 0.9.0" + entries + "## 1.0.0\n\n- No line end.",
		"- [2.0.0](#200)\n- [1.0.0](#100)\n\n## 2.0.0" + entries + "## 1.0.0" + entries,
		"## [2.0.0]" + entries + "## [1.0.0]" + entries + "[2.0.0]: " + repo + "/compare/v1.0.0...v2.0.0\n",
		// The sections are far apart, and only their links meet.
		"## [1.6.5]" + entries + "## [1.5.5]" + entries + "## [1.4.5]" + entries + "## [1.3.5]" + entries +
			"## [1.2.5]" + entries + "## [1.1.5]" + entries + "[1.6.5]: " + repo + "/compare/v1.5.5...v1.6.5\n",
	} {
		want := old
		var all []changelog.Section
		for minor := 1; minor <= 7; minor++ {
			all = append(all, section(fmt.Sprintf("v1.%d.0", minor), "- New."))
			want, _ = updateWith(t, want, all[minor-1], changelog.Options{})
		}
		got, err := changelog.Read(old).UpdateAll(all, changelog.Options{})
		if err != nil {
			t.Fatal(err)
		}
		golden.Same(t, got.Text, want)
	}
}

func TestWhichSectionsAreFinished(t *testing.T) {
	early := section("v1.1.0", "- New.")
	early.Tag = ""
	beforeTag, _ := update(t, "", early)
	completed, _ := update(t, beforeTag, section("v1.1.0", "- New.\n- Newer."))
	older := "\n" + sections("## 1.0.0|## 0.9.0")
	for file, want := range map[string]bool{
		beforeTag:                                 false,
		completed:                                 true,
		"## 1.1.0 (Unreleased)\n" + older:         false,
		"## 1.1.0\n\n### Added\n\n- None\n":       false,
		"## 1.1.0\n\nA rebuild.\n" + older:        true,
		sections("## api/v1.1.0") + older:         false,
		sections("## Gadget 1.1.0") + older:       false,
		sections("## Widget 1.1.0") + older:       true,
		sections("## api@1.1.0"):                  false,
		sections("## @acme/widget@1.1.0"):         true,
		sections("## Gears 1.1.0|## Gears 1.0.0"): true,
	} {
		if got := changelog.Read(file).Has("v1.1.0", early.Repository, ""); got != want {
			t.Errorf("got %t of\n%s", got, file)
		}
	}
}

func TestUntaggedWorkMovesToThePlaceOfItsVersion(t *testing.T) {
	for _, top := range []string{"", "## [Unreleased]\n\n"} {
		work := section("v1.4.0", "- New.")
		work.Tag, work.Untagged, work.Unreleased, work.FirstCommit = "", true, top != "", "abc"
		file, _ := updateWith(t, top+sections("## 1.3.0|## 1.2.0"), work, changelog.Options{})
		file = strings.Replace(file, "- New.", "- New.\n- Mine.", 1)
		patch, minor := section("v1.3.1", "- New."), section("v1.3.2", "- Later.")
		patch.FirstCommit, minor.From = "abc", "v1.3.1"
		got, err := changelog.Read(file).UpdateAll([]changelog.Section{patch, minor}, changelog.Options{})
		lines := regexp.MustCompile(`(?m)^(?:## |- ).*|\n\n\n`).FindAllString(got.Text, -1)
		want := strings.ReplaceAll(top, "\n\n", "|") + "## 1.3.2|- Later.|## 1.3.1|- New.|- Mine.|## 1.3.0|- Old.|## 1.2.0|- Old."
		if err != nil || strings.Join(lines, "|") != want {
			t.Errorf("%v; got\n%s", err, got.Text)
		}
	}
}

func BenchmarkUpdateAll(b *testing.B) {
	body := strings.Repeat("- Fixed a thing that went wrong now and then. ([#1]("+repo+"/pull/1), @ana)\n", 73)
	for _, releases := range []int{275, 1100, 4400} {
		var all []changelog.Section
		for i := range releases {
			all = append(all, section(fmt.Sprintf("v1.%d.%d", i/30, i%30), body))
		}
		b.Run(fmt.Sprint(releases), func(b *testing.B) {
			for b.Loop() {
				if _, err := changelog.Read("").UpdateAll(all, changelog.Options{Contents: true}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
