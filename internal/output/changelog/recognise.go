package changelog

import (
	"regexp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/git/versions"
	"github.com/relnotes/relnotes/internal/markdown/outline"
)

var (
	// "Changelog since v1.2.0" and "Upgrading to v1.3.0" speak of a version, but do not start its section.
	speaksOfVersion = regexp.MustCompile(`\b(?:since|downloads?|upgrad\w+|migrat\w+|bump\w*)\b|\b(?:from|to|before|after)$`)
	preposition     = regexp.MustCompile(`\b(?:for|in|of|on|to|with|from)\b`)
	boldPart        = regexp.MustCompile(`\*\*.*?\*\*|__.*?__|<(?:b|strong)>.*?</`)
)

// couldBeRelease judges a title by itself.
func (t title) couldBeRelease() bool {
	if !t.namesVersion() {
		return false
	}
	if t.Level == outline.BoldLevel {
		bold := boldPart.FindStringIndex(t.Line)
		if bold == nil || t.tokens[t.own].start > bold[1] {
			return false
		}
	}
	endsRange := slices.ContainsFunc(t.tokens[:t.own], func(tok token) bool { return tok.kind == versionToken })
	return !speaksOfVersion.MatchString(t.lead) || (endsRange && strings.HasPrefix(t.lead, "change"))
}

// A candidate is a title that names a version, and may or may not start a release.
type candidate struct {
	release
	// isInner is set if it stands under the title of another.
	isInner bool
}

// recognise picks the releases among the candidates. Sure ones have an end marker, or only a version, or the wording
// that the outer titles share. Any other must have a version that fits between the sure ones around it.
func (d *Document) recognise(all []release) []release {
	candidates := d.nest(all)
	shared := map[string]int{}
	most := 0
	seen := map[[2]string]bool{}
	for _, c := range candidates {
		if use := [2]string{c.form(), c.key}; !c.isInner && !seen[use] {
			seen[use] = true
			shared[c.form()]++
			most = max(most, shared[c.form()])
		}
	}
	var sure []int
	for i, c := range candidates {
		if c.isSure(shared[c.form()], most) {
			sure = append(sure, i)
		}
	}
	var found []release
	for i, c := range candidates {
		next, isSure := slices.BinarySearch(sure, i)
		var around []versions.Version
		for _, j := range sure[max(next-1, 0):min(next+1, len(sure))] {
			if candidates[j].isVersion() {
				around = append(around, candidates[j].version)
			}
		}
		isRelease := isSure || (len(around) == 0 && !c.isInner) || c.fitsAmong(around)
		if isRelease && (len(found) == 0 || !c.repeats(found[len(found)-1])) {
			found = append(found, c.release)
		}
	}
	return found
}

// nest leaves out the titles that only group releases, and marks the inner ones.
func (d *Document) nest(all []release) []candidate {
	var candidates []candidate
	outerLevel := outline.BoldLevel
	for i, r := range all {
		if i+1 < len(all) && (d.groups(r, all[i+1]) || r.holdsOwnRelease(all[i+1:]) || d.isOutvoted(r, all[i+1:])) {
			continue
		}
		isInner := r.Level > outerLevel
		if !isInner && r.isVersion() && !r.isMarked() { // a marked section has ended
			outerLevel = r.Level
		}
		candidates = append(candidates, candidate{r, isInner})
	}
	return candidates
}

// groups is true of "Widget 1.2" above "1.2.1", and of a file's title.
func (d *Document) groups(r, next release) bool {
	if r.isMarked() || !r.namesVersion() || r.version.Numbers() > 2 || next.Level <= r.Level || !next.couldLead(r) {
		return false
	}
	isWorded := !r.isPlain || r.trailing > 0
	isFileTitle := r.block == d.titles[0].block && r.Level == 1 && isWorded
	return isFileTitle || (covers(r.tokens[r.own].text, next.version) && (isWorded || d.isNext(r, next)))
}

