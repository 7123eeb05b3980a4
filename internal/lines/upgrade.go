package lines

import (
	"slices"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/refs"
	"github.com/relnotes/relnotes/notes"
)

// An Upgrade is a move from one release to another.
type Upgrade struct {
	From, To snapshot.End
	// Between are the final releases on the way, and Later those of To's line after it. Both have the lowest first.
	Between, Later []snapshot.End
	// Since is the start of From's line if that has a branch, and else From.
	Since snapshot.End
	// IsForward is true if both are releases, and To is the higher.
	IsForward bool
}

// NewUpgrade takes lines with the oldest first. An end that is no release has all the releases on its side.
func NewUpgrade(from, to snapshot.End, lines []refs.Line) Upgrade {
	u := Upgrade{From: from, To: to, Since: from}
	hasStarted, isPast := false, false
	for _, line := range lines {
		for _, release := range line.Releases {
			switch {
			case release.Ref == from.Ref && !isPast:
				u.Between = nil
				hasStarted = true
				if line.Branch.Ref != "" && !release.IsPrerelease {
					u.Since = line.Start()
				}
			case release.Ref == to.Ref:
				isPast = true
				u.IsForward = hasStarted
			case release.IsPrerelease:
			case isPast:
				u.Later = append(u.Later, release.End)
			default:
				u.Between = append(u.Between, release.End)
			}
		}
		if isPast || line.Branch.Ref == to.Ref {
			break
		}
	}
	return u
}

// Complete takes the release of an upgrade's range, which knows nothing outside that. It corrects the notes by what
// each end has, gives each the release that brought it, and adds what would be lost.
func (m *Model) Complete(release *notes.Release, u Upgrade) {
	var kept []notes.Note
	isTold := map[*Change]bool{}
	dropped := map[ID]notes.Outcome{}
	for _, note := range release.Notes {
		changes := m.Changes(IDOf(note))
		for _, c := range changes {
			isTold[c] = true
		}
		if outcome := m.outcomeOf(changes, u); outcome != notes.Published {
			dropped[carrierOf(note)] = outcome
			continue
		}
		note.Release = m.broughtBy(changes, u)
		kept = append(kept, note)
	}
	for _, note := range kept {
		delete(dropped, carrierOf(note))
	}
	correctAccount(&release.Account, dropped, u)
	fixes := m.fixes()
	release.CVEs = slices.DeleteFunc(release.CVEs, func(cve notes.CVE) bool { return m.outcomeOf(fixes[cve.ID], u) != notes.Published })
	release.Lost = []notes.Note{}
	for _, c := range m.all() {
		for _, note := range m.restoredNotes(c, u.From.SHA, u.To.SHA) {
			note.Release = m.broughtBy([]*Change{c}, u)
			if !isTold[c] {
				kept = append(kept, note)
			}
		}
		m.addLoss(release, c, u)
	}
	release.SetNotes(kept)
}

// outcomeOf is Published unless it is sure that the reader gains none of the changes.
func (m *Model) outcomeOf(changes []*Change, u Upgrade) notes.Outcome {
	outcome := notes.Published
	for _, c := range changes {
		switch after := m.stateAt(c, u.To.SHA, true); {
		case after.event != nil && !after.has:
			outcome = notes.Reverted
		case m.stateAt(c, u.From.SHA, false).has:
			outcome = notes.Shipped
		default:
			return notes.Published
		}
	}
	return outcome
}

func correctAccount(account *notes.Account, dropped map[ID]notes.Outcome, u Upgrade) {
	reasons := map[notes.Outcome]string{
		notes.Reverted: "was undone on the way to " + u.To.Ref, notes.Shipped: "already shipped in " + u.From.Ref,
	}
	for i, d := range account.PullRequests {
		if outcome, isDropped := dropped[ID{Number: d.Number}]; isDropped {
			account.PullRequests[i].Outcome = outcome
			account.PullRequests[i].Reason = reasons[outcome]
			d.Relations.EntryFrom = []int{}
		}
	}
	for i, commit := range account.CommitsWithoutPullRequest {
		if outcome, isDropped := dropped[ID{Commit: commit.SHA}]; isDropped {
			account.CommitsWithoutPullRequest[i].Outcome = outcome
			account.CommitsWithoutPullRequest[i].Reason = reasons[outcome]
		}
	}
	isMoot := func(w notes.Warning) bool { return dropped[ID{Number: w.PullRequest}] != "" }
	account.WarningDetails = slices.DeleteFunc(account.WarningDetails, isMoot)
	account.Warnings = []string{}
	for _, w := range account.WarningDetails {
		account.Warnings = append(account.Warnings, w.String())
	}
}

// broughtBy is the first release on the way that holds what gives the end one of the changes.
func (m *Model) broughtBy(changes []*Change, u Upgrade) string {
	for _, release := range u.Between {
		for _, c := range changes {
			after := m.stateAt(c, u.To.SHA, false)
			if after.has && m.pool.Holds(release.SHA, after.event.by.At) && !m.pool.Holds(u.From.SHA, after.event.by.At) {
				return release.Ref
			}
		}
	}
	return u.To.Ref
}

// restoredNotes are those of a change that one tip lacks and the other has, though no copy of it lies between them:
// the first has reverted it, or the second has reverted its revert.
func (m *Model) restoredNotes(c *Change, from, to string) []notes.Note {
	after := m.stateAt(c, to, true)
	if !after.has || m.has(c, from) || len(c.undoes) > 0 || c.Original.IsFiltered {
		return nil
	}
	by := after.event.by
	if origins, _ := m.originsOf(by); slices.Contains(origins, c) && by.At != "" && !m.pool.Holds(from, by.At) {
		return nil
	}
	return c.Original.Notes
}
