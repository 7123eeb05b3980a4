package changelog_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/relnotes/relnotes/internal/dev/golden"
	"github.com/relnotes/relnotes/internal/output/changelog"
)

// addition matches what a test's file gains: from a "+" to the end of that section.
var addition = regexp.MustCompile(`\+[^|]*\||\|\+[^|]*$`)

// place adds the release to the file without its addition, which must come back, and gives the warnings.
func place(t *testing.T, want, version string) string {
	t.Helper()
	want = strings.ReplaceAll(want, ">", "\n\n")
	s := section(version, "- New.")
	got, warning := updateWith(t, sections(addition.ReplaceAllString(want, "")), s, changelog.Options{})
	golden.Same(t, generated.ReplaceAllString(got, "\n\n- Old."), sections(strings.Replace(want, "+", "", 1)))
	again, _ := updateWith(t, got, s, changelog.Options{})
	golden.Same(t, again, got)
	return warning
}

func TestOtherNamesForUnreleased(t *testing.T) {
	for _, name := range []string{
		"HEAD", "[HEAD](https://example.com/compare)", "Latest Changes", "widget2 (development version)", "main / unreleased",
		"1.4.0-dev", "v1.4.0-wip", "1.4.0-SNAPSHOT", "1.4.0 (prerelease)", "1.4.0.dev0",
	} {
		for _, file := range []string{"## @|+## 1.4.0|## 1.3.0|## 1.2.0", "## 1.2.0|## 1.3.0|+## 1.4.0|## @"} {
			if warning := place(t, strings.Replace(file, "@", name, 1), "v1.4.0"); !strings.HasPrefix(warning, "left-behind") {
				t.Errorf("%s: warned %q", name, warning)
			}
		}
	}
}

func TestNamesakesOfUnreleased(t *testing.T) {
	for _, file := range []string{
		"+## 1.4.0|## 1.3.0|### HEAD|## 1.2.0",
		"# Latest Changes|+## 1.4.0|## 1.3.0",
		"+## 1.4.0|## 1.4.0-dev.2|## 1.3.0",
		"+## 1.4.0|## 1.3.0|## 1.3.0-dev",
		"## 1.5.0-dev|+## 1.4.0|## 1.3.0",
	} {
		if warning := place(t, file, "v1.4.0"); warning != "" {
			t.Errorf("%s: warned %q", file, warning)
		}
	}
}

func TestPlaceAmongGroupsAndSeries(t *testing.T) {
	for file, version := range map[string]string{
		"# Changes>+## 1.4>### 1.4.0|## 1.3>### 1.3.0|## 1.2>### 1.2.0":      "v1.4.0",
		"## 1.3>+### 1.3.1|### 1.3.0|## 1.2>### 1.2.0":                       "v1.3.1",
		"## 1.3>### 1.3.1|+### 1.3.0|## 1.2>### 1.2.0":                       "v1.3.0",
		"## 1.4>### 1.4.0|+## 1.3>### 1.3.0|## 1.2>### 1.2.0":                "v1.3.0",
		"## 1.2>### 1.2.0|## 1.3>### 1.3.0|+## 1.4>### 1.4.0":                "v1.4.0",
		"+## v2.x series>### 2.0.0|## v1.x series (Otter)>### 1.3.0":         "v2.0.0",
		"+# 2.x>## 2.0>### 2.0.0|# 1.x>## 1.3>### 1.3.0":                     "v2.0.0",
		"# 1.x>+## 1.4>### 1.4.0|## 1.3>### 1.3.0":                           "v1.4.0",
		"+# Widget 1.4>## 1.4.0|# Widget 1.3>## 1.3.0|# Widget 1.2>## 1.2.0": "v1.4.0",
		"+2031\n====>## 1.4.0|2030\n====>## 1.3.0":                           "v1.4.0",
		"+## 2031>### 1.2.1|## 2030>### 1.3.0|## 2029>### 1.2.0":             "v1.2.1",
		"## 2031>### 1.3.0|+### 1.2.1|## 2030>### 1.2.5|### 1.2.0":           "v1.2.1",
		"+## March 2031>### 1.4.0|## January 2031>### 1.3.0":                 "v1.4.0",
		"+## 1.4>### 1.4.0|## 1.3>About this line.>### 1.3.1|### 1.3.0":      "v1.4.0",
		"## 2.x>+### 2.0.0|## 1.x>### 1.3.0":                                 "v2.0.0",
		"+## v0.24.0|## v1.3.0/v0.23.0|## v1.2.0/v0.22.0|## v0.20.0":         "v0.24.0",
		"## v1.3.0/v0.23.0|+## v0.22.1|## v1.2.0/v0.22.0|## v0.20.0":         "v0.22.1",
		"+## 0.24.0|## 1.3.0 (0.23.0)|## 1.2.0 (0.22.0)|## 0.20.0":           "v0.24.0",
		"+## 0.2.0|## 1.3.0/0.23.0/0.1.0|## 1.2.0/0.22.0|## 1.1.0/0.21.0":    "v0.2.0",
	} {
		if warning := place(t, file, version); warning != "" {
			t.Errorf("%s: warned %q", file, warning)
		}
	}
}

