package versions

import "testing"

func TestParseKeepsTheStyleOfATag(t *testing.T) {
	for tag, want := range map[string]string{
		"v1.2.3": "v1.2.4", "10.2.3-rc.1": "10.2.4", "api/v1.2.3+build": "api/v1.2.4",
		"v1.2": "", "nightly": "", "1.2.3.4": "", "v01.2.3": "",
	} {
		got := ""
		if v, ok := Parse(tag); ok {
			got = v.With(v.Major, v.Minor, v.Patch+1)
		}
		if got != want {
			t.Errorf("after %s comes %q, want %q", tag, got, want)
		}
	}
}

func TestOrder(t *testing.T) {
	tags := []string{"z/v1.9.0", "v1.10.0-rc.2", "v1.10.0-rc.10", "1.10.0"}
	for i, tag := range tags[1:] {
		before, _ := Parse(tags[i])
		after, _ := Parse(tag)
		if Compare(before, after) >= 0 || after.IsPrerelease() != (tag != "1.10.0") {
			t.Errorf("%+v, then %+v", before, after)
		}
	}
}

func TestLineOf(t *testing.T) {
	patch, _ := Parse("v1.2.9")
	for branch, want := range map[string]bool{
		"release-1.2": true, "release/v1.2": true, "1.2.x": true, "release-1.3": false, "fix-1.2": false,
	} {
		line, ok := LineOf(branch)
		if got := ok && CompareLines(line, patch) == 0; got != want {
			t.Errorf("%s holds v1.2.9: got %t", branch, got)
		}
	}
}
