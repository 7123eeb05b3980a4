package changelog_test

import (
	"strings"
	"testing"

	"github.com/relnotes/relnotes/internal/output/changelog"
	"github.com/relnotes/relnotes/notes"
)

func TestAnEndMarkerOutranksTheHeading(t *testing.T) {
	file, _ := updateWith(t, "# Changelog\n\n## v1.5.0\n\n- Theirs.\n", section("v1.4.0", "- One."), changelog.Options{})
	for _, heading := range []string{"## Spring", "## Spring, after v1.3.0 and with v1.4.0!", "## v1.4.1", "**Spring**"} {
		got, warning := updateWith(t, strings.Replace(file, "## v1.4.0", heading, 1), section("v1.4.0", "- Two."), changelog.Options{})
		if !strings.Contains(got, "- Theirs.\n\n"+heading+"\n\n### Changes\n\n- Two.") || strings.Contains(got, "One") || warning != "" {
			t.Errorf("warned %q, and gave:\n%s", warning, got)
		}
	}
}

func TestUntaggedWorkIsFoundAfterAForcePush(t *testing.T) {
	untagged := func(name, commit, branch string) changelog.Section {
		s := section(name, "- For "+name+".")
		s.Tag = ""
		s.Untagged = true
		s.FirstCommit = commit
		s.Branch = branch
		return s
	}
	file, _ := update(t, "", untagged("v2.0.0", "a1", "main"))
	file = strings.Replace(file, "<!-- /relnotes:keep", "Mine.\n<!-- /relnotes:keep", 1)
	for _, c := range []struct {
		next     changelog.Section
		survives bool
	}{
		{untagged("v1.4.0", "b2", "main"), false},
		{section("v1.4.0", "- Tagged."), false},
		{untagged("v1.4.0", "b2", "next"), true},
		{section("v1.3.1", "- A patch."), true},
		{section("api/v1.4.0", "- Another package."), true},
	} {
		got, warning := update(t, file, c.next)
		if strings.Contains(got, "For v2.0.0") != c.survives || strings.Count(got, "Mine.") != 1 || warning != "" {
			t.Errorf("%+v: warned %q, and gave:\n%s", c, warning, got)
		}
	}
	got, _ := update(t, file+"\n# v1.4.0\n", section("v1.4.0", "- Tagged."))
	if strings.Contains(got, "v2.0.0") || !strings.Contains(got, "Mine.") {
		t.Errorf("beside a section with the release's name, gave:\n%s", got)
	}
}

func TestASectionByHandIsLeftAlone(t *testing.T) {
	const file = "## v1.0.0\n\n- Closed a hole (#1)\n- See https://github.com/acme/widget/pull/2\n"
	s := section("v1.0.0", "- New.")
	s.Run.Release.Repository = s.Repository
	s.Run.Release.Notes = []notes.Note{{Number: 1}, {Number: 2}, {Number: 3}, {Number: 3}, {Commit: "abcdef012345"}}
	got, warning := updateWith(t, file, s, changelog.Options{})
	if got != file || !strings.HasSuffix(warning, "does not cite #3, abcdef0\n") {
		t.Errorf("warned %q, and gave:\n%s", warning, got)
	}
}

func TestFormat1ShowsItsRepositoryInItsLinks(t *testing.T) {
	const file = "# v1.0.0\n\n- One. ([#1](https://github.com/acme/other/pull/1), [@ana](https://github.com/ana))\n\n" +
		"<!-- relnotes:end format=1 release=1.0.0 sum=0-0 -->\n"
	_, err := changelog.Read(file).Update([]changelog.Section{section("v1.0.0", "- Two.")}, changelog.Options{})
	if err == nil || !strings.Contains(err.Error(), "acme/other") {
		t.Errorf("got %v", err)
	}
	forced, _ := updateWith(t, file, section("v1.0.0", "- Two."), changelog.Options{Discard: true})
	if strings.Contains(forced, "acme/other") {
		t.Errorf("gave:\n%s", forced)
	}
}

func TestARewordedHeadingFollowsItsWork(t *testing.T) {
	work := section("v1.3.1", "- One.")
	work.Tag = ""
	work.Untagged = true
	work.FirstCommit = "a1"
	file, _ := updateWith(t, sections("## v1.3.0"), work, changelog.Options{})
	release := section("v1.4.0", "- One.")
	release.FirstCommit = "a1"
	for heading, want := range map[string]string{
		`## [v1.3.1](/at/1.3.1) "Otter", for Gears 1.3.10`: `## [v1.4.0](/at/1.4.0) "Otter", for Gears 1.3.10`,
		"## Otter": "## Otter",
	} {
		got, warning := updateWith(t, strings.Replace(file, "## v1.3.1", heading, 1), release, changelog.Options{})
		again, _ := updateWith(t, got, release, changelog.Options{})
		if !strings.HasPrefix(got, want+"\n") || again != got || (warning != "") != (heading == want) {
			t.Errorf("warned %q, and gave:\n%s", warning, got)
		}
	}
}

func TestATaggedReleaseGetsItsDate(t *testing.T) {
	for headings, want := range map[string]string{
		"## 1.4.0 (Unreleased)|## 1.3.0 (July 20, 2030)":  "## 1.4.0 (March 2, 2031)",
		"## 1.4.0 Otter - TBC|## 1.3.0 - 2030-07-20":      "## 1.4.0 Otter - 2031-03-02",
		"## 1.4.0 / 2031-xx-xx|## 1.3.0 / 2030-07-20":     "## 1.4.0 / 2031-03-02",
		"## 1.4.0 (in development)|## 1.3.0":              "## 1.4.0",
		"## 1.4.0 - Pending jobs|## 1.3.0 - Done with it": "## 1.4.0 - Pending jobs",
	} {
		s := section("v1.4.0", "- New.")
		s.Tag = ""
		file, _ := updateWith(t, strings.Replace(sections(headings), "\n- ", "\n", 1), s, changelog.Options{})
		got, _ := updateWith(t, file, section("v1.4.0", "- New."), changelog.Options{})
		if old, _, _ := strings.Cut(headings, "|"); !strings.HasPrefix(file, old+"\n") || !strings.HasPrefix(got, want+"\n") {
			t.Errorf("gave\n%s\nand with the tag\n%s", file, got)
		}
	}
}

func TestEntriesLeftUnderUnreleasedAreNamedOnce(t *testing.T) {
	for waiting, warns := range map[string]bool{
		"## [Unreleased]\n\n### Added\n\n- Mine.\n\n": true, "## main (unreleased)\n\n- Mine.\n\n": true,
		"## Unreleased\n\n### Added\n\n": false, "## Unreleased\n\n- Nothing yet.\n\n": false,
	} {
		got, warning := updateWith(t, waiting+sections("## 1.3.0"), section("v1.4.0", "- New."), changelog.Options{})
		_, again := updateWith(t, got, section("v1.4.0", "- New."), changelog.Options{})
		if !strings.HasPrefix(got, waiting+"## 1.4.0") || strings.Contains(warning, "still has entries") != warns || again != "" {
			t.Errorf("warned %q, then %q, and gave:\n%s", warning, again, got)
		}
	}
}
