package changelog

import (
	"slices"

	"github.com/relnotes/relnotes/internal/git/versions"
)

// Update adds or replaces the sections, which come with the lowest first.
//
// Reading the file is the slow part, so it is read once for each round, not for each section. A round takes the
// sections halfway between those of the rounds before, whose edits therefore seldom touch.
func (d *Document) Update(sections []Section, opts Options) (Outcome, error) {
	outcome := Outcome{Text: d.text}
	if len(sections) == 0 {
		return outcome, nil
	}
	last := len(sections) - 1
	rounds := append([][]Section{sections[last:]}, halvings(sections[:last])...) // only the highest can end [Unreleased]
	if slices.ContainsFunc(sections, isNoVersion) {                              // only the order in which they come can place them
		rounds = slices.Collect(slices.Chunk(sections, 1))
	}
	var err error
	for _, waiting := range rounds {
		for len(waiting) > 0 {
			if d, waiting, err = d.round(waiting, opts, &outcome); err != nil {
				return Outcome{}, err
			}
		}
	}
	outcome.Text, err = d.withContents(opts.Contents)
	return outcome, err
}

func isNoVersion(s Section) bool {
	_, isVersion := versions.Parse(s.Tag)
	return s.Tag != "" && !isVersion
}

// halvings has the middle item, then the middles of both halves, and so on.
func halvings(sections []Section) [][]Section {
	var levels [][]Section
	for parts := [][]Section{sections}; len(parts) > 0; {
		var level []Section
		var halves [][]Section
		for _, part := range parts {
			if middle := len(part) / 2; len(part) > 0 {
				level = append(level, part[middle])
				halves = append(halves, part[:middle], part[middle+1:])
			}
		}
		levels = append(levels, level)
		parts = halves
	}
	return levels
}

// round updates the first sections, up to one whose edits touch an earlier one's. Those would get each other's order or
// blank lines wrong, so the rest wait until the file has been read again.
func (d *Document) round(sections []Section, opts Options, outcome *Outcome) (*Document, []Section, error) {
	var taken []edit
	var updates []*update
	for _, section := range sections {
		before := *outcome
		u := &update{Document: d, Section: section, Options: opts, outcome: outcome}
		edits, err := u.plan()
		if err != nil {
			return nil, nil, err
		}
		if slices.ContainsFunc(edits, func(e edit) bool { return slices.ContainsFunc(taken, e.touches) }) {
			*outcome = before // it is planned again, and must not be reported twice
			break
		}
		taken = append(taken, edits...)
		updates = append(updates, u)
		u.isWritten = len(edits) > 0
	}
	updated := d.edited(taken)
	items := updated.itemsByRelease()
	var newItems []edit
	for _, u := range updates {
		own := slices.IndexFunc(updated.byKey[u.name.key], release.isMarked)
		if own < 0 && u.isWritten {
			return nil, nil, errNeverClosed
		}
		if !u.wasReleased() {
			u.warnOfUnreleased(updated)
		}
		if !u.isReplacing {
			newItems = append(newItems, u.listByHand(updated, updated.byKey[u.name.key][own], items)...)
		}
	}
	return updated.edited(newItems), sections[len(updates):], nil
}

// wasReleased is true if the file had a section that relnotes wrote for this version, and not for untagged work.
func (u *update) wasReleased() bool {
	return slices.ContainsFunc(u.byKey[u.name.key], func(r release) bool { return r.isMarked() && r.marker.firstCommit == "" })
}
