package changelog_test

import (
	"testing"

	"github.com/relnotes/relnotes/internal/output/changelog"
)

func TestTheFirstHeadingMustNameTheRelease(t *testing.T) {
	for heading, isName := range map[string]bool{
		"Changes by Kind": false, "Action Required": false, "Release Aspen": true, "[Unreleased]": true, "2031-03-02": true,
	} {
		s := section(heading, "- Fixed a hole.")
		s.Run.Release.Name = "aspen"
		if _, err := changelog.Read("").Update([]changelog.Section{s}, changelog.Options{}); (err == nil) != isName {
			t.Errorf("%q gave %v", heading, err)
		}
	}
}
