package versions

import (
	"cmp"
	"slices"
	"strings"
	"testing"
	"time"
)

func mustParse(t *testing.T, tag string) Version {
	t.Helper()
	v, ok := Parse(tag)
	if !ok {
		t.Fatalf("%s is no version", tag)
	}
	return v
}

func TestTheVersionIsTheEndOfTheTag(t *testing.T) {
	// "|" follows the prefix.
	for _, marked := range strings.Fields(`|v1.2 |V1.2.3 |01.02.03.04 api/|v1.2.3 go|1.21rc1 r|5.1.0 release.|1.2 s3-|v1.0.0
		@acme/ui2@|1.2.3 lib/gears-0.7.1-fork/|v0.1.0 gears-0.7.1-fork-|v0.1.0 gears_2.13-|1.0.0 v2/|v2.0.0 |1.0.20310901120000
		|v1.0.0-0.3.7 |v1.0.0-go1.21 |v1.0.0+chart-0.1.0 |3.1.0-0.1.pre widget-|4.1.7.Final widget-|9.4.5.v20310901`) {
		prefix, rest, _ := strings.Cut(marked, "|")
		if got := mustParse(t, prefix+rest).Prefix; got != prefix {
			t.Errorf("%s has the prefix %q", marked, got)
		}
	}
	for _, tag := range strings.Fields(`v1 nightly build-42 1.2.x 1.2.3.4.5 1.1.1a 1.2. 1.2.3- 1.2.3+ v1.2.3/docs v1.0.1~1
		2.5gb 1.99999999999999999999`) {
		if v, ok := Parse(tag); ok {
			t.Errorf("%s is read as %+v", tag, v)
		}
	}
}

func TestOrder(t *testing.T) {
	// Each list rises. "=" joins equal versions, and "?" marks a pre-release.
	for _, list := range []string{
		"z/v1.9.0 ?v1.10.0-rc.2 ?v1.10.0-rc.10 1.10.0=v1.10=1.010.0.0 1.10.0.1 1.10.1 2031.09.0 2031.10.0",
		"?1.0.0-1 ?1.0.0-alpha ?1.0.0-alpha.1 ?1.0.0-alpha.beta ?1.0.0-beta.2 ?1.0.0-beta.11 ?1.0.0-next.1 ?1.0.0-rc9 ?1.0.0-rc10 1.0.0",
		"?1.2.dev9 ?1.2a1.dev1 ?1.2a1=1.2.0-alpha.1 ?1.2b2 ?1.2rc1=1.2c1 1.2 ?1.2.post1.dev1 1.2.post1 1.2.post10 ?1.2.1.dev0",
		"?5.0.0.Alpha2 ?5.0.0.Beta1 ?5.0.0-M2=5.0.0.M2 ?5.0.0-M10 ?5.0.0.CR1=5.0.0-RC1 5.0.0.Final=5.0.0.RELEASE=5.0.0-stable 5.0.0.SP1",
		"?v1.2.3-rc1+acme1 ?v1.2.3-rc1+acme2 v1.2.3+acme1 v1.2.3+acme2 v1.2.3+acme10 v1.2.4+acme1",
		"?1.0.0-rc.1+build.5 ?1.0.0-rc.2+abcdef7 1.0.0 1.0.0+9 1.0.0+10",
		"?2.4.6-release-candidate 2.4.6 2.4.6-p1=2.4.6p1 2.4.6-p10",
	} {
		var parsed []Version
		var ranks []int
		for rank, equals := range strings.Fields(list) {
			equals, isPrerelease := strings.CutPrefix(equals, "?")
			for tag := range strings.SplitSeq(equals, "=") {
				parsed = append(parsed, mustParse(t, tag))
				ranks = append(ranks, rank)
				if mustParse(t, tag).IsPrerelease() != isPrerelease {
					t.Errorf("%s: want pre-release %t", tag, isPrerelease)
				}
			}
		}
		for i, a := range parsed {
			for j, b := range parsed {
				if got := Compare(a, b); got != cmp.Compare(ranks[i], ranks[j]) {
					t.Errorf("%s against %s gives %d", a.Tag, b.Tag, got)
				}
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("api/v1.02.3-rc.1+acme2", "1.2.0.post1")
	f.Fuzz(func(t *testing.T, tag, other string) {
		Stem(tag)
		a, ok := Parse(tag)
		b, _ := Parse(other)
		if !ok {
			return
		}
		if Compare(a, b) != -Compare(b, a) || Compare(a, a) != 0 {
			t.Errorf("%q and %q have no order", tag, other)
		}
		a.NextByDate(time.Date(2031, 9, 1, 0, 0, 0, 0, time.UTC), time.Date(2031, 10, 2, 0, 0, 0, 0, time.UTC))
		for _, next := range []string{a.NextPatch(), a.NextMinor(), a.NextMajor()} {
			if v, ok := parseAfter(a.Prefix, next); ok && Compare(v, a) <= 0 {
				t.Errorf("%q is followed by %q", tag, next)
			}
		}
	})
}

func TestASetHasEachReleaseOnce(t *testing.T) {
	tags := Named(strings.Fields("v2 v2.3 v2.3.1 v2.4 v2.4.0 2.4.0 v2.4-rc1 v2.5 v2.5.0-rc1 api/v3.0.0 nightly"))
	tags = append(tags, Tag{Name: "v1.7", Commit: "c"}, Tag{Name: "v1.7.2", Commit: "c"})
	set := Scheme{}.Releases(tags)
	var got []string
	for _, r := range set {
		got = append(got, r.Tag)
	}
	if want := strings.Fields("v2.5 v2.5.0-rc1 v2.4.0 v2.4-rc1 v2.3.1 v2.3 v1.7.2"); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestWhatIsPublishedAsLatestOrPrerelease(t *testing.T) {
	tags := strings.Fields("v2.4 v2.4.0 v2.5.0rc1 api/v3.0.0 build-9 build-10 build-11-rc1 7.1.1-15-ee")
	for _, c := range []struct{ pattern, tag, want string }{
		{"", "v2.4.0", "latest"}, {"", "v2.4.0+acme1", "latest"}, {"", "v2.3.9", ""}, {"", "v2.4", ""},
		{"", "api/v3.0.0", "latest"},
		{"", "v2.5.0rc1", "pre-release"}, {"", "7.1.1-15-ee", "pre-release"}, {"", "build-10", ""},
		{"^build-", "build-10", "latest"}, {"^build-", "build-9", ""}, {"^build-", "build-11-rc1", "pre-release"},
		{"-ee$", "7.1.1-15-ee", "latest"}, {"^v", "v2.6.0a1", "pre-release"},
	} {
		scheme, err := NewScheme("", c.pattern)
		if err != nil {
			t.Fatal(err)
		}
		if scheme.IsHighest(c.tag, tags) != (c.want == "latest") || scheme.IsPrerelease(c.tag) != (c.want == "pre-release") {
			t.Errorf("%s with the pattern %q: want %q", c.tag, c.pattern, c.want)
		}
	}
}

func TestLineOf(t *testing.T) {
	for branch, want := range map[string]bool{
		"release-1.2": true, "release/v1.2": true, "1.2.x": true, "v1.02-branch": true, "release-1.3": false, "fix-1.2": false,
	} {
		line, ok := LineOf(branch)
		if got := ok && line == mustParse(t, "v1.2.9").Line(); got != want {
			t.Errorf("%s holds v1.2.9: got %t", branch, got)
		}
	}
}
