package app

import (
	"cmp"
	"slices"

	"github.com/relnotes/relnotes/notes"
)

// upgradeOnSite gives the notes that a move between two of the releases gains and loses, as a site's script does.
func upgradeOnSite(c *notes.Catalogue, from, to string) (gained, lost []notes.Note) {
	indexOf := func(name string) int {
		return slices.IndexFunc(c.Releases, func(release notes.ListedRelease) bool { return release.To.Ref == name })
	}
	subtract := func(moves []notes.Move, when, unless int) []notes.Note {
		var shown []notes.Move
		isMet := map[int]bool{}
		for _, move := range moves {
			if !move.When.Has(when) || move.Unless.Has(unless) || !slices.ContainsFunc(move.Keys, func(key int) bool { return !isMet[key] }) {
				continue
			}
			for _, key := range move.Keys {
				isMet[key] = true
			}
			shown = append(shown, move)
		}
		return notesOf(c, shown)
	}
	return subtract(c.Gains, indexOf(to), indexOf(from)), subtract(c.Losses, indexOf(from), indexOf(to))
}

// notesOf gives the notes of an upgrade's moves, with each chain of updates folded.
func notesOf(c *notes.Catalogue, moves []notes.Move) []notes.Note {
	byChain := map[int][]*notes.Fold{}
	for _, move := range moves {
		if move.Fold != nil {
			byChain[move.Fold.Chain] = append(byChain[move.Fold.Chain], move.Fold)
		}
	}
	var shown []notes.Note
	for _, move := range moves {
		var earlier []*notes.Fold
		if own := move.Fold; own != nil {
			links := slices.SortedFunc(slices.Values(byChain[own.Chain]), func(a, b *notes.Fold) int { return cmp.Compare(a.Place, b.Place) })
			if isLast := own == links[len(links)-1]; isLast {
				earlier = slices.DeleteFunc(links, func(link *notes.Fold) bool { return link == own || link.IsWorded })
			} else if !own.IsWorded {
				continue
			}
		}
		for _, at := range move.Entries {
			note := c.Entries[at].Note
			if len(earlier) > 0 && move.Fold.Lead != "" && !move.Fold.IsWorded {
				note.Text = move.Fold.Lead + earlier[0].Start + move.Fold.End
			}
			if c.Entries[at].Notice == nil {
				shown = append(shown, note)
			}
		}
	}
	return shown
}
