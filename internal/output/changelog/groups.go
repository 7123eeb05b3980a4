package changelog

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/relnotes/relnotes/internal/markdown/outline"
	"github.com/relnotes/relnotes/internal/warning"
)

// A group is a heading above the releases of one major version, line or period, such as "1.x", "1.3" or "2031".
type group struct {
	title
	// name is the numbers or the date in its title.
	name string
	// year is set for a period.
	year int
	// first and last are the blocks of its outermost releases.
	first, last int
}

var yearForm = regexp.MustCompile(`\b(?:19|20)\d\d\b`)

// asGroupOf reads a heading that stands above a release as the release's group.
func asGroupOf(t title, r release) (*group, bool) {
	g := &group{title: t, name: numbers.FindString(t.Line), first: r.block}
	if t.Level == outline.BoldLevel || g.name == "" {
		return nil, false
	}
	date := t.first(dateToken)
	isDateFirst := date != "" && strings.Index(t.Line, date) <= strings.Index(t.Line, g.name)
	switch {
	case isDateFirst:
		g.name = date
	case covers(g.name, r.version):
		return g, strings.Count(g.name, ".") < 2
	case yearForm.FindString(g.name) != g.name:
		return nil, false
	}
	g.year, _ = strconv.Atoi(yearForm.FindString(g.name))
	return g, g.year > 0
}

// findGroups gives the groups of each release that has a version, by its block and with the outermost first.
func (d *Document) findGroups() map[int][]*group {
	found := map[int][]*group{}
	known := map[int]*group{}
	var above []title
	for _, t := range d.titles {
		above = slices.DeleteFunc(above, func(other title) bool { return other.Level >= t.Level })
		index, isVersion := slices.BinarySearchFunc(d.versions, t.block, compareBlock)
		if !isVersion {
			if !hasBlock(d.releases, t.block) && !d.isInMarkedSection(t) && !d.isTitleOfFile(t) {
				above = append(above, t)
			}
			continue
		}
		for _, heading := range above {
			g, isGroup := asGroupOf(heading, d.versions[index])
			if !isGroup {
				continue
			}
			if known[heading.block] == nil {
				known[heading.block] = g
			}
			known[heading.block].last = t.block
			found[t.block] = append(found[t.block], known[heading.block])
		}
	}
	return found
}

func (d *Document) isInMarkedSection(t title) bool {
	next, _ := slices.BinarySearchFunc(d.releases, t.block, compareBlock)
	return next > 0 && d.releases[next-1].isMarked() && t.Start < d.releases[next-1].end
}

// isTitleOfFile is true of "# Widget 1.1" at the top, unless it is one of several headings of its level.
func (d *Document) isTitleOfFile(t title) bool {
	if t.block != d.titles[0].block || t.Level != 1 || (t.isPlain && !fileTitle.MatchString(t.Line)) {
		return false
	}
	isSibling := func(other title) bool { return other.Level == 1 && numbers.MatchString(other.Line) }
	return !slices.ContainsFunc(d.titles[1:], isSibling)
}

// nameLike is what the release's own group of that kind is called.
func (u *update) nameLike(g *group) string {
	switch {
	case g.year == 0:
		own := strings.Split(numbers.FindString(u.name.version.Bare()), ".")
		return strings.Join(own[:strings.Count(g.name, ".")+1], ".")
	case u.Date.IsZero():
		return g.name
	case g.name == strconv.Itoa(g.year):
		return strconv.Itoa(u.Date.Year())
	}
	return formatLike(u.Date, g.name, nil)
}

// isOutside is true of a group that the release does not belong in. One without a version is only in periods.
func (u *update) isOutside(g *group) bool {
	if !u.name.isVersion() && g.year == 0 {
		return true
	}
	return u.nameLike(g) != g.name
}

// withinOwnYear corrects the count of newer releases in a file that is grouped by year, whatever the versions say.
func (u *update) withinOwnYear(newer int) int {
	yearOf := func(r release) int {
		for _, g := range u.groupsOf[r.block] {
			if g.year > 0 {
				return g.year
			}
		}
		return 0
	}
	releases := u.family.newestFirst
	if u.Date.IsZero() || yearOf(releases[0]) == 0 {
		return newer
	}
	later := count(releases, func(r release) bool { return yearOf(r) > u.Date.Year() })
	same := count(releases, func(r release) bool { return yearOf(r) == u.Date.Year() })
	return min(max(newer, later), later+same)
}

// openGroups writes the headings of the groups that the release is the first of, each with a blank line after it.
func (u *update) openGroups() string {
	if !u.name.isVersion() {
		return ""
	}
	next, _ := slices.BinarySearchFunc(u.versions, u.at, func(r release, at int) int { return r.Start - at })
	var above, below []*group
	if next < len(u.versions) {
		below = u.groupsOf[u.versions[next].block]
	}
	models := below
	if next > 0 {
		above = u.groupsOf[u.versions[next-1].block]
		models = above
	}
	if len(below) > 0 && below[0].Start < u.at {
		models = below
	}
	text := ""
	for _, g := range models {
		if !u.isOutside(g) {
			continue
		}
		if g.Start < u.at && slices.Contains(below, g) { // a heading here would take the releases below it
			u.warn(warning.UnclearChangelog, "%s is under the heading on line %d, which does not fit it",
				u.name.key, u.lineNumber(g.Start))
			return ""
		}
		if heading := u.groupHeading(g); !u.isJustAbove(heading) {
			text += u.withLineEnds(u.headingText(heading, release{title: g.title}) + "\n\n")
		}
	}
	return text
}

// isJustAbove is true if a person has already written the heading at the release's place.
func (u *update) isJustAbove(h heading) bool {
	next, _ := slices.BinarySearchFunc(u.titles, u.at, func(t title, at int) int { return t.Start - at })
	return next > 0 && u.titles[next-1].Line == h.line
}

var (
	// These match the words around a group's name that are true of any group, unlike a code name or a link.
	beforeGroupName = regexp.MustCompile(`^#*[\pL ]*$`)
	afterGroupName  = regexp.MustCompile(`(?i)^(?:\.[x*])*(?: (?:series|releases?|versions?|line|branch|changes)\b)?`)
)

// groupHeading words the heading of the release's group like that of another.
func (u *update) groupHeading(model *group) heading {
	before, after, _ := strings.Cut(model.Line, model.name)
	h := heading{level: model.Level}
	if underline := u.underlineOf(release{title: model.title}); underline != "" {
		h.underline = underline[:1]
	}
	if !beforeGroupName.MatchString(before) {
		before = strings.Repeat("#", model.Level) + " "
		h.underline = ""
	}
	h.line = before + u.nameLike(model) + afterGroupName.FindString(after)
	return h
}

// startWithGroups includes the headings of the groups that would be empty without the section.
func (u *update) startWithGroups(r release) int {
	start := u.startOf(r.Block)
	for _, g := range slices.Backward(u.groupsOf[r.block]) {
		holdsNothingElse := g.first == g.last && u.nextText(g.End) == start && u.endsGroup(g, r)
		if !holdsNothingElse || !u.isOutside(g) {
			break
		}
		start = g.Start
	}
	return start
}

// endsGroup is true if no text of the group follows the marked section.
func (d *Document) endsGroup(g *group, r release) bool {
	if r.limit == len(d.blocks) {
		return true
	}
	next := d.blocks[r.limit]
	return next.Kind == outline.Title && next.Level <= g.Level
}
