package adopt

import (
	"slices"
	"testing"
)

func TestEntriesAreFoundUnderAnyTitleOfARelease(t *testing.T) {
	const text = "# Changes\n\n**1.1.0**\n\n- New (#3)\n\n**1.1.0-rc.1**\n\n- Early (#2)\n\n" +
		"## 1.0.0\n\n### Upgrading from 0.9.0\n\n- First (#1)\n\n### Contributors\n\n- Ana (#9)\n"
	found := entriesByTag(text, Evidence{Tags: []string{"v0.9.0", "v1.0.0", "v1.1.0"}}.releases(""))
	for tag, want := range map[string][]string{"v0.9.0": nil, "v1.0.0": {"1"}, "v1.1.0": {"3", "2"}} {
		var got []string
		for _, e := range found[tag] {
			got = append(got, e.references[0].Number)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s cites %v, want %v", tag, got, want)
		}
	}
}
