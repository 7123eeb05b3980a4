package lines

import (
	"slices"

	"github.com/relnotes/relnotes/internal/git/refs"
	"github.com/relnotes/relnotes/notes"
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
	if guessed := m.standing(c, line, true); !standing.Has() && guessed != standing {
		standing = guessed
		standing.IsCertain = false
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
	standing := Standing{Line: line.Name, Status: Merged, Through: through.Number, ThroughCommit: through.Commit, IsCertain: true}
	if by := first.event.by; by.At != by.MergeCommit {
		standing.ThroughCommit = by.At
	}
	if first.IsTag {
		standing.Status = Released
		standing.Release = first.Ref
		standing.IsFromStart = first.Ref == firstFinal(line)
	}
	if !first.has {
		standing.Status = Reverted
	}
	return standing
}

func firstFinal(line refs.Line) string {
	if at := slices.IndexFunc(line.Releases, func(r refs.Release) bool { return !r.IsPrerelease }); at >= 0 {
		return line.Releases[at].Ref
	}
	return ""
}

// A Row is one change in some lines, the newest first.
type Row struct {
	ID
	Title string     `json:"title"`
	URL   string     `json:"url"`
	Lines []Standing `json:"lines"`
}

// Row takes lines with the oldest first, and adds the default branch.
func (m *Model) Row(c *Change, lines []refs.Line) Row {
	row := Row{ID: c.ID, Title: c.Original.Title, URL: c.Original.URL, Lines: []Standing{m.Where(c, m.refs.NextLine())}}
	for _, line := range slices.Backward(lines) {
		row.Lines = append(row.Lines, m.Where(c, line))
	}
	return row
}

// Backports has a row for each of the default branch's changes that the oldest line was cut before, with its holes.
// Unless all are wanted, those are the fixes. It also counts those that could be fixes, but have no kind.
func (m *Model) Backports(lines []refs.Line, wantsAll bool) (rows []Row, withoutKind int) {
	rows = []Row{}
	for _, c := range m.all() {
		original := c.Original
		isNew := m.pool.Holds(m.refs.Default.SHA, original.At) && !m.pool.Holds(lines[0].Branch.SHA, original.At)
		isListed := original.Number != 0 || len(original.Notes) > 0
		if !isNew || !isListed || original.IsFiltered {
			continue
		}
		if !wantsAll && !isFix(c) {
			if lacksKind(original) {
				withoutKind++
			}
			continue
		}
		row := m.Row(c, lines)
		for i, standing := range row.Lines {
			row.Lines[i].IsHole = !standing.Has() && slices.ContainsFunc(row.Lines[i+1:], Standing.Has)
		}
		if slices.ContainsFunc(row.Lines, Standing.Has) {
			rows = append(rows, row)
		}
	}
	slices.SortStableFunc(rows, func(a, b Row) int { return b.Number - a.Number })
	return rows, withoutKind
}

func lacksKind(l *Landing) bool {
	hasNone := func(note notes.Note) bool { return len(note.Kinds) == 0 }
	return (l.LacksNote && hasNone(l.Details)) || slices.ContainsFunc(l.Notes, hasNone)
}

func isFix(c *Change) bool {
	original := c.Original
	described := original.Notes
	if len(described) == 0 && len(c.undoes) == 0 { // a revert with no note takes back what nobody has had
		described = []notes.Note{original.Details}
	}
	isFixKind := func(kind string) bool {
		return slices.Contains([]string{"bug", "bugfix", "fix", "regression", "security"}, kind)
	}
	return len(original.CVEs) > 0 || slices.ContainsFunc(described, func(note notes.Note) bool { return slices.ContainsFunc(note.Kinds, isFixKind) })
}