func TestUntaggedWorkTakesItsGroupAlong(t *testing.T) {
	old := "# Changes\n\n" + sections("## 1.3\n\n### 1.3.0|## 1.2\n\n### 1.2.0")
	versions := []string{"v1.3.1", "v1.4.0", "v2.0.0"}
	for _, suggested := range versions {
		for _, released := range versions {
			work := section(suggested, "- New.")
			work.Tag, work.Untagged, work.FirstCommit = "", true, "abc123"
			file, _ := updateWith(t, old, work, changelog.Options{})
			release := section(released, "- New.")
			release.FirstCommit = work.FirstCommit
			got, _ := updateWith(t, file, release, changelog.Options{})
			want, _ := updateWith(t, old, release, changelog.Options{})
			golden.Same(t, got, want)
		}
	}
}

func TestAContentsListThatIsNotUnderstoodStays(t *testing.T) {
	for _, rows := range []string{
		"- `1.3.x` Releases - [1.3.0](#130) | [1.3.1](#131)\n",
		"- `1.3.x` Releases - [1.3.1](#131)\n",
		"- 1.3\n  - [1.3.1](#131)\n  - [1.3.0](#130)\n",
		"| Release |\n|---|\n| [1.3.1](#131) |\n",
	} {
		got, warning := updateWith(t, rows+"\n"+sections("## 1.3.1|## 1.3.0"), section("v1.4.0", "- New."), changelog.Options{})
		if !strings.HasPrefix(got, rows+"\n## 1.4.0") || !strings.HasPrefix(warning, "unclear-changelog") {
			t.Errorf("warned %q, and gave:\n%s", warning, got)
		}
	}
}

func TestAnEmptyBulletIsNoUnderline(t *testing.T) {
	for _, file := range []string{"+**1.4.0**|**1.3.0**\n-|**1.2.0**\n- ", "+### 1.4.0|### 1.3.0>Needs Gears 2.0.0\n-"} {
		if warning := place(t, file, "v1.4.0"); warning != "" {
			t.Errorf("%s: warned %q", file, warning)
		}
	}
}

func TestUntaggedWorkKeepsTheFilesNameForUnreleased(t *testing.T) {
	const head, older = "## HEAD\n\n", "## 1.3.0\n\n- Old.\n"
	work := section("v1.4.0", "- New.")
	work.Tag, work.Untagged, work.Unreleased, work.FirstCommit = "", true, true, "abc123"
	file, _ := updateWith(t, head+older, work, changelog.Options{})
	if !strings.HasPrefix(file, head+"### Changes") {
		t.Errorf("gave:\n%s", file)
	}
	release := section("v1.4.0", "- New.")
	release.FirstCommit = work.FirstCommit
	golden.Same(t, updated(t, file, release, changelog.Options{}), head+sections("## 1.4.0")+"\n"+older)
}

func TestManyReleasesOpenEachGroupOnce(t *testing.T) {
	var all []changelog.Section
	for _, version := range strings.Fields("v1.0.0 v1.0.1 v1.2.0 v1.2.1 v1.2.2 v1.3.1 v1.4.0 v1.4.1 v2.0.0") {
		all = append(all, section(version, "- New."))
	}
	outcome, err := changelog.Read(sections("## 1.3\n\n### 1.3.0|## 1.1\n\n### 1.1.0")).Update(all, changelog.Options{})
	if err != nil || len(outcome.Warnings) > 0 {
		t.Fatal(err, outcome.Warnings)
	}
	want := "## 2.0>### 2.0.0|## 1.4>### 1.4.1|### 1.4.0|## 1.3>### 1.3.1|### 1.3.0|" +
		"## 1.2>### 1.2.2|### 1.2.1|### 1.2.0|## 1.1>### 1.1.0|## 1.0>### 1.0.1|### 1.0.0"
	golden.Same(t, generated.ReplaceAllString(outcome.Text, "\n\n- Old."), sections(strings.ReplaceAll(want, ">", "\n\n")))
}
