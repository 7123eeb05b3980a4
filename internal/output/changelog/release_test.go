package changelog_test

import (
	"strings"
	"testing"
)

func TestASectionIsFoundByTheKeyThatAnEarlierRelnotesGaveIt(t *testing.T) {
	for name, keys := range map[string]struct{ now, earlier string }{
		"1.2.0rc1":              {"1.2.0rc1", "120rc1"},
		"gears-0.7-fork-v1.0.0": {"gears-0.7-fork-1.0.0", "gears-0.7-fork-v1.0.0"},
		"v1.2.3.4.5":            {"1.2.3.4.5", "1.2.3.4.5"},
	} {
		const body = "- One.\n\n# Upgrading\n\nText."
		file, _ := update(t, "", section(name, body))
		before, after, found := strings.Cut(file, "release="+keys.now+" ")
		earlier, _ := update(t, before+"release="+keys.earlier+" "+after, section(name, "- Two."))
		got, warning := update(t, earlier, section(name, body))
		if !found || got != file || warning != "" {
			t.Errorf("%s: warned %q, and wrote:\n%s", name, warning, got)
		}
	}
}
