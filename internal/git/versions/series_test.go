package versions

import "testing"

func TestNightliesAndTheLikeArePrereleases(t *testing.T) {
	for tag, want := range map[string]string{
		"nightly": "nightly", "nightly-20310102": "nightly", "nightly-2031.01.02": "nightly", "app-nightly-v1.2.0": "nightly",
		"v1.1.0-nightly.20310102": "nightly", "canary-abcdef1": "canary", "1.2.0-SNAPSHOT": "snapshot", "1.2.0.dev1": "dev",
		"snapshot-controller-v1.0.0": "", "volume-snapshot-v1.0.0": "", "dev-tools-42": "", "@acme/dev@1.0.0": "", "device-7": "",
	} {
		var scheme Scheme
		if got := scheme.Series(tag); got != want || scheme.IsPrerelease(tag) != (want != "") {
			t.Errorf("%s: series %q, pre-release %t; want %q", tag, got, scheme.IsPrerelease(tag), want)
		}
	}
}

func TestABuildNeverLiftsAPrereleaseAboveItsRelease(t *testing.T) {
	for _, tag := range []string{"v1.0.0-rc.1+jdk17", "v1.0.0-rc.1+acme2"} {
		candidate, _ := Parse(tag)
		release, _ := Parse("v1.0.0")
		if Compare(candidate, release) >= 0 {
			t.Errorf("%s is not below v1.0.0", tag)
		}
	}
}

func TestAVendorsCandidateComesAfterItsEarlierRevision(t *testing.T) {
	releases := Scheme{}.Releases(Named([]string{"v1.2.3-rc5+acme1", "v1.2.3+acme1", "v1.2.3-rc1+acme2", "v1.2.3+acme2"}))
	for tag, want := range map[string]string{"v1.2.3-rc1+acme2": "v1.2.3+acme1", "v1.2.3-rc2+acme2": "v1.2.3-rc1+acme2"} {
		v, _ := Parse(tag)
		if got := releases.Before(v)[0].Tag; got != want {
			t.Errorf("%s comes after %s, want %s", tag, got, want)
		}
	}
}
