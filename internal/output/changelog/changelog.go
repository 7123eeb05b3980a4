// Package changelog adds or replaces releases' sections in a CHANGELOG file, in the file's own style.
//
// Read cuts each heading and bold line into tokens (title.go), decides which of them start releases (recognise.go)
// and where those end (bounds.go). Update (many.go) finds the section to replace among the package's releases
// (family.go, find.go) or the place for a new one (place.go, groups.go, series.go, unreleased.go), and imitates
// the nearest releases (style.go, heading.go, links.go).
// It works by edits to stretches of the file, so all other bytes stay, keeps people's edits (handedits.go),
// and tells what a replacement drops or leaves behind (losses.go).
package changelog

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/relnotes/relnotes/internal/markdown/outline"
	"github.com/relnotes/relnotes/internal/output/handedit"
	"github.com/relnotes/relnotes/internal/warning"
	"github.com/relnotes/relnotes/notes"
)

// A Section is one release as its template wrote it.
type Section struct {
	// Text starts with the release's heading, and has LF line ends.
	Text string
	// OwnHeading keeps that heading's wording, in place of the neighbours'.
	OwnHeading bool
	Repository notes.Repository
	Date       time.Time
	// From is the ref that the range starts after. It ends at the Tag, or on the Branch, or at neither.
	From, Tag, Branch string
	// FirstCommit identifies the work. If that is Untagged, a later section for the same work replaces this one,
	// whatever the work is called by then.
	FirstCommit string
	Untagged    bool
	// Unreleased puts the section under that name.
	Unreleased bool
	// Run is what the Text was made from. Its Force is set from Options.Discard.
	Run handedit.Run
}

// Options adjust an update.
type Options struct {
	// Contents adds a contents list to a file that has none. One that is there is always rebuilt.
	Contents bool
	// Discard drops a person's changes to the generated text.
	// It also replaces a section that relnotes did not write, or wrote for another repository.
	Discard bool
	// Folder is the name of the one that holds the file, which tells a package's file from the repository's.
	Folder string
}

// An update is one section on its way into a document.
type update struct {
	*Document
	Section
	Options
	// name is the template's heading without its marks, body the text below it, and templateURL its link.
	name              release
	body, templateURL string
	family            *family
	// drafts are the hand-written sections such as 1.4.0-dev that lead to this release. The family has none of them.
	drafts []release
	// at is where the section goes, or where the title stands that it replaces.
	at          int
	isReplacing bool
	// isWritten is set if the update changes the file.
	isWritten bool
	// outcome collects what the user is told.
	outcome *Outcome
}

// An Outcome is the file with a section in place.
type Outcome struct {
	Text     string
	Warnings []notes.Warning
	// Notices are sentences for stderr.
	Notices   []string
	Discarded Discarded
}

var errNeverClosed = errors.New("a code fence or comment in the file is never closed, and would hide the new section")

func (u *update) warn(code, format string, args ...any) {
	u.outcome.warn(notes.Warning{Code: code, Message: fmt.Sprintf(format, args...)})
}

func (o *Outcome) warn(warnings ...notes.Warning) {
	for _, w := range warnings {
		if !slices.Contains(o.Warnings, w) {
			o.Warnings = append(o.Warnings, w)
		}
	}
}

var errNoReleaseHeading = errors.New(
	`the template must start with a heading that names the release, as "changelog" and "keep-a-changelog" do`)

// headingNamesRelease is false for the heading of a part, such as "Changes by Kind", which every release would share.
func (u *update) headingNamesRelease() bool {
	hasVersionOrDate := strings.ContainsAny(u.name.key, "0123456789")
	return hasVersionOrDate || u.name.key == unreleased || strings.Contains(u.name.words(), outline.Anchor(u.Run.Release.Name))
}

