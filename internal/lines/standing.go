// Package lines shows the ledger line by line: where each change is, and which fixes a release branch lacks.
// It decides nothing about reverts or backports itself.
package lines

import (
	"slices"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/refs"
	"github.com/relnotes/relnotes/internal/input/description"
	"github.com/relnotes/relnotes/internal/ledger"
	"github.com/relnotes/relnotes/notes"
)

// A View asks one history.
type View struct {
	history *notes.History
	ledger  *ledger.Ledger
	refs    snapshot.Refs
	// unplaced has, for each change, the pull requests that it is known by and that the history's commits lack.
	unplaced map[*ledger.Item][]*ledger.Item
}

// New makes a view.
func New(h *notes.History, all snapshot.Refs) *View {
	v := &View{history: h, ledger: ledger.HeldBy(h), refs: all, unplaced: map[*ledger.Item][]*ledger.Item{}}
	for _, item := range v.ledger.Items() {
		if item.IsPullRequest() && len(item.Occurrences) == 0 {
			for _, change := range v.ledger.LikelyChanges(item) {
				v.unplaced[change] = append(v.unplaced[change], item)
			}
		}
	}
	return v
}

// Ledger is the one that the view shows.
func (v *View) Ledger() *ledger.Ledger { return v.ledger }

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

// A Row is one change in some lines, the newest first.
type Row struct {
	ledger.ID
	Title string     `json:"title"`
	URL   string     `json:"url"`
	Lines []Standing `json:"lines"`
	// Elsewhere are the pull requests that it is known by, and that were merged into the branch of no line.
	Elsewhere []Stray `json:"elsewhere,omitempty"`
}

// ThroughID names what brought, proposes or reverted the row's change in a line.
func (r Row) ThroughID(s Standing) ledger.ID {
	if s.ThroughCommit != "" {
		return ledger.ID{Repo: r.Repo, Commit: s.ThroughCommit}
	}
	return ledger.ID{Repo: r.Repo, Number: s.Through}
}

// A Stray is a pull request on another branch.
type Stray struct {
	Number int    `json:"number"`
	Branch string `json:"branch"`
}

// Row shows a change in the default branch and in some lines, which have the oldest first.
func (v *View) Row(change *ledger.Item, lines []refs.Line) Row {
	row := Row{ID: change.ID, Title: description.Clean(change.Pull.Title), URL: change.Pull.URL}
	row.Lines = []Standing{v.standing(change, refs.NextLine(v.refs))}
	for _, line := range slices.Backward(lines) {
		row.Lines = append(row.Lines, v.standing(change, line))
	}
	for _, item := range v.unplaced[change] {
		if branch := item.Pull.BaseBranch; item.IsMerged() && branch != v.refs.Default.Ref && !refs.IsReleaseBranch(branch) {
			row.Elsewhere = append(row.Elsewhere, Stray{item.Number, branch})
		}
	}
	return row
}

// A stop is a release of a line, or its branch, with the state of a change there.
type stop struct {
	refs.Release
	ledger.State
}

// standing goes by the line's branch or, if that never had the change, by its newest release.
func (v *View) standing(change *ledger.Item, line refs.Line) Standing {
	var stops []stop
	for _, tip := range append(slices.Clip(line.Releases), refs.Release{End: line.Branch.End}) {
		state := v.ledger.State(change, v.ledger.Ref(tip.SHA))
		if tip.IsTag || (tip.SHA != "" && state.Event != nil) {
			stops = append(stops, stop{tip, state})
		}
	}
	standing := Standing{Line: line.Name, Status: Missing, IsCertain: true}
	if len(stops) > 0 && stops[len(stops)-1].Event != nil {
		standing = v.describe(line, stops)
	}
	for _, item := range v.unplaced[change] {
		if isOpen := item.Date().IsZero(); isOpen && !standing.Has() && item.Pull.BaseBranch == line.Branch.Ref {
			return Standing{Line: line.Name, Status: Proposed, Through: item.Number, IsCertain: v.ledger.LikelyOriginal(item) == nil}
		}
	}
	return standing
}

// describe tells of the last stop, and of the first release since which the line has been like that.
func (v *View) describe(line refs.Line, stops []stop) Standing {
	last := stops[len(stops)-1]
	isLikeLast := func(s stop) bool { return s.Event != nil && s.Has() == last.Has() && s.Status >= last.Status }
	start := len(stops) - 1
	for start > 0 && isLikeLast(stops[start-1]) {
		start--
	}
	firstFinal := slices.IndexFunc(stops[start:], func(s stop) bool { return s.IsTag && !s.IsPrerelease })
	first := stops[start+max(0, firstFinal)]

	through := first.Event.Item()
	standing := Standing{Line: line.Name, Status: Merged, Through: through.Number, ThroughCommit: through.Commit}
	standing.IsCertain = last.Status != ledger.InDoubt && !last.IsByTitle
	if by := first.Event.By; by != nil && len(by.Claims) > 0 {
		standing.ThroughCommit = v.ledger.Commit(by.At).SHA
		standing.IsPartial = by.IsPartial && last.Status == ledger.InDoubt
	}
	for _, doubt := range last.Doubts {
		standing.PerhapsRevertedBy = doubt.Item().String()
	}
	if first.IsTag {
		standing.Status = Released
		standing.Release = first.Ref
		standing.IsFromStart = first.Ref == line.Start().Ref
	}
	if !last.Has() {
		standing.Status = Reverted
	}
	return standing
}
