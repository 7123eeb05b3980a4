package notes

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/input/titles"
)

// A series is what entries must have in common to be folded. Those under different headings stay apart, so that none is buried.
type series struct {
	// words are the title up to its versions, or all of one that has none.
	words                  string
	folder, heading, areas string
}

// A foldable is a pull request or commit whose entry may be folded with others.
type foldable struct {
	*reading
	series series
	// update is zero for an entry that folds only with its equals.
	update titles.Update
}

var routineUpdate = regexp.MustCompile(`(?i)^(?:lock ?file maintenance|(?:update|bump|upgrade)\b.*\b(?:dependenc(?:y|ies)|deps|lock ?files?))\b`)

// asFoldable is not ok for what must keep its own entry, such as an urgent or a security update.
func (h *History) asFoldable(r *reading, notes []Note) (f foldable, ok bool) {
	standsOut := anyUrgent(notes) || strings.Contains(strings.ToLower(r.Pull.Title), "[security]")
	if standsOut || len(notes) != 1 || !r.lacksNote || notes[0].source != r {
		return f, false
	}
	text := cmp.Or(r.title.text, r.Pull.Title)
	heading := h.rules.placeOf(notes[0]).title
	areas := strings.Join(notes[0].Areas, ",")
	update, isUpdate := h.updateOf(r)
	// What a person adds after the version would be lost in a folded entry.
	if isUpdate && (r.isByBot() || strings.HasSuffix(text, update.To+update.Folder)) {
		return foldable{r, series{strings.ToLower(update.Lead), update.Folder, heading, areas}, update}, true
	}
	isRoutine := r.isByBot() || routineUpdate.MatchString(text) || slices.Contains(notes[0].Kinds, "dependencies")
	return foldable{reading: r, series: series{words: strings.ToLower(text), heading: heading, areas: areas}}, isRoutine
}

// A chain is the entries that one can stand for, the earliest first.
type chain []foldable

func (c chain) end() titles.Update { return c[len(c)-1].update }

// chains groups entries, which come in the order of their merges. One series can have several chains,
// as when a lock file has two versions of a dependency.
func chains(entries []foldable) []chain {
	const mostOpen = 16 // keeps the cost linear where nothing chains
	bySeries := map[series][]*chain{}
	var started []*chain
	for _, entry := range entries {
		open := bySeries[entry.series]
		var best *chain
		for _, c := range open[max(0, len(open)-mostOpen):] {
			if continues(entry.update, c.end()) && (best == nil || isAtLeast(c.end().To, best.end().To)) {
				best = c
			}
		}
		if best == nil {
			best = &chain{}
			bySeries[entry.series] = append(open, best)
			started = append(started, best)
		}
		*best = append(*best, entry)
	}
	all := make([]chain, len(started))
	for i, c := range started {
		all[i] = *c
	}
	return all
}

// continues reports whether an update repeats the last, starts where that ended or, if it names no start, goes higher.
func continues(next, last titles.Update) bool {
	switch {
	case next.From == last.From && next.To == last.To:
		return true
	case next.From == "":
		return isAtLeast(next.To, last.To)
	case isAtLeast(next.From, next.To), last.From != "" && isAtLeast(last.From, last.To): // a step back keeps its own entry
		return false
	}
	// Renovate's title says "v2" for 2.0.1.
	start, end := bareVersion(next.From)+".", bareVersion(last.To)+"."
	return strings.HasPrefix(start, end) || strings.HasPrefix(end, start)
}

// foldUpdates leaves one entry for each chain: that of the last, from where the first started.
func (r *Range) foldUpdates() {
	var entries []foldable
	for _, d := range r.decisions {
		if entry, ok := r.history.asFoldable(d.reading, d.final.notes); ok {
			entries = append(entries, entry)
		}
	}
	sortByArrival(entries)
	// A person's words for an earlier one are not to be lost.
	isWorded := func(entry foldable) bool { return !r.byItem[entry.Item].final.fromTitle }
	for _, c := range chains(entries) {
		last := c[len(c)-1]
		if earlier := slices.DeleteFunc(c[:len(c)-1], isWorded); len(earlier) > 0 {
			r.fold(earlier, last)
		}
	}
}

// sortByArrival goes by the history, since a commit has no date to set beside a pull request's.
func sortByArrival(entries []foldable) {
	slices.SortStableFunc(entries, func(a, b foldable) int { return cmp.Compare(a.Occurrences[0].At, b.Occurrences[0].At) })
}

func (r *Range) fold(earlier chain, last foldable) {
	kept := r.byItem[last.Item]
	note := kept.final.notes[0]
	reason := "is folded into %s, which says the same"
	if last.update.To != "" {
		reason = "is folded into %s, which updates the same dependency"
		if kept.final.fromTitle {
			note = note.withTitle(last.update.Since(earlier[0].update))
		}
	}
	var folded []*reading
	for _, entry := range earlier {
		folded = append(folded, entry.reading)
		if entry.IsPullRequest() {
			note.Folded = append(note.Folded, Citation{entry.Number, entry.Pull.URL})
		}
		d := r.byItem[entry.Item]
		d.final = new(d.duplicate(false, reason, kept))
	}
	slices.SortFunc(note.Folded, func(x, y Citation) int { return cmp.Compare(x.Number, y.Number) })
	kept.final.notes = []Note{note}
	kept.own.explain("Folded: its entry also covers %s.", list(folded))
}
