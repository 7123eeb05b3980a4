package changelog_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/relnotes/relnotes/internal/output/changelog"
)

// A style is how an invented project writes its file.
type style struct {
	// heading has VERSION where that goes.
	heading, bullet, introduction, footer, eol string
	oldestFirst                                bool
}

func oneOf(t *rapid.T, label string, options ...string) string {
	return rapid.SampledFrom(options).Draw(t, label)
}

func drawStyle(t *rapid.T) style {
	name := oneOf(t, "lead", "", "Version ", "Widget ", "Release notes for ", "🎉 ", "2030-06-01, ") +
		oneOf(t, "name", "VERSION", "vVERSION", "[VERSION]", "`VERSION`", "[vVERSION]("+repo+"/releases/tag/vVERSION)") +
		oneOf(t, "tail", "", " (2030-06-01)", " - June 1st, 2030", " / 1 Jun 2030", " (stable)")
	form := oneOf(t, "form", "# %s", "## %s", "### %s ###", "#### %s", "%s\n=====", "%s\n-----", "**%s**", "<a name=\"VERSION\"></a>\n## %s")
	return style{
		heading:      fmt.Sprintf(form, name),
		bullet:       oneOf(t, "bullet", "-", "*", "+"),
		introduction: oneOf(t, "introduction", "", "# Changelog\n\nAll of it.\n\n", "---\ntitle: News 9.9.9\n---\n\n"),
		footer:       oneOf(t, "footer", "", "---\n\nThe end.\n", "[docs]: https://example.com/9.9.9\n"),
		eol:          oneOf(t, "eol", "\n", "\r\n", "\r"),
		oldestFirst:  rapid.Bool().Draw(t, "oldest first"),
	}
}

func (s style) entry(version string) string {
	return s.bullet + " Work on " + strings.ReplaceAll(version, ".", "_") + "."
}

func (s style) file(t *rapid.T, versions []string) string {
	file := s.introduction
	for _, version := range versions {
		part := oneOf(t, "part", "", "##### Fixed\n\n", "##### Upgrading from 0.1.0\n\n", "```\n## 7.0.0\n```\n\n", "**Go 7.1 is needed**\n\n")
		file += strings.ReplaceAll(s.heading, "VERSION", version) + "\n\n" + part + s.entry(version) + "\n\n"
	}
	return strings.ReplaceAll(file+s.footer, "\n", s.eol)
}

func hasLinesInOrder(text, old, eol string) bool {
	lines := strings.Split(text, eol)
	for line := range strings.SplitSeq(old, eol) {
		at := slices.Index(lines, line)
		if at < 0 {
			return false
		}
		lines = lines[at+1:]
	}
	return true
}

func TestManyReleasesAtOnceGiveWhatOneAtATimeWould(t *testing.T) {
	all := []string{"0.2.0", "0.2.1", "1.0.0", "1.0.1", "1.1.0", "1.9.0", "1.9.1", "1.10.0", "2.0.0", "2.0.1", "2.1.0"}
	type start struct {
		text    string
		written []string
	}
	files := rapid.Custom(func(t *rapid.T) start {
		s := drawStyle(t)
		count := rapid.SampledFrom([]int{0, 2, 4}).Draw(t, "count") // one release does not show a style
		written := rapid.SliceOfNDistinct(rapid.SampledFrom(all), count, count, rapid.ID).Draw(t, "written")
		ordered := slices.DeleteFunc(slices.Clone(all), func(v string) bool { return !slices.Contains(written, v) })
		if !s.oldestFirst {
			slices.Reverse(ordered)
		}
		return start{s.file(t, ordered), written}
	})
	for seed := range 100 {
		file := files.Example(seed)
		old, written := file.text, file.written
		want := old
		var sections []changelog.Section
		for _, version := range all {
			has := changelog.Read(old).Has("v"+version, section("", "").Repository, "")
			if has != slices.Contains(written, version) {
				t.Fatalf("Has(%s) is %t of\n%s", version, has, old)
			}
			if !has {
				sections = append(sections, section("v"+version, "- Work."))
				want, _ = updateWith(t, want, sections[len(sections)-1], changelog.Options{})
			}
		}
		got, err := changelog.Read(old).Update(sections, changelog.Options{})
		if err != nil || got.Text != want {
			t.Fatalf("%v; got\n%s\nwant\n%s", err, got.Text, want)
		}
	}
}

func TestAnyStyleTakesARelease(t *testing.T) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "500", "rapid.nofailfile": "true"} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue {
			_ = f.Value.Set(value) // the values are valid
		}
	}
	all := []string{"2.0.0", "2.0.0-rc.10", "2.0.0-rc.2", "1.10.0", "1.9.1", "1.9.0", "1.0.0", "0.2.0"}
	rapid.Check(t, func(t *rapid.T) {
		s := drawStyle(t)
		chosen := rapid.SliceOfNDistinct(rapid.SampledFrom(all), 3, 6, rapid.ID).Draw(t, "versions")
		added := chosen[0]
		ordered := slices.DeleteFunc(slices.Clone(all), func(v string) bool { return !slices.Contains(chosen, v) })
		if s.oldestFirst {
			slices.Reverse(ordered)
		}
		old := s.file(t, slices.DeleteFunc(slices.Clone(ordered), func(v string) bool { return v == added }))
		fresh := section("v"+added, "-"+s.entry(added)[1:])
		got, warning := updateWith(t, old, fresh, changelog.Options{})
		if !hasLinesInOrder(got, old, s.eol) || warning != "" {
			t.Fatalf("warned %q, or lost a line of\n%s\nin\n%s", warning, old, got)
		}
		var places []int
		for _, version := range ordered {
			places = append(places, strings.Index(got, s.entry(version)))
		}
		if places[0] < 0 || !slices.IsSorted(places) || !strings.HasSuffix(got, strings.ReplaceAll(s.footer, "\n", s.eol)) {
			t.Fatalf("%s is out of place in\n%s", added, got)
		}
		dates := strings.NewReplacer("VERSION", added, "2030-06-01", "2031-03-02", "June 1st, 2030", "March 2nd, 2031",
			"1 Jun 2030", "2 Mar 2031", "\n", s.eol)
		if heading := dates.Replace(s.heading); !strings.Contains(got, heading) {
			t.Fatalf("no %q in\n%s", heading, got)
		}
		if again, _ := updateWith(t, got, fresh, changelog.Options{}); again != got {
			t.Fatalf("a second run made\n%s\nof\n%s", again, got)
		}
		forced, _ := updateWith(t, got, section("v"+chosen[1], "- Replaced."), changelog.Options{Discard: true})
		for _, version := range ordered {
			if strings.Contains(forced, s.entry(version)) == (version == chosen[1]) {
				t.Fatalf("replacing %s is wrong about %s in\n%s", chosen[1], version, forced)
			}
		}
	})
}

func BenchmarkUpdate(b *testing.B) {
	for _, releases := range []int{100, 1000, 10_000} {
		var file strings.Builder
		for i := releases; i > 0; i-- {
			fmt.Fprintf(&file, "## [1.%d.0](%s/compare/v1.%d.0...v1.%[1]d.0) (2030-06-01)\n\n### Fixes\n\n", i, repo, i-1)
			file.WriteString(strings.Repeat("- Fixed a thing that went wrong now and then. (#1, @ana)\n", 10) + "\n")
		}
		b.Run(fmt.Sprint(releases), func(b *testing.B) {
			b.SetBytes(int64(file.Len()))
			for b.Loop() {
				updateWith(b, file.String(), section("v2.0.0", "- New."), changelog.Options{})
			}
		})
	}
}
