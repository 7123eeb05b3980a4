package changelog_test

import (
	"strings"
	"testing"

	"github.com/relnotes/relnotes/internal/dev/golden"
	"github.com/relnotes/relnotes/internal/output/changelog"
)

var force = changelog.Options{Discard: true}

const outdated = "## v1.4.0\n\n2030-06-01\n\n## Changelog since v1.3.0\n\n### Downloads for v1.4.0\n\n" +
	"#### Gears 9.1.2\n\n2.5 times as fast as it once was.\n\n- Outdated.\n\n"

func TestForceStaysInItsSection(t *testing.T) {
	for _, rest := range []string{
		"### Version 1.3.1\n", "#### 1.3\n", "**1.3.1**\n", "### Widget 1.3.1\n", "# Archive\n", "## Licence\n", "***\n\nFooter.\n",
		"[a]: https://example.com\n", "</details>\n", "<!-- lint-disable -->\n", "<a name=\"old\"></a>\n## v1.3.0\n",
		"Look in OLD.md for earlier releases.\n",
	} {
		got := updated(t, outdated+rest, section("v1.4.0", "- New."), force)
		golden.Same(t, got, sections("## v1.4.0")+"\n"+rest)
	}
}

func TestForceKeepsWhatIsInDoubtAndWarns(t *testing.T) {
	rests := []string{"Made with care.\n"}
	for _, start := range []string{
		"## 20300101", "### 20300101", "## 1.3.x", "### 1.3.x", "## 2030-01-01", "### May 1, 2030", "## First steps",
		"## Before 1.3.0", "1.3.0 (2030-01-01)", "Widget 1.3.0, 2030-01-01", "Version 1.3",
		"---\n\n### Fixed", "[a]: https://example.com\n\n### Fixed",
	} {
		older := strings.NewReplacer("1.3", "1.1", "2030", "2029", "First", "Early").Replace(start)
		rests = append(rests, sections(start), sections(start+"|## v1.2.0|"+older))
	}
	for _, rest := range rests {
		got, warning := updateWith(t, outdated+rest, section("v1.4.0", "- New."), force)
		if !strings.HasSuffix(got, "-->\n\n"+rest) || strings.Contains(got, "Outdated") || !strings.Contains(warning, "may be more of 1.4.0") {
			t.Errorf("warned %q, and gave:\n%s", warning, got)
		}
	}
}

func TestForceTakesThePartsThatOtherReleasesHave(t *testing.T) {
	const older = "## v1.3.0|## Thanks|## Upgrading to 1.3.0"
	got := updated(t, sections("## v1.4.0|## Thanks|## Upgrading to 1.4.0|"+older), section("v1.4.0", "- New."), force)
	golden.Same(t, got, sections("## v1.4.0|"+older))
}

func TestAnOlderReleaseGoesAboveTheFooterButBelowClosingWords(t *testing.T) {
	for _, want := range []string{
		sections("## 1.4.0|## 1.3.0") + "\nOlder releases are in OLD.md.\n",
		sections("## 1.4.0") + "\nThanks to all.\n\n" + sections("## 1.3.0"),
	} {
		file := strings.Replace(want, "\n"+sections("## 1.3.0"), "", 1)
		golden.Same(t, updated(t, file, section("v1.3.0", "- New."), changelog.Options{}), want)
	}
}

func TestForceSparesWhatOnlyLooksLikeTheRelease(t *testing.T) {
	for _, headings := range []string{
		"# Widget 1.4 Release Notes|## Known issues|### Version 1.4|### Version 1.3",
		"# Widget 1.4.0 News|## 1.4.0|## 1.3",
	} {
		golden.Same(t, updated(t, sections(headings), section("v1.4.0", "- New."), force), sections(headings))
	}
	for _, stage := range []string{"1.4.0 Beta 2", "1.4.0 RC1 (2030-06-01)", "[1.4.0](x) - Release Candidate 1", "1.4.0 (alpha)"} {
		file := sections("## " + stage + "|## 1.3.0")
		if got := updated(t, file, section("v1.4.0", "- New."), force); !strings.HasSuffix(got, "\n"+file) {
			t.Errorf("gave:\n%s", got)
		}
	}
	golden.Same(t, updated(t, sections("## 1.4.0 - Beta channels|## 1.3.0"), section("v1.4.0", "- New."), force),
		sections("## 1.4.0|## 1.3.0"))
}

func TestASharedSectionIsNeitherRepeatedNorDiscarded(t *testing.T) {
	file := changelog.Read(sections("## 1.4.0, 1.3.5 and 1.2.9|## Changes between 1.1.0 and 1.2.0"))
	for name, opts := range map[string]changelog.Options{"v1.3.5": {}, "v1.2.9": force, "v1.4.0": force} {
		if _, err := file.Update([]changelog.Section{section(name, "- New.")}, opts); err == nil || !strings.Contains(err.Error(), "line 1 starts one section") {
			t.Errorf("%s: got %v", name, err)
		}
	}
	for _, name := range []string{"v1.4.0", "v1.1.0"} {
		if _, err := file.Update([]changelog.Section{section(name, "- New.")}, changelog.Options{}); err != nil {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
