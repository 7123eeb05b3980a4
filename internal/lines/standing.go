package lines

import (
	"slices"

	"github.com/relnotes/relnotes/internal/git/refs"
)

// A Status is one of the constants below.
type Status string

// How a line stands to a change.
const (
	Released Status = "released"
	Merged   Status = "merged" // on its branch only
	Proposed Status = "proposed"
	Reverted Status = "reverted"
	Missing  Status = "missing"
)

// A Standing is where a change is in one line.
type Standing struct {
	Line    string `json:"line"`
	Status  Status `json:"status"`
	Release string `json:"release,omitempty"`
	// Through brought, proposes or reverted it. ThroughCommit did so if no merge of that did, as by a cherry-pick.
	Through       int    `json:"through,omitempty"`
	ThroughCommit string `json:"through_commit,omitempty"`
	IsCertain     bool   `json:"certain"`
	// PerhapsRevertedBy has a doubtful or partial claim.
	PerhapsRevertedBy string `json:"perhaps_reverted_by,omitempty"`
	// IsPartial is set if only some of its commits were picked.
	IsPartial bool `json:"partial,omitempty"`
	// IsHole is set by Backports, on a line that lacks what an older one has.
	IsHole bool `json:"hole,omitempty"`
	// IsFromStart is true if the line's first final release had it.
	IsFromStart bool `json:"-"`
}

// Has is true if the line has the change now.
func (s Standing) Has() bool { return s.Status == Released || s.Status == Merged }

// ThroughID is zero if the change is missing.
func (s Standing) ThroughID() ID {
	if s.ThroughCommit != "" {
		return ID{Commit: s.ThroughCommit}
	}
	return ID{Number: s.Through}
}

// A state is what a tip makes of a change. Its event is the one that decides, and is nil if the tip never had it.
type state struct {
	has   bool
	event *event
}

func (m *Model) stateAt(c *Change, tip string, withGuesses bool) state {
	var held []event
	for _, e := range c.events {
		if (withGuesses || !e.isGuess) && m.pool.Holds(tip, e.by.At) {
			held = append(held, e)
		}
	}
	var found state
	for i, e := range held {
		undoer := slices.IndexFunc(held, func(later event) bool { return later.undoes && m.follows(later, e) })
		switch {
		case e.undoes && c.predates && found.event == nil:
			found.event = &held[i]
		case e.undoes:
		case undoer >= 0 && !found.has:
			found.event = &held[undoer]
		case undoer < 0 && (!found.has || m.follows(*found.event, e)):
			found = state{true, &held[i]}
		}
	}
	if c.predates && found.event == nil {
		return state{true, &event{by: c.Original}}
	}
	return found
}

// has also counts a likely backport.
func (m *Model) has(c *Change, tip string) bool { return m.stateAt(c, tip, true).has }

// Holds is true if a commit is the tip or its ancestor.
func (m *Model) Holds(tip, commit string) bool { return m.pool.Holds(tip, commit) }

// Where prefers what is certain to a likely backport.
func (m *Model) Where(c *Change, line refs.Line) Standing {
	standing := m.standing(c, line, false)
	if !standing.Has() {
		if guessed := m.standing(c, line, true); guessed != standing {
			standing = guessed
			standing.IsCertain = false
		}
	}
	for _, proposal := range c.proposals {
		if !standing.Has() && proposal.by.Branch == line.Branch.Ref {
			return Standing{Line: line.Name, Status: Proposed, Through: proposal.by.Number, IsCertain: !proposal.isGuess}
		}
	}
	for _, doubt := range c.doubts {
		if standing.Has() && m.pool.Holds(line.Tips()[0].SHA, doubt.by.At) {
			standing.PerhapsRevertedBy = idOf(doubt.by).String()
			standing.IsCertain = false
		}
	}
	return standing
}

// standing goes by the line's last run of tips that agree.
func (m *Model) standing(c *Change, line refs.Line, withGuesses bool) Standing {
	type stop struct {
		refs.Release
		state
	}
	var run []stop
	for _, tip := range append(slices.Clip(line.Releases), refs.Release{End: line.Branch.End}) {
		now := m.stateAt(c, tip.SHA, withGuesses)
		if now.event == nil || tip.SHA == "" {
			continue
		}
		if len(run) > 0 && run[0].has != now.has {
			run = nil
		}
		run = append(run, stop{tip, now})
	}
	if len(run) == 0 {
		return Standing{Line: line.Name, Status: Missing, IsCertain: true}
	}
	first := run[max(0, slices.IndexFunc(run, func(s stop) bool { return s.IsTag && !s.IsPrerelease }))]
	through := idOf(first.event.by)
	standing := Standing{Line: line.Name, Status: Merged, Through: through.Number, ThroughCommit: through.Commit}
	standing.IsPartial = first.has && first.event.by.IsPartial
	standing.IsCertain = !standing.IsPartial
	if by := first.event.by; by.At != by.MergeCommit {
		standing.ThroughCommit = by.At
	}
	if first.IsTag {
		standing.Status = Released
		standing.Release = first.Ref
		standing.IsFromStart = first.Ref == line.Start().Ref
	}
	if !first.has {
		standing.Status = Reverted
	}
	return standing
}

// A Row is one change in some lines, the newest first.
type Row struct {
	ID
	Title string     `json:"title"`
	URL   string     `json:"url"`
	Lines []Standing `json:"lines"`
	// Elsewhere are the pull requests that it is known by, and that were merged into the branch of no line.
	Elsewhere []Stray `json:"elsewhere,omitempty"`
}

// A Stray is a pull request on another branch.
type Stray struct {
	Number int    `json:"number"`
	Branch string `json:"branch"`
}

// Row takes lines with the oldest first, and adds the default branch.
func (m *Model) Row(c *Change, lines []refs.Line) Row {
	row := Row{ID: c.ID, Title: c.Original.Title, URL: c.Original.URL, Lines: []Standing{m.Where(c, m.refs.NextLine())}}
	for _, line := range slices.Backward(lines) {
		row.Lines = append(row.Lines, m.Where(c, line))
	}
	for _, stray := range c.strays {
		if branch := stray.by.Branch; branch != m.refs.Default.Ref && !refs.IsReleaseBranch(branch) {
			row.Elsewhere = append(row.Elsewhere, Stray{stray.by.Number, branch})
		}
	}
	return row
}