func (u *update) readSection() error {
	text := markerLines.ReplaceAllString(u.Text, " $0") // out of the first column, they are not markers
	headings := outline.Headings(text)
	if len(headings) == 0 || strings.TrimSpace(text[:headings[0].Start]) != "" {
		return errNoReleaseHeading
	}
	own := headings[0]
	u.body, u.templateURL = cutDefinition(own.Source, text[own.End:])
	if u.Unreleased {
		own.Text = "Unreleased"
		own.Source = "[Unreleased]"
	}
	t := readTitle(outline.Block{Line: own.Text, Level: own.Level})
	u.name = release{title: t, key: t.key()}
	u.name.Line = own.Source
	return nil
}

func (u *update) plan() ([]edit, error) {
	if err := u.readSection(); err != nil {
		return nil, err
	}
	if !u.headingNamesRelease() {
		return nil, errNoReleaseHeading
	}
	u.findFamily()
	own, found, err := u.findOwn()
	if err != nil {
		return nil, err
	}
	if found && u.Untagged && u.name.isVersion() && own.marker.firstCommit == "" {
		return nil, fmt.Errorf(
			"the suggested version %s already has a section; name the release with --version, or start the range later",
			u.name.version.Tag)
	}
	olds := filter(u.untagged, func(r release) bool { return (!found || r.block != own.block) && u.isStale(r) })
	if found {
		olds = append([]release{own}, olds...)
	}
	if len(olds) == 0 {
		return u.insert()
	}
	return u.replace(olds[0], olds[1:])
}

func (u *update) insert() ([]edit, error) {
	u.at = u.place()
	if line, found := u.doubt(u.at); found {
		u.warn(warning.UnclearChangelog,
			"no release is recognised at line %d, so the new section may be misplaced, or repeat one", line)
	}
	near := u.neighbours(u.at)
	h, model := u.headingLike(u.models(near), near)
	if len(u.releases) == 0 { // the file's entries must not come under the new heading
		if next := slices.IndexFunc(u.titles, func(t title) bool { return t.Start >= u.at }); next >= 0 {
			h = u.templateHeading(min(u.titles[next].Level, 3))
		}
	}
	headingText := u.headingText(h, model)
	body, edits := u.fitBody(h, model, u.bullet(near), edit{})
	merged, err := handedit.Merge(handedit.Old{}, body, u.Run)
	if err != nil {
		return nil, err
	}
	text := u.withLineEnds(u.anchorLike(model)) + u.compose(headingText, body, nil, u.marker(headingText, merged))
	return append([]edit{u.insertSection(text)}, edits...), nil
}

// insertSection puts a section at its place, with any heading of a new group and the rule that the file has
// between releases.
func (u *update) insertSection(text string) edit {
	text = u.openGroups() + text
	switch {
	case u.separator == "":
	case u.at > u.releases[len(u.releases)-1].Start:
		text = u.separator + u.eol + u.eol + text
	default:
		text += u.eol + u.eol + u.separator
	}
	return u.insertion(u.at, text)
}

// fitBody gives the section's text the file's levels and bullet, and makes the edits that its links need.
func (u *update) fitBody(h heading, model release, bullet string, replaced edit) (string, []edit) {
	body := u.body
	level := h.level
	if level == outline.BoldLevel {
		level = 2
	}
	if level != u.name.Level {
		body = "\n" + outline.Fit(level+1, body) + "\n"
	}
	edits, definition := u.define(labelOf(h.line), model, replaced)
	if definition != "" {
		body = strings.TrimRight(body, "\n") + "\n\n" + definition
	}
	return withBullet(body, bullet), append(edits, u.advanceUnreleased()...)
}

func (u *update) marker(heading string, body handedit.Result) endMarker {
	m := endMarker{
		release: u.name.key, repository: u.Repository.Name,
		headingSum: handedit.Sum(heading), bodySum: handedit.Sum(body.Text), memory: body.Memory,
	}
	if u.Untagged && u.FirstCommit != "" {
		m.work = work{firstCommit: u.FirstCommit, from: u.From, branch: u.Branch}
	}
	m.awaitsTag = !u.Untagged && u.name.isVersion() && !strings.HasSuffix(u.Tag, u.name.version.Bare())
	return m
}
