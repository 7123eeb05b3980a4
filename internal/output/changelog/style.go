package changelog

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/markdown"
	"github.com/relnotes/relnotes/internal/markdown/outline"
)

const (
	// A file's habits change over the years, so only so many releases are looked at.
	mostNeighbours = 12
	// voters is how many of them decide a choice, so that one odd release does not.
	voters = 3
)

// neighbours lists the versions around an offset, the nearest first.
func (u *update) neighbours(at int) []release {
	all := u.family.releases
	if len(all) == 0 {
		all = u.versions
	}
	next, startsThere := slices.BinarySearchFunc(all, at, func(r release, at int) int { return r.Start - at })
	previous := next - 1
	if startsThere && u.isReplacing {
		next++
	}
	var near []release
	for i := range mostNeighbours {
		for _, j := range []int{next + i, previous - i} {
			if j >= 0 && j < len(all) && len(near) < mostNeighbours {
				near = append(near, all[j])
			}
		}
	}
	return near
}

// size is 0 for a patch, 1 for a minor release and 2 for a major one.
func (r release) size() int {
	switch {
	case r.version.IsPatch():
		return 0
	case r.version.Minor > 0:
		return 1
	}
	return 2
}

// models are the neighbours to imitate: the nearest, or those of the same size where bigger releases have higher headings.
func (u *update) models(near []release) []release {
	near = filter(near, release.namesVersion)
	peers := filter(near, func(r release) bool { return r.size() == u.name.size() })
	if len(peers) == 0 {
		peers = filter(near, func(r release) bool { return r.size() > 0 && u.name.size() > 0 })
	}
	hasLevelBySize := func(r release) bool {
		isSmallerAndLower := r.size() < peers[0].size() && r.Level > peers[0].Level
		isBiggerAndHigher := r.size() > peers[0].size() && r.Level < peers[0].Level
		return isSmallerAndLower || isBiggerAndHigher
	}
	near = near[:min(len(near), voters)]
	if len(peers) == 0 || !slices.ContainsFunc(near, hasLevelBySize) {
		return near
	}
	// The first release of all has nothing to compare with, so it shows the level but not the link.
	canChangeLevel := strings.HasPrefix(near[0].Line, "#") && near[0].first(tagToken) == ""
	if len(peers) == 1 && peers[0].first(linkToken) == "" && canChangeLevel {
		near[0].Level = peers[0].Level
		return near[:1]
	}
	return peers[:min(len(peers), voters)]
}

// commonest prefers the earlier of equals.
func commonest[T comparable](all []T) T {
	var best T
	most := 0
	for _, item := range all {
		if n := count(all, func(other T) bool { return other == item }); n > most {
			best = item
			most = n
		}
	}
	return best
}

// bullet is the one that the releases' lists start with, or nothing.
func (d *Document) bullet(releases []release) string {
	var bullets []string
	for _, r := range releases {
		for _, b := range d.blocks[r.block:r.limit] {
			if b.Kind == outline.List && strings.ContainsAny(b.Line[:1], "-*+") && len(bullets) < voters {
				bullets = append(bullets, b.Line[:1])
				break
			}
		}
	}
	return commonest(bullets)
}

func withBullet(body, bullet string) string {
	return markdown.EditProse(body, func(line string) string {
		if strings.HasPrefix(line, "- ") && strings.Trim(line, "- ") != "" {
			return cmp.Or(bullet, "-") + line[1:]
		}
		return line
	})
}

var (
	changeType      = regexp.MustCompile(`^(?:` + changeTypes + `)$`)
	namesConvention = regexp.MustCompile(`(?i)keep ?a ?changelog`)
)

// FollowsKeepAChangelog is true of a file that says so, or whose releases have mostly that convention's subheadings.
func (d *Document) FollowsKeepAChangelog() bool {
	introduction := d.text
	if len(d.releases) > 0 {
		introduction = d.text[:d.releases[0].Start]
	}
	recent := d.releases
	if d.isOldestFirst {
		recent = recent[max(0, len(recent)-mostNeighbours):]
	}
	votes := 0
	for _, r := range recent[:min(len(recent), mostNeighbours)] {
		if r.key == unreleased && strings.Contains(r.Line, "[") {
			votes++
		}
		parts := d.titlesIn(r)
		for _, t := range parts {
			switch {
			case t.Level != parts[0].Level:
			case changeType.MatchString(t.words()):
				votes++
			case !r.isMarked() || strings.HasPrefix(t.words(), "changelog"):
				votes--
			}
		}
	}
	return votes > 0 || namesConvention.MatchString(introduction)
}

var (
	asciiDoc         = regexp.MustCompile(`(?m)^={1,4} \S`)
	reStructuredText = regexp.MustCompile(`(?m)^\.\. (?:_[^:\n]+:|[\w-]+::)|^\^{4,}\s*$`)
	markdownHeading  = regexp.MustCompile(`(?m)^#{1,6} `)
)

// OtherMarkup names the language of a file that is not markdown.
func OtherMarkup(extension, text string) string {
	switch strings.ToLower(extension) {
	case ".adoc", ".asciidoc", ".asc":
		return "AsciiDoc"
	case ".rst", ".rest":
		return "reStructuredText"
	}
	switch {
	case markdownHeading.MatchString(text):
		return ""
	case len(asciiDoc.FindAllStringIndex(text, 2)) > 1:
		return "AsciiDoc"
	case reStructuredText.MatchString(text):
		return "reStructuredText"
	}
	return ""
}
