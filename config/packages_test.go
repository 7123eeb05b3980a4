package config

import (
	"strings"
	"testing"
)

const withPackages = `preset: conventional
tag-prefix: core-
changelog: {template: keep-a-changelog}
packages:
  - {name: core}
  - {name: plain, tag-prefix: ""}
  - {name: gear, tag-prefix: gear-, fold-updates: false, changelog: {file: gear/NEWS.md}}
  - {name: gear-box, tag-prefix: gear-box-v, preset: github}
  - {name: builds, tag-prefix: build-, tag-pattern: '^build-\d+$'}
`

func choose(t *testing.T, ch Choice) *Config {
	t.Helper()
	c, err := ch.Combine(File{Name: "c.yaml", Text: withPackages}, func() File { return File{} })
	must(t, err)
	return c
}

func TestWhatChoosesAPackage(t *testing.T) {
	for _, test := range []struct {
		choice Choice
		want   string
	}{
		{Choice{}, ""},
		{Choice{To: "release-1.2", OrMain: true}, "core"},
		{Choice{To: "v1.0.0"}, "plain"},
		{Choice{To: "refs/tags/gear-v1.0.0-rc.1"}, "gear"},
		{Choice{To: "gear-box-v1.0.0", Tags: []string{"gear-1.0.0"}}, "gear-box"},
		{Choice{To: "build-7"}, "builds"},
		{Choice{To: "other-1.0.0", OrMain: true}, ""},
		{Choice{To: "main", Tags: []string{"", "gear-1.0.0"}}, "gear"},
		{Choice{TagPrefix: "gear-", OrMain: true}, "gear"},
	} {
		if got := choose(t, test.choice).Package; got != test.want {
			t.Errorf("%+v: got %q, want %q", test.choice, got, test.want)
		}
	}
}

func TestAPackageOverridesOnlyTheKeysThatItHas(t *testing.T) {
	gear := choose(t, Choice{Package: "gear"})
	if gear.FoldUpdates || gear.Changelog != (Changelog{File: "gear/NEWS.md", Template: "keep-a-changelog"}) {
		t.Errorf("got %+v", gear)
	}
	if box := choose(t, Choice{Package: "gear-box"}); box.Preset != "github" || !box.ReleaseYML {
		t.Errorf("got %+v", box)
	}
}

func TestFaultsOfPackages(t *testing.T) {
	for text, want := range map[string]string{
		"packages: [{path: a}]":                "a package needs a name",
		"packages: [gear]":                     "must be keys and values",
		"packages:\n- {name: a}\n- {name: a}":  "c.yaml:3: the package a is given twice",
		"packages: [{name: a, repo: b/c}]":     "belongs at the top level",
		"packages: [{name: a, path: '[a'}]":    "not a valid glob",
		"packages: [{name: a, tag-prefx: a-}]": `did you mean "tag-prefix"?`,
	} {
		if _, err := load(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
