package changelog

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/markdown/outline"
	"github.com/relnotes/relnotes/internal/output/handedit"
	"github.com/relnotes/relnotes/internal/warning"
)

// replace writes the section in place of one, and removes the stale ones. What people wrote in any of them stays.
func (u *update) replace(r release, stale []release) ([]edit, error) {
	u.at = r.Start
	u.isReplacing = true
	old, err := u.parseSection(r)
	if err != nil {
		return nil, err
	}
	if other := u.otherRepository(r, old.body); other != "" && !u.Discard {
		return nil, fmt.Errorf("the section for %s was written for %s, not %s; --force replaces it",
			u.name.key, other, u.Repository.Name)
	}
	if !r.isMarked() && !outline.IsClosed(old.body) {
		return nil, errNeverClosed
	}
	if !r.isMarked() && !u.Discard && hasEntries(old.body) {
		u.leaveAlone(old)
		return nil, nil
	}
	isRenamed := r.isMarked() && r.key != u.name.key
	wasUntagged := r.marker.firstCommit != ""
	leavesGroup := wasUntagged && u.name.isVersion() && slices.ContainsFunc(u.groupsOf[r.block], u.isOutside)
	moves := leavesGroup || (isRenamed && u.isOutOfPlace(r, stale))
	if moves {
		u.at = u.place()
		u.isReplacing = false
	}
	h, model := u.headingInPlaceOf(r, old, isRenamed)
	generated := u.headingText(h, model)
	written := generated
	switch {
	case !old.headingEdited, isRenamed && r.key == unreleased:
	case !u.Discard || r.key == unreleased:
		h = heading{line: u.withDate(u.renamed(r, isRenamed)), level: r.Level}
		written = strings.Replace(old.heading, r.Line, h.line, 1)
	case handedit.Sum(old.heading) != handedit.Sum(generated):
		u.outcome.Discarded.Lines++
		u.outcome.Discarded.Headings = append(u.outcome.Discarded.Headings, strings.Trim(r.Line, "# "))
	}
	if b, found := u.leftOver(r); found {
		u.warn(warning.LeftBehind, "the text from line %d, %.60q, may be more of %s; it stays below the new section",
			u.lineNumber(b.Start), b.Line, u.name.key)
	}
	section := edit{start: r.Start, end: r.end}
	bullet := u.bullet([]release{r})
	if bullet == "" {
		bullet = u.bullet(u.neighbours(r.Start))
	}
	body, edits := u.fitBody(h, model, bullet, section)
	olds := []oldSection{old}
	for _, other := range stale {
		parsed, err := u.parseSection(other)
		if err != nil {
			return nil, err
		}
		olds = append(olds, parsed)
		if parsed.headingEdited && other.key != unreleased {
			u.warn(warning.HandEdit, "the reworded heading %q is gone, since its work is now in %s", other.Line, u.name.key)
		}
		edits = append(edits, u.removal(other))
	}
	merged, passages, err := u.mergeEdits(r, olds, body)
	if err != nil {
		return nil, err
	}
	marker := u.marker(generated, merged)
	// A warning is given once, so the marker must learn of its cause.
	if len(stale) == 0 && !moves && !u.Discard && len(merged.Warnings) == 0 && isCurrent(r, old, written, marker) {
		return edits, nil
	}
	blankLines := body[:len(body)-len(strings.TrimLeft(body, "\n"))]
	section.text = u.compose(written, blankLines+merged.Text, passages, marker)
	switch {
	case moves:
		moved := u.insertSection(u.withLineEnds(u.anchorLike(model)) + section.text)
		return append([]edit{moved, u.removal(r)}, edits...), nil
	case isRenamed && r.key == unreleased: // its heading waits for the next work
		section.text = u.withLineEnds(old.heading+"\n\n"+u.anchorLike(model)) + section.text
	case isRenamed && u.anchorLike(model) != "":
		section.start = u.startOf(r.Block)
		section.text = u.withLineEnds(u.anchorLike(model)) + section.text
	}
	hasBlankLine := strings.HasPrefix(strings.TrimLeft(u.text[r.end:], " \t"), u.eol+u.eol)
	if !r.isMarked() && !hasBlankLine && u.nextText(r.end) < len(u.text) {
		section.text += u.eol
	}
	return append([]edit{section}, edits...), nil
}

