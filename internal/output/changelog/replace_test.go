package changelog_test

import (
	"strings"
	"testing"

	"github.com/relnotes/relnotes/internal/output/changelog"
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

func TestDroppedPartsAreNamed(t *testing.T) {
	const parts = "## Downloads for v1.0.0\n\nfilename | sha512 hash\n--- | ---\na | b\n\n## Known Issues\n\nIt hums.\n\n" +
		"## Fixes\n\n- Fixed it. (#1, @ana)"
	file, _ := update(t, "", section("v1.0.0", parts))
	_, warning := update(t, file, section("v1.0.0", "- One."))
	if want := "dropped-part: the section had the downloads and \"Known Issues\", which this run leaves out\n"; warning != want {
		t.Errorf("warned %q", warning)
	}
}

func TestFormat1ShowsItsRepositoryInItsLinks(t *testing.T) {
	const file = "# v1.0.0\n\n- One. ([#1](https://github.com/acme/other/pull/1), [@ana](https://github.com/ana))\n\n" +
		"<!-- relnotes:end format=1 release=1.0.0 sum=0-0 -->\n"
	_, _, err := changelog.Read(file).Update(section("v1.0.0", "- Two."), changelog.Options{})
	if err == nil || !strings.Contains(err.Error(), "acme/other") {
		t.Errorf("got %v", err)
	}
	forced, _ := updateWith(t, file, section("v1.0.0", "- Two."), changelog.Options{Discard: true})
	if strings.Contains(forced, "acme/other") {
		t.Errorf("gave:\n%s", forced)
	}
}
