package handedit_test

import (
	"strings"
	"testing"

	"github.com/relnotes/relnotes/internal/dev/golden"
	"github.com/relnotes/relnotes/notes"
)

func TestSeveralNotesOfOneChangeAreToldApart(t *testing.T) {
	s := newStory(t, "Fixed a hole.")
	release := s.run.Release
	release.Notes = append(release.Notes, notes.Note{Number: 1, Text: "Fixed a leak.", Section: "Bug"})
	s.update()
	s.edit("- Fixed a hole. (#1, @ana)\n", "")
	s.update()
	s.entry = "- %[1]s (#%[2]d, @ana) [SIG Node]\n"
	golden.Same(t, s.update().Text, "## Changes\n\n### Bug\n\n- Fixed a leak. (#1, @ana) [SIG Node]")

	release.Notes[0].Text = "Fixed two holes."
	release.Notes = append([]notes.Note{{Number: 1, Text: "Added paging.", Section: "Bug"}}, release.Notes...)
	if result := s.update(); len(result.Warnings) != 1 || !strings.Contains(s.Text, "Added paging.") {
		t.Errorf("gave %+v", result)
	}
}
