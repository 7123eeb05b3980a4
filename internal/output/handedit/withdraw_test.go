package handedit_test

import (
	"strings"
	"testing"

	"github.com/relnotes/relnotes/internal/dev/golden"
	"github.com/relnotes/relnotes/notes"
)

func TestAHiddenEntryGoesWhereverItWasPut(t *testing.T) {
	const hole, leak = "- Fixed a hole. (#1, @ana)\n", "- Fixed the leak. (#2, @ana)\n"
	for name, edited := range map[string]string{
		"copied":            hole + leak + hole,
		"without a bullet":  hole[2:] + "\n" + leak,
		"nested":            leak + "  " + hole,
		"commented out":     leak + "<!-- Fixed a hole. (#1, @ana) -->\n",
		"joined, as first":  "- Fixed a hole and the leak. (#1, #2)\n",
		"joined, as second": "- Fixed the leak and a hole. (#2, #1)\n",
	} {
		t.Run(name, func(t *testing.T) {
			for _, runsBetween := range []bool{false, true} {
				s := newStory(t, "Fixed a hole.", "Fixed the leak.")
				s.update()
				s.edit(hole+leak, edited)
				if runsBetween {
					s.update()
				}
				s.withdraw(1, notes.Hidden)
				said := strings.Join(s.update().Notices, "\n")
				golden.Same(t, s.Text, strings.TrimSpace(s.render()))
				if !strings.Contains(said, "#1") || strings.Contains(said, "hole") {
					t.Errorf("said %q", said)
				}
			}
		})
	}
}

func TestProseAndLaterWordsAboutAWithdrawnChangeStay(t *testing.T) {
	s := newStory(t, "Fixed the leak.", "Fixed a hole.")
	s.update()
	s.edit("## Changes\n", "## Changes\n\nThe fix (#2) needs a restart.\n", "- Fixed a hole. (#2, @ana)\n", "")
	s.withdraw(2, notes.Reverted)
	if result := s.update(); len(result.Warnings) != 1 || !strings.Contains(s.Text, "restart") {
		t.Errorf("gave %+v", result)
	}
	s.edit("(#1, @ana)\n", "(#1, @ana)\n- Took back a fix. (#2)\n")
	if result := s.update(); len(result.Warnings) > 0 || !strings.Contains(s.Text, "Took back") {
		t.Errorf("gave %+v", result)
	}
}

func TestARewordedDependencyThatMovesOnIsAWarning(t *testing.T) {
	s := newStory(t, "Fixed a hole.")
	s.lead = "## Dependencies\n\n- example.com/a: v1.0.0 → v1.1.0\n\n"
	s.update()
	s.edit("v1.1.0", "v1.1.0, for speed")
	s.lead = strings.Replace(s.lead, "v1.1.0", "v1.2.0", 1)
	if result := s.update(); len(result.Warnings) != 1 || !strings.Contains(result.Warnings[0].Message, "v1.2.0") {
		t.Errorf("gave %+v", result)
	}
}

func TestANoticeWithoutAMemoryTakesItsHeadingAlong(t *testing.T) {
	s := newStory(t, "Fixed a hole.", "Fixed the leak.")
	s.Text, s.Edited = "## Security\n\n### CVE-2031-1: A hole\n\nIt is deep.\n\n"+s.render(), true
	s.withdraw(1, notes.Hidden)
	golden.Same(t, s.update().Text, strings.TrimSpace(s.render()))
}
