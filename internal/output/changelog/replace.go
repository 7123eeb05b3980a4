package changelog

import (
	"fmt"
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
	isRenamed := r.isMarked() && r.key != u.name.key
	h, model := u.headingInPlaceOf(r, old, isRenamed)
	generated := u.headingText(h, model)
	written := generated
	if old.headingEdited && !isRenamed && (!u.Discard || r.key == unreleased) {
		written = old.heading
		h = heading{line: r.Line, level: r.Level}
	}
	section := edit{start: r.Start, end: r.end}
	bullet := u.bullet([]release{r})
	if bullet == "" {
		bullet = u.bullet(u.neighbours(r.Start))
	}
	body, edits := u.fitBody(h, model, bullet, section)
	marker := u.marker(generated, body)
	if len(stale) == 0 && !u.Discard && isCurrent(r, old, written, marker) {
		return edits, nil
	}
	passages := u.keptOf(r, old, body)
	for _, other := range stale {
		parsed, err := u.parseSection(other)
		if err != nil {
			return nil, err
		}
		hasText := func(p kept) bool { return strings.TrimSpace(p.text) != "" }
		passages = append(passages, filter(u.keptOf(other, parsed, body), hasText)...)
		removal := edit{start: u.startOf(other.Block), end: u.nextText(other.end)}
		if other.key == unreleased {
			removal = edit{start: other.End, end: other.end}
		}
		edits = append(edits, removal)
	}
	section.text = u.compose(written, body, passages, marker)
	switch {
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

// headingInPlaceOf keeps a generated heading's form, so that it does not change when its neighbours do.
func (u *update) headingInPlaceOf(r release, old oldSection, isRenamed bool) (heading, release) {
	near := u.neighbours(r.Start)
	models := u.models(near)
	if !isRenamed {
		models = filter(models, func(model release) bool { return model.Level == r.Level })
	}
	switch {
	case r.isMarked() && !old.headingEdited && !isRenamed && r.namesVersion() && !u.OwnHeading:
		return u.imitate(r, []release{r, r.asSibling()}), r
	case len(models) == 0 && r.namesVersion() && !r.isMarked():
		return u.headingLike([]release{r}, near)
	case len(models) == 0 || (!u.name.isVersion() || u.OwnHeading) && !isRenamed:
		return u.templateHeading(r.Level), r
	}
	return u.headingLike(models, near)
}

// asSibling is a release that shares all of this one's wording.
func (r release) asSibling() release {
	r.block = -1
	return r
}

// isCurrent is true if a section says what it should, though a formatter or an earlier format may have spelled it.
func isCurrent(r release, old oldSection, heading string, want endMarker) bool {
	sameWork := r.marker.work == want.work || (r.marker.format == 1 && r.marker.firstCommit == want.firstCommit)
	return r.isMarked() && r.key == want.release && sameWork &&
		handedit.Sum(old.heading) == handedit.Sum(heading) && handedit.Sum(old.body) == want.bodySum &&
		(!old.bodyEdited || r.marker.format == 1)
}

// keptOf gives what a person wrote in an old section, and warns of what the new text overrules or drops.
func (u *update) keptOf(r release, old oldSection, body string) []kept {
	if old.bodyEdited && !u.Discard {
		edited, _ := cutDefinition(r.Line, old.body)
		fresh, _ := cutDefinition(r.Line, body)
		rescue := handedit.Find(edited, fresh)
		if rescue.Text != "" || (r.isMarked() && handedit.Sum(edited) != handedit.Sum(fresh)) {
			u.warn(warning.HandEdit, "%s", rescue.Warning("between the relnotes:keep lines"))
		}
		return u.withRescued(old.kept, rescue.Text)
	}
	if dropped := droppedParts(old.body, body); len(dropped) > 0 && r.isMarked() && !old.bodyEdited {
		u.warn(warning.DroppedPart, "the section had %s, which this run leaves out", strings.Join(dropped, " and "))
	}
	return old.kept
}