// holdsOwnRelease is true of "1.2" with "1.2.0" among the titles under it, even if an introduction comes first.
func (r release) holdsOwnRelease(rest []release) bool {
	if r.isMarked() || r.version.Numbers() != 2 {
		return false
	}
	for _, inner := range rest {
		if inner.Level <= r.Level {
			break
		}
		if inner.isPlain && inner.version.Numbers() > 2 && versions.Compare(inner.version, r.version) == 0 {
			return true
		}
	}
	return false
}

// isNext is true if only markup, such as an anchor, stands between two titles.
func (d *Document) isNext(r, next release) bool {
	return !slices.ContainsFunc(d.blocks[r.block+1:next.block], func(b outline.Block) bool { return !isMarkup(b) })
}

// isOutvoted is true of a file's title that names a version, above several titles that name theirs in another way.
func (d *Document) isOutvoted(r release, rest []release) bool {
	if r.block != d.titles[0].block || r.isMarked() || !r.isVersion() || (r.isPlain && r.trailing == 0) {
		return false
	}
	rest = filter(rest, release.isVersion)
	siblings := filter(rest, func(s release) bool { return s.Level > r.Level && s.lead == rest[0].lead && !s.isSentence() })
	isAlone := !slices.ContainsFunc(rest, func(other release) bool { return other.Level <= r.Level })
	reachesIt := func(s release) bool {
		return s.key == r.key || (s.isPlain && versions.Compare(s.version, r.version) >= 0)
	}
	return isAlone && len(siblings) > 1 && slices.ContainsFunc(siblings, reachesIt)
}

// couldLead is false of a title that is more likely a part of the other's release than a release in its group.
func (r release) couldLead(other release) bool {
	return r.version.Numbers() > 2 || r.version.Line() != other.version.Line()
}

// covers is true if the first numbers in the text, as in "Widget 1.2" or "1.x", are the start of the version.
func covers(text string, v versions.Version) bool {
	return v.Numbers() > 0 && strings.HasPrefix(numbers.FindString(v.Bare())+".", numbers.FindString(text)+".")
}

// form is equal for titles that name their versions alike.
func (c candidate) form() string {
	if c.hasOneNumber() {
		return c.lead + " 1"
	}
	return c.lead
}

func (t title) hasOneNumber() bool {
	return t.namesVersion() && !strings.Contains(t.tokens[t.own].text, ".")
}

// isSure is true of a title that starts a release whatever its version is. shared is how many versions the outer titles
// name in its form, and most how many in the commonest form.
func (c candidate) isSure(shared, most int) bool {
	switch {
	case c.isMarked(), c.key == unreleased:
		return true
	case !c.isInner:
		return (c.isPlain && !c.hasOneNumber()) || (shared > 1 && (shared == most || !c.isSentence()))
	case c.hasOneNumber(), packageName(c.version.Prefix) != "":
		return false
	case c.Level == outline.BoldLevel || c.version.Numbers() < 3:
		return c.trailing == 0 && shared > 0
	}
	return c.isPlain || shared > 0
}

func (t title) isSentence() bool { return preposition.MatchString(t.lead) || t.trailing > 1 }

func (c candidate) fitsAmong(around []versions.Version) bool {
	switch {
	case !c.isInner && c.version.Numbers() > 2 && !preposition.MatchString(c.lead):
		return true
	case c.isInner && c.isSentence(), len(around) == 0:
		return false
	case len(around) == 1 && c.isInner:
		return c.version.Major == around[0].Major && c.version.Numbers() == around[0].Numbers()
	case len(around) == 1:
		return !c.isSentence() && max(c.version.Major-around[0].Major, around[0].Major-c.version.Major) <= 1
	}
	return versions.Compare(around[0], c.version)*versions.Compare(c.version, around[1]) > 0
}

// repeats is true of a part that names its own release again, as "Notes for v1.2.0" does below "v1.2.0".
func (c candidate) repeats(previous release) bool {
	isPart := c.Level > previous.Level || (preposition.MatchString(c.lead) && c.lead != previous.lead)
	return !c.isMarked() && !previous.isMarked() && isPart && c.key == previous.key
}
