package handedit_test

import (
	"testing"

	"github.com/relnotes/relnotes/internal/dev/golden"
	"github.com/relnotes/relnotes/internal/output/handedit"
)

func TestATextWithoutAMemoryTakesThePlainLayout(t *testing.T) {
	s := newStory(t, "Fixed thy hole.", "Fixed the leak.")
	old := handedit.Old{Edited: true, Text: "## Changelog since v1\n\n## Changes by Kind\n\n### Bug\n\nRestart.\n\n" +
		"- Closed a hole. (#1, @ana)\n\n## Dependencies\n\n### Added\n_Nothing has changed._\n"}
	result, err := handedit.Merge(old, "## Bug\n\n- Fixed thy hole. (#1, @ana)\n- Fixed the leak. (#2, @ana)\n", s.run)
	if err != nil {
		t.Fatal(err)
	}
	golden.Same(t, result.Text, "## Bug\n\nRestart.\n\n- Closed a hole. (#1, @ana)\n- Fixed the leak. (#2, @ana)")
}
