package changelog

import (
	"regexp"
	"slices"
	"sort"
	"strings"
	"time"

	"github.com/relnotes/relnotes/internal/git/versions"
	"github.com/relnotes/relnotes/internal/markdown/outline"
)

// place is the offset at which a new section belongs.
func (u *update) place() int {
	if len(u.releases) == 0 {
		return u.firstEntry()
	}
	all := u.withoutDrafts(u.versions)
	switch {
	case u.name.key == unreleased:
		return u.atNewestEnd(u.releases)
	case len(all) == 0 && !u.name.isVersion() && u.releases[0].key != unreleased:
		return u.before(u.releases[0])
	case len(all) == 0:
		return u.after(u.releases[len(u.releases)-1])
	case !u.name.isVersion() || len(u.family.newestFirst) == 0:
		return u.atNewestEnd(all)
	}
	releases := u.family.newestFirst
	newer := u.withinOwnYear(u.countNewer())
	switch {
	case newer == 0 && packagesAlternate(all):
		return u.atNewestEnd(all)
	case u.isOldestFirst && newer == 0:
		return u.after(releases[0])
	case u.isOldestFirst:
		return u.before(releases[newer-1])
	case newer == len(releases):
		return u.after(releases[newer-1])
	}
	return u.before(releases[newer])
}

func mostlyRises(releases []release) bool {
	rises, falls := steps(releases)
	return rises > falls
}

// steps counts how often a package's version rises and falls from one of its releases to the next.
func steps(releases []release) (rises, falls int) {
	last := map[string]versions.Version{}
	for _, r := range releases {
		previous, found := last[r.version.Prefix]
		order := versions.Compare(r.version, previous)
		if found && order > 0 {
			rises++
		} else if found && order < 0 {
			falls++
		}
		last[r.version.Prefix] = r.version
	}
	return rises, falls
}

// packagesAlternate is true of a file that has several packages, and does not keep each one's releases together.
func packagesAlternate(all []release) bool {
	seen := map[string]bool{}
	for i, r := range all {
		name := packageName(r.version.Prefix)
		if seen[name] && name != packageName(all[i-1].version.Prefix) {
			return true
		}
		seen[name] = true
	}
	return len(seen) == len(all)
}

func (u *update) isBelow(r release) bool { return versions.Compare(u.name.version, r.version) < 0 }

// isLatest is true of a release that no other of its package is above, but for those still to come.
func (u *update) isLatest() bool {
	isHigherAndOut := func(r release) bool {
		return u.isBelow(r) && r.marker.firstCommit == "" && !datePlaceholder.MatchString(r.Line)
	}
	return !u.Untagged && u.name.isVersion() && !slices.ContainsFunc(u.family.highestFirst, isHigherAndOut)
}

// countNewer is how many of the family's releases are newer than the section. Where they are not in version order, it
// finds the place that the fewest of them contradict, so that one stray release does not mislead.
func (u *update) countNewer() int {
	releases, dates := u.family.newestFirst, u.family.dates
	if u.family.isInOrder {
		return sort.Search(len(releases), func(i int) bool { return !u.isBelow(releases[i]) })
	}
	isHighest := !slices.ContainsFunc(releases, u.isBelow)
	var best, cost, lowestCost int
	for i, r := range releases {
		isNewer := u.isBelow(r)
		weight := 1
		switch {
		case dates == nil || isHighest || u.Date.IsZero():
		case r.version.Line() == u.name.version.Line():
			weight = len(releases) // within a line, versions outrank dates
		case !dates[i].IsZero():
			isNewer = dates[i].After(u.Date)
		}
		if !isNewer {
			cost += weight
			continue
		}
		cost -= weight
		// Of two such places, the one above the closer version is better.
		isCloser := dates == nil && i+1 < len(releases) && versions.Compare(releases[i+1].version, releases[best].version) > 0
		if cost < lowestCost || (cost == lowestCost && isCloser) {
			best = i + 1
			lowestCost = cost
		}
	}
	return best
}

