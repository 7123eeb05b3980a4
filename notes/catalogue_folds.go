package notes

import (
	"strings"

	"github.com/relnotes/relnotes/internal/ledger"
)

// A Fold is a gain's place in a chain of updates. Of those that an upgrade has, the one with the highest Place stands for the
// others: its title becomes its Lead, the Start of the lowest, and its End.
type Fold struct {
	Chain int `json:"chain"`
	Place int `json:"place"`
	// IsWorded is set if a person wrote its note, which then neither changes nor goes.
	IsWorded bool `json:"isWorded,omitempty"`
	// The words are empty if the title names no version.
	Lead  string `json:"lead,omitempty"`
	Start string `json:"start,omitempty"`
	End   string `json:"end,omitempty"`
	// Citation is zero for a commit.
	Citation Citation `json:"citation,omitzero"`
}

// folds has the updates that share a chain with others.
func (c *cataloguer) folds(offers []offer) map[*ledger.Item]*Fold {
	if !c.rules.FoldUpdates {
		return nil
	}
	var entries []foldable
	for _, o := range offers {
		if entry, ok := c.asFoldable(c.of(o.events[0].Item()), o.notes); ok {
			entries = append(entries, entry)
		}
	}
	sortByArrival(entries)
	folds := map[*ledger.Item]*Fold{}
	for at, links := range chains(entries) {
		if len(links) == 1 {
			continue
		}
		for place, link := range links {
			fold := &Fold{Chain: at, Place: place, IsWorded: !c.resolve(link.reading).fromTitle}
			if link.IsPullRequest() {
				fold.Citation = Citation{link.Number, link.Pull.URL}
			}
			if update := link.update; update.To != "" {
				fold.Lead = asTitle(update.Lead)
				fold.End = " to " + update.To + update.Folder
				fold.Start = strings.TrimSuffix(strings.TrimPrefix(update.Since(update), update.Lead), fold.End)
			}
			folds[link.Item] = fold
		}
	}
	return folds
}
