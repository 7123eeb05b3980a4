package adopt

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/files/textfile"
	"github.com/relnotes/relnotes/internal/git/versions"
	"github.com/relnotes/relnotes/internal/markdown/outline"
	"github.com/relnotes/relnotes/internal/output/changelog"
	"github.com/relnotes/relnotes/internal/output/handedit"
)

// A Published release is one that the project has tagged, and described in its changelog.
type Published struct {
	Tag     string
	entries []entry
}

// An entry is one item of a changelog, with what it cites.
type entry struct {
	text       string
	references []handedit.Reference
}

var (
	saysCredits = regexp.MustCompile(`(?i)contributors|thank|credits|committers|authors`)
	bullet      = regexp.MustCompile(`(?m)^([ \t]*)[-*+][ \t]+`)
)

// Published lists the product's releases that its changelog has entries for, the highest first.
func (e Evidence) Published(p Product) []Published {
	text, _ := textfile.Read(filepath.Join(e.Root, p.Changelog)) // one that cannot be read lists none
	releases := e.releases(p.TagPrefix)
	entries := entriesByTag(text, releases)
	var published []Published
	for _, release := range releases {
		if len(entries[release.Tag]) > 0 {
			published = append(published, Published{release.Tag, entries[release.Tag]})
		}
	}
	return published
}

// releases leaves out pre-releases, unless there is nothing else.
func (e Evidence) releases(prefix string) versions.Set {
	all := versions.Scheme{Prefix: prefix}.Releases(versions.Named(e.Tags))
	if finals := all.Finals(); len(finals) > 0 {
		return finals
	}
	return all
}

// ReleaseBefore is the likely start of a tag's range, or with no tag of the unreleased work. It is empty if there is none.
func (e Evidence) ReleaseBefore(prefix, tag string) string {
	releases := e.releases(prefix)
	next := 1 + slices.IndexFunc(releases, func(r versions.Release) bool { return r.Tag == tag })
	if next == len(releases) {
		return ""
	}
	return releases[next].Tag
}

// entriesByTag counts the entries of a pre-release for its final release, whose range holds them.
func entriesByTag(text string, releases versions.Set) map[string][]entry {
	entries := map[string][]entry{}
	for _, section := range changelog.Read(text).Versions() {
		tag := tagOf(section.Version, releases)
		entries[tag] = append(entries[tag], entriesBesideCredits(section.Text)...)
	}
	return entries
}

func entriesBesideCredits(section string) []entry {
	var entries []entry
	end := len(section)
	for _, heading := range slices.Backward(outline.Headings(section)) {
		if !saysCredits.MatchString(heading.Text) {
			entries = append(entriesIn(section[heading.End:max(heading.End, end)]), entries...)
		}
		end = heading.Start
	}
	return append(entriesIn(section[:end]), entries...)
}

func tagOf(version versions.Version, releases versions.Set) string {
	final, _ := versions.ParseName(version.Final())
	for _, release := range releases {
		if release.Bare() == version.Bare() || release.Bare() == final.Bare() {
			return release.Tag
		}
	}
	return ""
}

// entriesIn takes a nested item for an entry only if it cites something.
func entriesIn(text string) []entry {
	var entries []entry
	starts := bullet.FindAllStringSubmatchIndex(text, -1)
	for i, start := range starts {
		end := len(text)
		if i+1 < len(starts) {
			end = starts[i+1][0]
		}
		item, _, _ := strings.Cut(text[start[1]:end], "\n[") // definitions of links may follow the list
		found := entry{item, handedit.References(item)}
		indent := start[3] - start[2]
		if indent < 2 || found.cites() {
			entries = append(entries, found)
		}
	}
	return entries
}

func (e entry) cites() bool { return len(e.references) > 0 }

// Cites is true if some entry names a pull request or a commit, so that a draft can be compared with the release.
func (p Published) Cites() bool { return slices.ContainsFunc(p.entries, entry.cites) }
