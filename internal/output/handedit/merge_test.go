package handedit_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/relnotes/relnotes/internal/dev/golden"
	"github.com/relnotes/relnotes/internal/output/handedit"
	"github.com/relnotes/relnotes/notes"
)

var headings = []string{"Feature", "Bug", "Other"}

// A story is a release and its stored text over several runs.
type story struct {
	*testing.T
	handedit.Old
	run handedit.Run
	// entry is a format for a note's text and number. The template writes lead first.
	entry, lead string
}

func newStory(t *testing.T, texts ...string) *story {
	s := &story{T: t, run: handedit.Run{Release: &notes.Release{}}, entry: "- %[1]s (#%[2]d, @ana)\n"}
	for _, text := range texts {
		s.add(text, "Bug")
	}
	return s
}

func (s *story) add(text, heading string) {
	r := s.run.Release
	number := len(r.Account.PullRequests) + 1
	r.Notes = append(r.Notes, notes.Note{Number: number, Text: text, Section: heading})
	r.Account.PullRequests = append(r.Account.PullRequests, notes.Disposition{Number: number, Title: text})
}

func (s *story) withdraw(number int, outcome notes.Outcome) {
	r := s.run.Release
	r.Notes = slices.DeleteFunc(r.Notes, func(n notes.Note) bool { return n.Number == number })
	r.Account.PullRequests[number-1].Outcome = outcome
}

func (s *story) render() string {
	text := s.lead + "## Changes\n\n"
	for _, heading := range headings {
		var list strings.Builder
		for _, note := range s.run.Release.Notes {
			if note.Section == heading {
				fmt.Fprintf(&list, s.entry, note.Text, note.Number)
			}
		}
		if list.Len() > 0 {
			text += "### " + heading + "\n\n" + list.String() + "\n"
		}
	}
	return text
}

func (s *story) edit(pairs ...string) { s.Text = strings.NewReplacer(pairs...).Replace(s.Text + "\n") }

// update also checks that a second run changes nothing.
func (s *story) update() handedit.Result {
	s.Helper()
	before := s.Text
	result, err := handedit.Merge(s.Old, s.render(), s.run)
	if err != nil {
		s.Fatal(err)
	}
	s.Old = handedit.Old{Text: result.Text, Memory: result.Memory}
	again, err := handedit.Merge(s.Old, s.render(), s.run)
	if err != nil || again.Text != s.Text || again.Memory != s.Memory || len(again.Warnings) > 0 {
		s.Fatalf("from\n%s\n\nthe first run gave\n%+v\n\nand the second\n%+v\n%v", before, result, again, err)
	}
	return result
}

func TestEditsStayWhileTheRestMovesOn(t *testing.T) {
	s := newStory(t, "Fixed a hole.", "Fixed thy leak.", "Fixed the clock.", "Fixed the lamp.")
	if result := s.update(); result.Words != "" || len(result.Notices) > 0 {
		t.Error("a new text counts as edited")
	}
	s.edit("- Fixed a hole. (#1, @ana)\n", "", "Fixed thy leak. (#2, @ana)", "No more leak.", "### Bug\n", "### Fixes\n\nRestart.\n")
	s.edit("\n", "\r\n")
	s.run.Release.Notes[2].Text = "Fixed the clock again."
	s.run.Release.Notes[3].Section = "Other"
	s.add("Fixed the door.", "Bug")
	s.add("Added paging.", "Feature")
	result := s.update()
	golden.Same(t, s.Text, "## Changes\n\n### Feature\n\n- Added paging. (#6, @ana)\n\n### Fixes\n\nRestart.\n\n- No more leak.\n"+
		"- Fixed the clock again. (#3, @ana)\n- Fixed the door. (#5, @ana)\n\n### Other\n\n- Fixed the lamp. (#4, @ana)")
	if len(result.Warnings) > 0 || !strings.Contains(result.Notices[0], "kept 4 edits") {
		t.Errorf("gave %+v", result)
	}
	s.run.Release.Notes[1].Text = "Fixed two leaks."
	if result = s.update(); len(result.Warnings) != 1 || result.Warnings[0].PullRequest != 2 || strings.Contains(s.Text, "two") {
		t.Errorf("gave %+v", result)
	}
}

func TestAWithdrawnChangeTakesItsRewordingAndNotice(t *testing.T) {
	for _, outcome := range []notes.Outcome{notes.Hidden, notes.Reverted} {
		s := newStory(t, "Fixed a hole.", "Fixed the leak.")
		s.run.Release.CVEs = []notes.CVE{{ID: "CVE-2031-1", LinkedPRs: []int{1}}}
		s.lead = "## Security\n\n### CVE-2031-1: A hole\n\nIt is deep.\n\n"
		s.update()
		s.edit("Fixed a hole. (#1, @ana)", "Secret one.", "It is deep.", "It is deep, a secret.\n\nAnother secret.")
		s.update()
		s.withdraw(1, outcome)
		s.lead, s.run.Release.CVEs = "", nil
		said := strings.Join(s.update().Notices, "\n")
		golden.Same(t, s.Text, strings.TrimSpace(s.render()))
		if !strings.Contains(said, "#1") || strings.Contains(said, "Secret one") != (outcome == notes.Reverted) {
			t.Errorf("%s: said %q", outcome, said)
		}
	}
}

