package notes

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/input/titles"
)

// A Citation names a pull request.
type Citation struct {
	Number int    `json:"number"`
	URL    string `json:"url"`
}

func (b *builder) isByBot(c *change) bool {
	return b.rules.IsBot(c.base.Author.Login) || firstAmong([]string{c.Author.Login}, []string{"dependabot", "renovate"}) != ""
}

// quotesOthers is true of a bot's update, whose description has another project's notes.
func (b *builder) quotesOthers(c *change) bool {
	return b.isByBot(c) && mentionsUpdate.MatchString(c.Author.Login+" "+c.Title)
}

var mentionsUpdate = regexp.MustCompile(`(?i)\b(?:dependabot|renovate|bump|update|upgrade|deps)\b`)

func (b *builder) updateOf(c *change) (titles.Update, bool) {
	if !b.isByBot(c) {
		return titles.Update{}, false
	}
	text, _, _ := strings.Cut(c.title.text, "\n")
	return titles.ParseUpdate(text, c.Body)
}

// foldUpdates leaves one entry for the updates of a dependency: that of the last, from where the first started.
// Those under different headings, or marked as security updates, stay apart, so that none is buried.
func (b *builder) foldUpdates() {
	type dependency struct{ name, folder, heading string }
	series := map[dependency][]*change{}
	for _, c := range b.inRange {
		update, isUpdate := b.updateOf(c)
		standsOut := c.final.isUrgent() || strings.Contains(strings.ToLower(c.Title), "[security]")
		if isUpdate && !standsOut && len(c.final.notes) == 1 && c.lacksNote && c.final.notes[0].Number == c.Number {
			key := dependency{strings.ToLower(update.Lead), update.Folder, b.rules.placeOf(c.final.notes[0]).title}
			series[key] = append(series[key], c)
		}
	}
	for _, updates := range series {
		last := updates[len(updates)-1]
		// A person's words for an earlier one are not to be lost.
		earlier := slices.DeleteFunc(updates[:len(updates)-1], func(c *change) bool { return !c.final.fromTitle })
		if len(earlier) > 0 {
			b.fold(earlier, last)
		}
	}
}

func (b *builder) fold(earlier []*change, last *change) {
	note := last.final.notes[0]
	if last.final.fromTitle {
		first, _ := b.updateOf(earlier[0])
		latest, _ := b.updateOf(last)
		note = note.withText(latest.Since(first))
	}
	for _, c := range earlier {
		note.Folded = append(note.Folded, Citation{c.Number, c.URL})
		c.final = new(c.duplicate(false, "is folded into %s, which updates the same dependency", last))
	}
	slices.SortFunc(note.Folded, func(x, y Citation) int { return cmp.Compare(x.Number, y.Number) })
	last.final.notes = []Note{note}
	last.explain("Folded: its entry also stands for %s.", list(earlier))
}
