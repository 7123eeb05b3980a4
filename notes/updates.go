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

// quotesOthers is true where a description has the notes of other changes: a dependency's, or a release's.
func (r *reading) quotesOthers() bool {
	return r.onlyReleases() || (r.isByBot() && mentionsUpdate.MatchString(r.Pull.Author.Login+" "+r.Pull.Title))
}

var mentionsUpdate = regexp.MustCompile(`(?i)\b(?:dependabot|renovate|bump|update|upgrade|deps)\b`)

// updateOf reads the title of an update of one dependency. People word a change of a setting alike, so theirs needs a sign.
func (h *History) updateOf(r *reading) (titles.Update, bool) {
	text, _, _ := strings.Cut(cmp.Or(r.title.text, r.Pull.Title), "\n")
	update, isWordedSo := titles.ParseUpdate(text, r.Pull.Body)
	if !isWordedSo {
		return update, false
	}
	isMarked := firstAmong(slices.Concat(h.rules.classify(r.base).Kinds, r.Pull.Labels), []string{"dependencies"}) != ""
	return update, r.isByBot() || isMarked || update.NamesVersion()
}

// A dependency is one entry of one manifest.
type dependency struct{ name, folder string }

// An end is a ref, with the versions that its manifests require.
type end struct {
	ledger.Ref
	required map[string]string
}

func (h *History) newEnd(ends *snapshot.Snapshot) *end {
	to := &end{Ref: h.ledger.Ref(ends.To.SHA), required: map[string]string{}}
	for _, module := range ends.Modules {
		_, files := module.Files()
		requirements, _ := deps.Read(module.Path, files) // the release reports a manifest that cannot be read
		for name, requirement := range requirements {
			if requirement.Pin() != "" {
				to.required[strings.ToLower(cmp.Or(requirement.Module(), name))] = requirement.Pin()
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

func bareVersion(text string) string { return strings.Trim(text, "<>=~^vV `") }

// isAtLeast compares two versions as titles and manifests write them. It is false if either is none, unless they are equal.
func isAtLeast(version, other string) bool {
	parse := func(text string) (versions.Version, bool) {
		text = bareVersion(text)
		if !strings.Contains(text, ".") {
			text += ".0"
		}
		return versions.Parse(text)
	}
	a, isVersion := parse(version)
	b, isOtherVersion := parse(other)
	return version == other || (isVersion && isOtherVersion && versions.Compare(a, b) >= 0)
}
