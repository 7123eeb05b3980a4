// Package changelog adds or replaces one release's section in a CHANGELOG file, and leaves all other bytes alone.
package changelog

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/markdown/outline"
)

// A Section is one release as its template wrote it.
type Section struct {
	// Text starts with the release's heading, and has LF line ends.
	Text string
	// FirstCommit identifies the work. If that is Untagged, a later section with the same first commit
	// replaces this one, whatever the work is called by then.
	FirstCommit string
	Untagged    bool
}

// Options adjust an update.
type Options struct {
	// Contents adds a contents list to a file that has none. One that is there is always rebuilt.
	Contents bool
	// Discard drops a person's changes to the generated text, which are otherwise moved to the marked place.
	Discard bool
}

// Update returns the file with the section in place. There is a warning if it overrode a person's edits.
func Update(file string, section Section, opts Options) (updated, warning string, err error) {
	section.Text = markerLines.ReplaceAllString(section.Text, " $0") // out of the first column, they are not markers
	own := outline.Headings(section.Text)
	if len(own) == 0 || strings.TrimSpace(section.Text[:own[0].Start]) != "" {
		return "", "", errors.New(`the template must start with a heading that names the release, as "changelog" and "keep-a-changelog" do`)
	}
	doc, name := newDocument(file), releaseOf(own[0])
	old, found := doc.find(name.key)
	if found && section.Untagged && name.isVersion() && old.marker.untagged == "" {
		return "", "", fmt.Errorf("the suggested version %s already has a section; name the release with --version, or start the range later", own[0].Text)
	}
	if !found {
		old, found = doc.findUntagged(section.FirstCommit)
	}
	if found {
		updated, warning, err = doc.replace(old, section, name, opts)
	} else {
		updated = doc.insert(section, name)
	}
	if err != nil {
		return "", "", err
	}
	doc = newDocument(updated)
	if _, found := doc.find(name.key); !found {
		return "", "", errors.New("a code fence or comment in the file is never closed, and would hide the new section")
	}
	updated, err = doc.withContents(opts.Contents)
	return updated, warning, err
}

// atLevel moves the section's headings to the level that the file's releases have.
func (s Section) atLevel(level int) Section {
	if outline.Headings(s.Text)[0].Level != level {
		s.Text = outline.Fit(level, s.Text)
	}
	return s
}

func (d document) replace(at place, section Section, name release, opts Options) (updated, warning string, err error) {
	old, err := parseSection(d.text[at.heading.Start:at.end])
	if err != nil {
		return "", "", err
	}
	section = section.atLevel(at.heading.Level)
	if opts.Discard || !old.headingEdited || at.key != name.key {
		old.heading = ""
	}
	if old.bodyEdited && !opts.Discard {
		_, body := cutHeading(section.Text)
		moved := passagesLacking(old.body, body)
		old.rescue(d.withLineEnds(strings.Join(moved, "\n\n")), d.eol)
		if len(moved) > 0 {
			warning = fmt.Sprintf("the section has text that relnotes did not write, starting with %.60q; it is now between the relnotes:keep lines (--force discards it)",
				history.Subject(moved[0]))
		} else if old.marked {
			warning = "text that was deleted or reordered by hand is back; a map with do_not_publish hides a note for good"
		}
	}
	return d.text[:at.heading.Start] + d.compose(section, name, old) + d.text[at.end:], warning, nil
}

// insert puts the section before the first lower release, else after the last one, else at the end.
func (d document) insert(section Section, name release) string {
	at := len(d.text)
	if len(d.releases) > 0 {
		section = section.atLevel(slices.MinFunc(d.releases, func(a, b place) int { return a.heading.Level - b.heading.Level }).heading.Level)
		last := d.releases[len(d.releases)-1]
		follows := func(h outline.Heading) bool { return h.Start >= last.end && h.Level <= last.heading.Level && !h.Nested }
		if i := slices.IndexFunc(d.releases, func(p place) bool { return p.isBelow(name) }); i >= 0 {
			at = d.startOf(d.releases[i].heading)
		} else if i := slices.IndexFunc(d.headings, follows); i >= 0 {
			at = d.startOf(d.headings[i])
		}
	}
	text := d.blankLineAfter(d.text[:at]) + d.compose(section, name, oldSection{}) + d.eol
	if at < len(d.text) {
		text += d.eol
	}
	return d.text[:at] + text + d.text[at:]
}
