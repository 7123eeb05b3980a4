package changelog

import (
	"slices"

	"github.com/relnotes/relnotes/internal/git/versions"
	"github.com/relnotes/relnotes/internal/markdown/outline"
	"github.com/relnotes/relnotes/notes"
)

// Has is true if the file has a section for the tag. One for untagged work, under a name that was only suggested, is none.
func (d *Document) Has(tag string, repository notes.Repository, folder string) bool {
	u := &update{Document: d, Section: Section{Text: "# " + tag + "\n", Repository: repository}, Options: Options{Folder: folder}}
	if u.readSection() != nil {
		return false
	}
	u.family = u.findFamily()
	own, found, err := u.findOwn()
	return err != nil || (found && own.marker.firstCommit == "")
}

// UpdateAll gives what Update would for each section in turn. They come with the lowest first.
//
// Reading the file is the slow part, so it is read once for each round, not for each section. A round takes the
// sections halfway between those of the rounds before, whose edits therefore seldom touch.
func (d *Document) UpdateAll(sections []Section, opts Options) (Outcome, error) {
	all := Outcome{Text: d.text}
	if len(sections) == 0 {
		return all, nil
	}
	if len(sections) == 1 {
		return d.Update(sections[0], opts)
	}
	wantsContents := opts.Contents
	opts.Contents = false
	waiting := []Section{sections[len(sections)-1]} // the highest goes first, since only it can end [Unreleased]
	levels := halvings(sections[:len(sections)-1])
	if slices.ContainsFunc(sections, isNoVersion) { // only the order in which they come can place them
		waiting = nil
		levels = slices.Collect(slices.Chunk(sections, 1))
	}
	for _, level := range append(levels, nil) {
		for len(waiting) > 0 {
			var err error
			if waiting, err = d.round(waiting, opts, &all); err != nil {
				return Outcome{}, err
			}
			d = read(all.Text, d.byLine)
		}
		waiting = level
	}
	var err error
	all.Text, err = d.withContents(wantsContents)
	return all, err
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

// round updates the first sections, up to one whose edits touch an earlier one's. It returns the rest.
func (d *Document) round(sections []Section, opts Options, all *Outcome) ([]Section, error) {
	isAlone := len(sections) == 1 || len(d.releases) == 0
	if isAlone || (d.markerLine(outline.BeginContents) < 0 && len(d.itemsByRelease()) > 0) { // Update tends a list kept by hand
		one, err := d.Update(sections[0], opts)
		all.Text = one.Text
		all.add(one.Warnings, one.Notices, one.Discarded)
		return sections[1:], err
	}
	var taken []edit
	for len(sections) > 0 {
		u := &update{Document: d, Section: sections[0], Options: opts}
		edits, err := u.plan()
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(edits, func(e edit) bool { return slices.ContainsFunc(taken, e.touches) }) {
			break
		}
		taken = append(taken, edits...)
		all.add(u.warnings, u.notices, u.discarded)
		sections = sections[1:]
	}
	all.Text = d.apply(taken...)
	return sections, nil
}

func (e edit) touches(other edit) bool { return e.start <= other.end && other.start <= e.end }

func (o *Outcome) add(warnings []notes.Warning, notices []string, discarded Discarded) {
	o.Notices = append(o.Notices, notices...)
	for _, w := range warnings {
		if !slices.Contains(o.Warnings, w) {
			o.Warnings = append(o.Warnings, w)
		}
	}
	o.Discarded.Lines += discarded.Lines
	o.Discarded.Headings = append(o.Discarded.Headings, discarded.Headings...)
}
