package notes

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/failure"
)

// Filters leave pull requests out of the notes, but never out of the account. Labels and logins match in any letter case.
// Kinds, SIGs and areas count as labels, as each note has them after maps and sections.
type Filters struct {
	// IncludeLabels keeps only the pull requests that have one of them, or whose original has.
	IncludeLabels  []string
	ExcludeLabels  []string
	ExcludeAuthors []string
	// Paths keeps only the pull requests that change a file at or under one of these globs. The snapshot must have files.
	// One that starts with "!" excludes files. With only such globs, every other file counts.
	Paths []string
	// SkipShipped has no effect here: what FROM has is always left out. To fetch, it moves the default FROM.
	SkipShipped bool
}

// Check finds the faults that need no snapshot to be seen.
func (f Filters) Check() error {
	for _, glob := range f.Paths {
		if !doublestar.ValidatePattern(glob) || glob == "!" {
			return failure.Input("the path filter %q is not a valid glob", glob)
		}
	}
	return nil
}

func (f Filters) checkAgainst(source *snapshot.History) error {
	if len(f.Paths) > 0 && !source.HasFiles {
		return failure.WithHint(failure.Input("the snapshot does not list changed files"), "fetch it again with --path")
	}
	return f.Check()
}

// filter takes from a verdict the notes that are left out, and replaces it if the whole pull request is.
func (h *History) filter(r *reading, v verdict) verdict {
	if v = h.filterByPeople(r, v); v.outcome != Filtered && !h.changesWantedFile(r) {
		return without(Filtered, "changes no file %s", h.opts.Filters.describePaths())
	}
	return v
}

func (h *History) isFiltered(r *reading) bool { return h.filter(r, h.resolve(r)).outcome == Filtered }

// filterByPeople goes by the labels that people gave a pull request, and by who opened it.
func (h *History) filterByPeople(r *reading, v verdict) verdict {
	v = h.filterByLabels(r, v)
	if author := h.author(r.Pull.Author); v.outcome != Filtered && r.IsPullRequest() && isAmong(author, h.opts.Filters.ExcludeAuthors) {
		return without(Filtered, "is by the excluded author %s", author.Login)
	}
	return v
}

// changesWantedFile is also true where the files are not all known.
func (h *History) changesWantedFile(r *reading) bool {
	filters := h.opts.Filters
	files, areKnown := r.changedFiles()
	return len(filters.Paths) == 0 || !areKnown || slices.ContainsFunc(files, filters.coversFile)
}

func (r *reading) changedFiles() (files []string, areKnown bool) {
	if !r.IsPullRequest() && len(r.commits) > 0 {
		return r.commits[0].Files, r.commits[0].HasFiles
	}
	return r.Pull.Files, r.IsPullRequest() && len(r.Occurrences) > 0 && !r.Pull.MoreFiles
}

// filterByLabels judges each note by itself, since each can have its own kinds.
func (h *History) filterByLabels(r *reading, v verdict) verdict {
	if len(h.opts.Filters.IncludeLabels)+len(h.opts.Filters.ExcludeLabels) == 0 {
		return v
	}
	judged := v.notes
	if len(judged) == 0 {
		judged = []Note{r.base}
	}
	var kept []Note
	why := ""
	for _, note := range judged {
		if objection := h.labelObjection(r, note); objection != "" {
			why = objection
		} else {
			kept = append(kept, note)
		}
	}
	if len(kept) == 0 {
		return without(Filtered, "%s", why)
	}
	if len(kept) < len(judged) {
		v.reason += fmt.Sprintf("; a filter leaves out %d of its %d notes, as one %s", len(judged)-len(kept), len(judged), why)
		v.notes = kept
	}
	return v
}

// labelObjection says why a note of the pull request is left out. It is empty if the note stays.
func (h *History) labelObjection(r *reading, note Note) string {
	f := h.opts.Filters
	labelsOf := func(note Note) []string { return h.rules.labelsOf(h.rules.classify(note)) }
	labels := labelsOf(note)
	if note.Number != r.Number { // an inherited note has the original's other labels, which exclude only that
		labels = slices.DeleteFunc(labels, func(label string) bool { return !h.rules.isDetail(label) })
		labels = append(labels, labelsOf(r.base)...)
	}
	if label := firstAmong(labels, f.ExcludeLabels); label != "" {
		return "has the excluded label " + label
	}
	if len(f.IncludeLabels) == 0 || firstAmong(labels, f.IncludeLabels) != "" {
		return ""
	}
	for _, item := range h.ledger.Lineage(r.Item)[1:] {
		original := h.of(item)
		details := original.base
		if original.Number == note.Number {
			details = note
		}
		for _, m := range r.maps {
			h.applyDetails(m.Note, &details)
		}
		if firstAmong(labelsOf(details), f.IncludeLabels) != "" {
			return ""
		}
	}
	return "has none of the labels " + strings.Join(f.IncludeLabels, ", ")
}

// onlySIGs is empty if some note is there for another reason, and would be lost among those SIGs.
func (h *History) onlySIGs(all []Note) []string {
	sigs := withPrefix(h.opts.Filters.IncludeLabels, h.rules.SIGPrefix)
	if slices.ContainsFunc(all, func(note Note) bool { return firstAmong(note.SIGs, sigs) == "" }) {
		return []string{}
	}
	return sigs
}

// coversFile lets an exclusion win, whatever the order of the globs.
func (f Filters) coversFile(file string) bool {
	var hasInclusions, isIncluded bool
	for _, glob := range f.Paths {
		if excluded, isExclusion := strings.CutPrefix(glob, "!"); !isExclusion {
			hasInclusions = true
			isIncluded = isIncluded || isAtOrUnder(file, glob)
		} else if isAtOrUnder(file, excluded) {
			return false
		}
	}
	return isIncluded || !hasInclusions
}

// describePaths is "in gear, lever outside gear/docs", or one half of that.
func (f Filters) describePaths() string {
	var included, excluded, halves []string
	for _, glob := range f.Paths {
		if rest, isExclusion := strings.CutPrefix(glob, "!"); isExclusion {
			excluded = append(excluded, rest)
		} else {
			included = append(included, glob)
		}
	}
	if len(included) > 0 {
		halves = append(halves, "in "+strings.Join(included, ", "))
	}
	if len(excluded) > 0 {
		halves = append(halves, "outside "+strings.Join(excluded, ", "))
	}
	return strings.Join(halves, " ")
}

func isAtOrUnder(file, glob string) bool {
	glob = path.Clean("./" + glob)
	return doublestar.MatchUnvalidated(glob, file) || doublestar.MatchUnvalidated(path.Join(glob, "**"), file)
}
