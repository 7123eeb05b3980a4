package changelog

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/markdown/outline"
	"github.com/relnotes/relnotes/internal/output/handedit"
	"github.com/relnotes/relnotes/internal/warning"
)

func (s oldSection) stored() handedit.Old {
	return handedit.Old{Text: s.body, Memory: s.memory, Edited: s.bodyEdited}
}

// mergeEdits gives the fresh body with people's edits, and what stands between keep lines. The first of the old
// sections is the release r. If several were edited, the words from all but one go between keep lines.
func (u *update) mergeEdits(r release, olds []oldSection, fresh string) (handedit.Result, []kept, error) {
	run := u.Run
	run.Force = u.Discard
	var merged handedit.Result
	var passages []kept
	for i, old := range olds {
		result, err := handedit.Merge(old.stored(), fresh, run)
		if err != nil {
			return merged, nil, err
		}
		if u.Discard {
			u.countDiscarded(r, old, fresh)
		}
		passages = append(passages, filter(old.kept, func(p kept) bool { return i == 0 || strings.TrimSpace(p.text) != "" })...)
		switch {
		case len(merged.Notices) == 0:
			merged = result
		case result.Words != "":
			passages = append(passages, kept{text: u.withLineEnds("\n" + result.Words + "\n")})
		}
	}
	u.outcome.warn(merged.Warnings...)
	for _, notice := range merged.Notices {
		u.outcome.Notices = append(u.outcome.Notices, u.name.key+": "+notice)
	}
	return merged, passages, nil
}

func (u *update) countDiscarded(r release, old oldSection, fresh string) {
	stored := old.stored()
	if u.otherRepository(r, old.body) != "" {
		stored = handedit.Old{Text: old.body, Edited: true}
	}
	run := u.Run
	run.NamesMaps = true
	if unforced, err := handedit.Merge(stored, fresh, run); err == nil { // a damaged marker tells nothing
		u.outcome.Discarded.add(unforced.Words, fresh)
	}
}

func hasEntries(body string) bool {
	blocks, _ := outline.Read(body)
	return slices.ContainsFunc(blocks, isEntry)
}

func isEntry(b outline.Block) bool { return b.Kind == outline.List && !noEntry.MatchString(b.Line) }

// leaveAlone says that a section is a person's, and what it may lack.
func (u *update) leaveAlone(old oldSection) {
	const shown = 50
	message := fmt.Sprintf("the section for %s was not written by relnotes, so it is left as it is", u.name.key)
	uncited := handedit.Uncited(old.body, u.Run.Release)
	if len(uncited) == 0 {
		u.outcome.Notices = append(u.outcome.Notices, message+"; --force replaces it")
		return
	}
	if len(uncited) > shown {
		uncited = append(uncited[:shown], fmt.Sprintf("and %d more", len(uncited)-shown))
	}
	u.warn(warning.Uncited, "%s; it does not cite %s", message, strings.Join(uncited, ", "))
}
