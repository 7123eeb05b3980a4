package notes

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/versions"
	"github.com/relnotes/relnotes/internal/input/deps"
	"github.com/relnotes/relnotes/internal/input/titles"
	"github.com/relnotes/relnotes/internal/ledger"
)

// A Citation names a pull request.
type Citation struct {
	Number int    `json:"number"`
	URL    string `json:"url"`
}

func (r *reading) isByBot() bool {
	return r.rules.IsBot(r.base.Author.Login) || firstAmong([]string{r.Pull.Author.Login}, []string{"dependabot", "renovate"}) != ""
}

// quotesOthers is true of a bot's update, whose description has another project's notes.
func (r *reading) quotesOthers() bool {
	return r.isByBot() && mentionsUpdate.MatchString(r.Pull.Author.Login+" "+r.Pull.Title)
}

var mentionsUpdate = regexp.MustCompile(`(?i)\b(?:dependabot|renovate|bump|update|upgrade|deps)\b`)

// updateOf reads the title of an update of one dependency.
func (h *History) updateOf(r *reading) (titles.Update, bool) {
	text, _, _ := strings.Cut(cmp.Or(r.title.text, r.Pull.Title), "\n")
	return titles.ParseUpdate(text, r.Pull.Body)
}

// A dependency is what a series of updates has in common.
type dependency struct{ name, folder, heading string }

// seriesOf names the updates that a pull request's notes can be folded with.
// Those under different headings, or marked as security updates, stay apart, so that none is buried.
func (h *History) seriesOf(r *reading, notes []Note) (dependency, bool) {
	standsOut := anyUrgent(notes) || strings.Contains(strings.ToLower(r.Pull.Title), "[security]")
	if !r.isByBot() || standsOut || len(notes) != 1 || !r.lacksNote || notes[0].source != r {
		return dependency{}, false
	}
	update, isUpdate := h.updateOf(r)
	return dependency{strings.ToLower(update.Lead), update.Folder, h.rules.placeOf(notes[0]).title}, isUpdate
}

// foldUpdates leaves one entry for the updates of a dependency: that of the last, from where the first started.
func (r *Range) foldUpdates() {
	series := map[dependency][]*decision{}
	for _, d := range r.decisions {
		if key, isUpdate := r.history.seriesOf(d.reading, d.final.notes); isUpdate {
			series[key] = append(series[key], d)
		}
	}
	for _, updates := range series {
		last := updates[len(updates)-1]
		// A person's words for an earlier one are not to be lost.
		earlier := slices.DeleteFunc(updates[:len(updates)-1], func(d *decision) bool { return !d.final.fromTitle })
		if len(earlier) > 0 {
			r.fold(earlier, last)
		}
	}
}

func (r *Range) fold(earlier []*decision, last *decision) {
	note := last.final.notes[0]
	if last.final.fromTitle {
		first, _ := r.history.updateOf(earlier[0].reading)
		latest, _ := r.history.updateOf(last.reading)
		note = note.withText(latest.Since(first))
	}
	var folded []*reading
	for _, d := range earlier {
		folded = append(folded, d.reading)
		note.Folded = append(note.Folded, Citation{d.Number, d.Pull.URL})
		d.final = new(d.duplicate(false, "is folded into %s, which updates the same dependency", last))
	}
	slices.SortFunc(note.Folded, func(x, y Citation) int { return cmp.Compare(x.Number, y.Number) })
	last.final.notes = []Note{note}
	last.own.explain("Folded: its entry also stands for %s.", list(folded))
}

// An end is a ref, with the versions that its manifests require.
type end struct {
	ledger.Ref
	required map[string]string
}

func (h *History) newEnd(ends *snapshot.Snapshot) *end {
	to := &end{Ref: h.ledger.Ref(ends.To.SHA), required: map[string]string{}}
	for _, module := range ends.Modules {
		if format, _ := deps.FormatOf(module.Path); module.To != nil {
			requirements, _ := format.Parse(*module.To) // the release reports a manifest that cannot be parsed
			for name, requirement := range requirements {
				to.required[strings.ToLower(name)] = requirement.Version
			}
		}
	}
	return to
}

// isOvertaken reports whether a change updates a dependency of which an end has the same version, or a later one.
func (h *History) isOvertaken(change *ledger.Item, to *end) bool {
	update, isUpdate := h.updateOf(h.of(change))
	if !isUpdate {
		return false
	}
	name := strings.ToLower(update.Name)
	if required, isListed := to.required[name]; isListed && update.Folder == "" {
		return isAtLeast(required, update.To)
	}
	return slices.ContainsFunc(h.updatesOf(dependency{name: name, folder: update.Folder}), func(other versionUpdate) bool {
		return other.change != change && isAtLeast(other.version, update.To) && h.ledger.State(other.change, to.Ref).Has()
	})
}

// A versionUpdate is a change that takes a dependency to a version.
type versionUpdate struct {
	change  *ledger.Item
	version string
}

func (h *History) updatesOf(key dependency) []versionUpdate {
	if h.updates == nil {
		h.updates = map[dependency][]versionUpdate{}
		for _, item := range h.ledger.Items() {
			if update, isUpdate := titles.ParseUpdate(item.Pull.Title, ""); isUpdate {
				own := dependency{name: strings.ToLower(update.Name), folder: update.Folder}
				h.updates[own] = append(h.updates[own], versionUpdate{item, update.To})
			}
		}
	}
	return h.updates[key]
}

// isAtLeast compares two versions as titles and manifests write them. It is false if either is none, unless they are equal.
func isAtLeast(version, other string) bool {
	parse := func(text string) (versions.Version, bool) {
		text = strings.Trim(text, "<>=~^v `")
		if !strings.Contains(text, ".") {
			text += ".0"
		}
		return versions.Parse(text)
	}
	a, isVersion := parse(version)
	b, isOtherVersion := parse(other)
	return version == other || (isVersion && isOtherVersion && versions.Compare(a, b) >= 0)
}
