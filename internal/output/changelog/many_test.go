package changelog_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/relnotes/relnotes/internal/dev/golden"
	"github.com/relnotes/relnotes/internal/output/changelog"
)

// sameAsOneAtATime checks that the sections give together what they give in turn.
func sameAsOneAtATime(t *testing.T, file string, all []changelog.Section) {
	t.Helper()
	want := file
	for _, s := range all {
		want, _ = updateWith(t, want, s, changelog.Options{})
	}
	got, err := changelog.Read(file).Update(all, changelog.Options{})
	if err != nil {
		t.Fatal(err)
	}
	golden.Same(t, got.Text, want)
}

func TestEditsThatTouchStayApart(t *testing.T) {
	var all []changelog.Section
	for minor := 1; minor <= 7; minor++ {
		all = append(all, section(fmt.Sprintf("v1.%d.0", minor), "- New."))
	}
	sameAsOneAtATime(t, sections("## 0.9.0|## 1.0.0")+"- No line end.", all)
	sameAsOneAtATime(t, "- [2.0.0](#200)\n- [1.0.0](#100)\n\n"+sections("## 2.0.0|## 1.0.0"), all)

	// 1.2.0 is out of order, so it does not keep 1.1.0 and 1.3.0 from belonging at one offset.
	sameAsOneAtATime(t, sections("## 2.0.0|## 1.0.0|## 0.9.0|## 0.8.0|## 0.7.0|## 1.2.0"), all[:4])

	// Two releases start with the commit of one untagged section, which only the first can replace.
	work := section("v1.0.1", "- New.")
	work.Tag, work.Untagged, work.FirstCommit, work.From = "", true, "abc", "v1.0.0"
	file, _ := updateWith(t, sections("## 1.0.0|## 0.9.0"), work, changelog.Options{})
	all[0].FirstCommit, all[2].FirstCommit = "abc", "abc"
	sameAsOneAtATime(t, strings.Replace(file, "- New.", "- New.\n- Mine.", 1), all[:4])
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
		got, err := changelog.Read(file).Update([]changelog.Section{patch, minor}, changelog.Options{})
		lines := regexp.MustCompile(`(?m)^(?:## |- ).*|\n\n\n`).FindAllString(got.Text, -1)
		want := strings.ReplaceAll(top, "\n\n", "|") + "## 1.3.2|- Later.|## 1.3.1|- New.|- Mine.|## 1.3.0|- Old.|## 1.2.0|- Old."
		if err != nil || strings.Join(lines, "|") != want {
			t.Errorf("%v; got\n%s", err, got.Text)
		}
	}
}

func BenchmarkManyUpdates(b *testing.B) {
	body := strings.Repeat("- Fixed a thing that went wrong now and then. ([#1]("+repo+"/pull/1), @ana)\n", 73)
	for _, releases := range []int{275, 1100, 4400} {
		var all []changelog.Section
		for i := range releases {
			all = append(all, section(fmt.Sprintf("v1.%d.%d", i/30, i%30), body))
		}
		b.Run(fmt.Sprint(releases), func(b *testing.B) {
			for b.Loop() {
				if _, err := changelog.Read("").Update(all, changelog.Options{Contents: true}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