// orderingDates gives the releases' dates if those explain their order better than their versions do.
func orderingDates(releases []release) []time.Time {
	rises, _ := steps(releases)
	written := datesOf(releases)
	dated := filter(written, func(date string) bool { return date != "" })
	if rises == 0 || len(dated) <= len(releases)/2 {
		return nil
	}
	layout, _ := layoutOf(dated[0], dated)
	dates := make([]time.Time, len(releases))
	for i, text := range written {
		dates[i], _ = time.Parse(layout, fieldsOf(text))
		risesInVersion := i > 0 && versions.Compare(releases[i].version, releases[i-1].version) > 0
		isUnknown := i > 0 && (dates[i].IsZero() || dates[i-1].IsZero())
		if (isUnknown && risesInVersion) || (i > 0 && !isUnknown && dates[i].After(dates[i-1])) {
			rises--
		}
	}
	if rises <= 0 {
		return nil
	}
	return dates
}

func (u *update) atNewestEnd(releases []release) int {
	if u.isOldestFirst {
		return u.after(releases[len(releases)-1])
	}
	return u.before(releases[0])
}

func (u *update) after(r release) int { return u.nextText(u.endOf(r, true)) }

// before also passes a title such as "1.x" or "2031" that groups the release, unless the new one belongs under it.
func (u *update) before(r release) int {
	for _, g := range u.groupsOf[r.block] {
		if g.first == r.block && u.isOutside(g) {
			return u.startOf(g.Block)
		}
	}
	return u.startOf(r.Block)
}

// Where releases have no headings, their lines tend to start with a version or a date.
var releaseLine = regexp.MustCompile(`(?i)^\W*(?:version |release |v)?(?:\d+(?:[./-](?:\d+|x\b))+|\d{8}\b)`)

// firstEntry is where the file's title and introduction end.
func (d *Document) firstEntry() int {
	contentsEnd := d.markerLine(outline.EndContents)
	for i, b := range d.blocks {
		isTitle := len(d.titles) > 0 && i == d.titles[0].block && !releaseLine.MatchString(b.Line) &&
			(b.Level == 1 || fileTitle.MatchString(b.Line))
		leadsList := i+1 < len(d.blocks) && d.blocks[i+1].Kind == outline.List && !strings.HasSuffix(b.Line, ".")
		switch {
		case isTitle, b.Start < contentsEnd:
		case b.Kind == outline.Title, b.Kind == outline.List:
			return d.startOf(b)
		case b.Kind == outline.Paragraph && (leadsList || releaseLine.MatchString(b.Line)):
			return b.Start
		}
	}
	return len(d.text)
}

// doubt says what in the file looks like a release above the new section, or like entries, and was not recognised.
func (u *update) doubt(at int) (line int, found bool) {
	if len(u.releases) == 0 {
		return u.lineNumber(at), at < len(u.text) || mentionsVersions(u.text)
	}
	first := u.releases[0]
	for _, b := range u.blocks[:first.block] {
		isSibling := b.Kind == outline.Title && b.Level == first.Level && b.Level > 1 && numbers.MatchString(b.Line)
		if isSibling || (b.Kind == outline.Paragraph && releaseLine.MatchString(b.Line)) {
			return u.lineNumber(b.Start), true
		}
	}
	return 0, false
}

var versionAtLineStart = regexp.MustCompile(`(?m)^\W*(?:\S+ )?\W*v?\d+\.\d+`)

func mentionsVersions(text string) bool {
	return len(versionAtLineStart.FindAllStringIndex(text, 2)) > 1
}

func (d *Document) findSeparator() string {
	var breaks []string
	for _, r := range d.releases[min(1, len(d.releases)):] {
		if above := d.blocks[r.block-1]; above.Kind == outline.Break {
			breaks = append(breaks, above.Line)
		}
	}
	if len(breaks) == 0 || 2*len(breaks) < len(d.releases) {
		return ""
	}
	return breaks[0]
}