// isOutOfPlace is true if other releases stand between a section for untagged work and the place of its new version.
func (u *update) isOutOfPlace(r release, stale []release) bool {
	place := u.place()
	return u.name.isVersion() && slices.ContainsFunc(u.family.releases, func(other release) bool {
		isBetween := other.Start >= min(place, r.Start) && other.Start < max(place, r.Start)
		return isBetween && other.block != r.block && !hasBlock(stale, other.block)
	})
}

// removal takes a section out of the file. The heading Unreleased stays for the next work.
func (u *update) removal(r release) edit {
	if r.key == unreleased {
		return edit{start: r.End, end: min(r.end+len(u.eol), u.nextText(r.end))}
	}
	return edit{start: u.startWithGroups(r), end: u.nextText(r.end)}
}

// headingInPlaceOf keeps a generated heading's form, so that it does not change when its neighbours do.
func (u *update) headingInPlaceOf(r release, old oldSection, isRenamed bool) (heading, release) {
	near := u.neighbours(u.at)
	models := u.models(near)
	if !isRenamed {
		models = filter(models, func(model release) bool { return model.Level == r.Level })
	}
	switch {
	case r.isMarked() && !old.headingEdited && !isRenamed && r.namesVersion() && !u.OwnHeading:
		sameWording := r // with a neighbour that shares all of its words, none is left out
		sameWording.block = -1
		return u.imitate(r, []release{r, sameWording}), r
	case len(models) == 0 && r.namesVersion() && !r.isMarked():
		return u.headingLike([]release{r}, near)
	case len(models) == 0 || (!u.name.isVersion() || u.OwnHeading) && !isRenamed:
		return u.templateHeading(r.Level), r
	}
	return u.headingLike(models, near)
}

// renamed is a reworded title with this release's version in place of the one that its work had.
func (u *update) renamed(r release, isRenamed bool) string {
	if !isRenamed {
		return r.Line
	}
	if !r.namesVersion() || !u.name.isVersion() {
		u.warn(warning.HandEdit, "the reworded heading %q stays, though its section is now for %s", r.Line, u.name.key)
		return r.Line
	}
	line := r.Line
	for i, tok := range slices.Backward(r.tokens) {
		text := tok.text
		switch {
		case i == r.own:
			text = u.spellLike(r, nil)
		case tok.kind == linkToken, tok.kind == tagToken:
			text, _ = u.withOwnVersion(r, text)
		}
		line = line[:tok.start] + text + line[tok.end():]
	}
	return line
}

// datePlaceholder matches what stands after a version until the release has a date.
var datePlaceholder = regexp.MustCompile(`(?i)\d.*?(?:[\d\])] +| [(\[]|[-–—/,:] +)[*_]*` +
	`(unreleased|not (?:yet )?released(?: yet)?|upcoming|pending|in (?:development|progress)|wip|` +
	`tb[acd]|[\dxy?]{4}-[\dxm?]{2}-[xd?]{2})[*_]*(?:[)\]]|[ #]*$)`)

// withDate fills in the placeholder of a release that has its tag, or removes it where the neighbours have no dates.
func (u *update) withDate(line string) string {
	at := datePlaceholder.FindStringSubmatchIndex(line)
	if at == nil || u.Tag == "" {
		return line
	}
	date := gap
	dated := filter(u.neighbours(u.at), func(r release) bool { return r.first(dateToken) != "" })
	if len(dated) > 0 && !u.Date.IsZero() {
		date = formatLike(u.Date, dated[0].first(dateToken), datesOf(dated))
	}
	return closeGaps(line[:at[2]] + date + line[at[3]:])
}

// isCurrent is true if a section says what it should, though a formatter or an earlier format may have spelled it.
func isCurrent(r release, old oldSection, heading string, want endMarker) bool {
	sameWork := r.marker.work == want.work || (r.marker.format == 1 && r.marker.firstCommit == want.firstCommit)
	return r.isMarked() && r.key == want.release && sameWork &&
		handedit.Sum(old.heading) == handedit.Sum(heading) && handedit.Sum(old.body) == want.bodySum &&
		(!old.bodyEdited || r.marker.format != 2)
}