func TestPartsOutlastARunWithoutTheirFlags(t *testing.T) {
	s := newStory(t, "Fixed a hole.")
	const themes = "## Themes\n\nSpeed.\n\n"
	parts := "## Downloads\n\nfilename | sha512 hash\n--- | ---\na | " + strings.Repeat("0a", 64) + "\n\n" + themes
	s.lead = parts
	s.run.Handwritten, s.run.NamesSections, s.run.NamesArtifacts = []string{themes}, true, true
	s.update()
	s.lead, s.run = "", handedit.Run{Release: s.run.Release}
	s.add("Fixed the door.", "Bug")
	golden.Same(t, s.update().Text, parts+strings.TrimSpace(s.render()))
	const issues = "## Known Issues\n\nIt hums.\n\n"
	s.lead, s.run.Handwritten, s.run.NamesSections = issues, []string{issues}, true
	if text := s.update().Text; !strings.Contains(text, themes) || !strings.Contains(text, issues) {
		t.Errorf("with another section, gave:\n%s", text)
	}
	s.run.Force = true
	golden.Same(t, s.update().Text, strings.TrimSpace(s.render()))
}

func TestOnlyMapsThatHadAnEffectAreRequired(t *testing.T) {
	for _, isMapped := range []bool{false, true} {
		s := newStory(t, "Fixed a hole.")
		s.run.NamesMaps = true
		s.run.Release.Notes[0].Mapped = isMapped
		s.update()
		s.run.NamesMaps = false
		if _, err := handedit.Merge(s.Old, s.render(), s.run); (err != nil) != isMapped {
			t.Errorf("mapped is %v, and got %v", isMapped, err)
		}
	}
}

func TestATextWithoutAMemoryKeepsItsEditsOnce(t *testing.T) {
	s := newStory(t, "Fixed thy hole.", "Fixed the leak.", "Fixed the door.")
	s.lead = "## Changelog since v2\n\n"
	s.Old = handedit.Old{Edited: true, Text: "## Changelog since v1\n\n## Changes\n\nRestart.\n\n### Bug\n\n" +
		"- Closed a hole. (#1, @ana)\n- Fixed the leak. (#2, @ana)\n"}
	golden.Same(t, s.update().Text, "## Changelog since v2\n\n## Changes\n\nRestart.\n\n### Bug\n\n"+
		"- Closed a hole. (#1, @ana)\n- Fixed the leak. (#2, @ana)\n- Fixed the door. (#3, @ana)")
}

func TestAMemoryIsSmall(t *testing.T) {
	s := newStory(t)
	for i := range 1500 {
		s.add(fmt.Sprintf("Fixed fault %d.", i), "Bug")
	}
	if size := len(s.update().Memory); size > 21_000 {
		t.Errorf("it has %d bytes", size)
	}
}

func TestAnyMixOfEditsAndUpdates(t *testing.T) {
	entries := []string{
		"- %[1]s (#%[2]d, @ana)\n", "* %[1]s ([#%[2]d](https://example.com/a/b/pull/%[2]d))\n",
		"- %[1]s (acme/engine#%[2]d)\n", "- %[1]s\n%.0[1]s",
	}
	for seed := range uint64(300) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			s := newStory(t)
			s.entry = entries[seed%uint64(len(entries))]
			mixEdits(s, rand.New(rand.NewPCG(seed, 0)))
		})
	}
}

func mixEdits(s *story, random *rand.Rand) {
	var written []string
	deleted := map[int]bool{}
	name := func(number int) string { return fmt.Sprintf("topic%dx", number) }
	for step := range 40 {
		all := s.run.Release.Notes
		lines := strings.Split(s.Text, "\n")
		index := random.IntN(max(len(all), 1))
		at := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, name(index+1)) })
		own := fmt.Sprintf("mine%dx", step)
		switch action := random.IntN(10); {
		case action < 2 || len(all) == 0:
			s.add("Fixed "+name(len(all)+1)+" today.", headings[random.IntN(len(headings))])
		case action == 2:
			all[index].Text += " More."
		case action == 3:
			all[index].Section = headings[random.IntN(len(headings))]
		case at < 0:
		case action == 4 && !strings.Contains(lines[at], "mine"):
			lines = slices.Delete(lines, at, at+1)
			deleted[index+1] = true
		case action == 5:
			lines[at] = strings.Replace(lines[at], "topic", own+" topic", 1)
			written = append(written, own)
		case action == 6:
			lines = slices.Insert(lines, at, "", "Says "+own+".", "")
			written = append(written, own)
		case action == 7:
			line := lines[at]
			lines = append(slices.Delete(lines, at, at+1), line)
		case action == 8:
			lines[at], _, _ = strings.Cut(lines[at], " (")
		}
		s.Text = strings.Join(lines, "\n")
		if random.IntN(3) > 0 {
			continue
		}
		before := s.Text
		s.update()
		want := map[string]int{}
		for _, word := range written {
			want[word] = 1
		}
		for _, note := range s.run.Release.Notes {
			if want[name(note.Number)] = 1; deleted[note.Number] {
				want[name(note.Number)] = 0
			}
		}
		for word, count := range want {
			if strings.Count(s.Text, word) != count {
				s.Fatalf("want %s %d times. From\n%s\n\ncame\n%s", word, count, before, s.Text)
			}
		}
	}
}
