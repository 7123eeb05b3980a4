package review

import (
	"cmp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/input/mapfile"
	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/notes"
)

// A Form is how a person wants a pull request's notes to be. A note with no text is left out.
type Form struct {
	Notes    []Note `json:"notes"`
	IsHidden bool   `json:"hidden"`
}

// urgentByText says of each note whether words such as "ACTION REQUIRED:" were typed into it since the start.
func (f Form) urgentByText(start Form) []bool {
	urgent := make([]bool, len(f.Notes))
	for i, note := range f.Notes {
		before := ""
		if i < len(start.Notes) {
			before = start.Notes[i].Text
		}
		urgent[i] = notes.BecomesUrgent(before, note.Text)
	}
	return urgent
}

// wanted are the notes to publish. Typed words make a note urgent as they do for its author, with no tick.
func (f Form) wanted(start Form) []Note {
	wanted := slices.Clone(f.Notes)
	for i, isUrgent := range f.urgentByText(start) {
		wanted[i].IsUrgent = wanted[i].IsUrgent || isUrgent
	}
	return slices.DeleteFunc(wanted, Note.isBlank)
}

func (n Note) isBlank() bool { return strings.TrimSpace(n.Text) == "" }

func hasWording(m mapfile.Map) bool { return len(m.Note.Wording()) > 0 }

func isCorrection(n mapfile.Note) bool {
	return len(n.Wording()) > 0 || n.Kinds != nil || n.SIGs != nil || n.ActionRequired != nil || n.DoNotPublish != nil
}

// worder is the pull request whose map takes new words. For an inherited note that is its original, so that the
// entry goes on citing that.
func (s *Session) worder(subject *subject) pullref.Number {
	sources := subject.wording.Published
	if len(sources) == 0 {
		sources = subject.wording.Written
	}
	if len(sources) == 0 || slices.ContainsFunc(s.maps.Of(subject.Number), hasWording) {
		return subject.Number
	}
	isOther := func(note notes.Note) bool { return note.Number != sources[0].Number }
	if slices.ContainsFunc(sources, isOther) {
		return subject.Number
	}
	return pullref.Number(sources[0].Number)
}

// A correction changes maps in memory. After each step it builds the pull request's notes as a release would, and
// changes only what still differs from the form.
type correction struct {
	*Session
	subject *subject
	// snap has only the pull requests that the subject's notes can depend on.
	snap *snapshot.Snapshot
	// own and words are the same, unless the note is inherited.
	own, words *mapfile.Edit
	shown      *notes.Release
}

func (s *Session) newCorrection(subject *subject) *correction {
	c := &correction{Session: s, subject: subject, snap: s.around(subject), own: s.maps.Document(subject.Number).Edit()}
	c.words = c.own
	if worder := s.worder(subject); worder != subject.Number {
		c.words = s.maps.Document(worder).Edit()
	}
	return c
}

func (s *Session) around(subject *subject) *snapshot.Snapshot {
	lineage := []int{int(subject.Number)}
	for i := 0; i < len(lineage); i++ {
		if inRange := s.subjects[pullref.Number(lineage[i])]; inRange != nil {
			isKnown := func(number int) bool { return slices.Contains(lineage, number) }
			lineage = append(lineage, slices.DeleteFunc(slices.Clone(inRange.originals), isKnown)...)
		}
	}
	small := *s.snap
	small.PullRequests = nil
	for _, pull := range s.snap.PullRequests {
		// An original from outside the range may have originals of its own, which only building finds.
		mayBeOriginal := len(lineage) > 1 && s.subjects[pullref.Number(pull.Number)] == nil
		if mayBeOriginal || slices.Contains(lineage, pull.Number) {
			small.PullRequests = append(small.PullRequests, pull)
		}
	}
	return &small
}

func (c *correction) edits() []*mapfile.Edit { return slices.Compact([]*mapfile.Edit{c.own, c.words}) }

// folders has the maps of the snapshot as they would be after saving.
func (c *correction) folders() [][]mapfile.Map {
	var maps []mapfile.Map
	for _, pull := range c.snap.PullRequests {
		own := slices.Clone(c.maps.Of(pullref.Number(pull.Number)))
		for _, edit := range c.edits() {
			if int(edit.Document.PR) == pull.Number {
				edited := edit.Map()
				edited.Body = "" // saving brings it up to date
				own = append(own[:max(0, len(own)-1)], edited)
			}
		}
		maps = append(maps, own...)
	}
	return [][]mapfile.Map{maps}
}

func (c *correction) build() (err error) {
	maps := c.folders()[0]
	if originals := pullref.Convert[pullref.Number](c.subject.originals); len(originals) > 0 {
		// They may have been read from commits, which a preview lacks.
		maps = slices.Insert(maps, 0, mapfile.Map{PR: c.subject.Number, Note: mapfile.Note{BackportOf: &originals}})
	}
	opts := c.opts.Notes
	opts.Maps = mapsOf(maps)
	opts.Upstreams = nil
	c.shown, err = notes.Preview(c.snap, int(c.subject.Number), opts)
	return err
}

func (c *correction) isHidden() bool { return c.shown.Account.PullRequests[0].Outcome == notes.Hidden }

func (c *correction) unhide() error {
	if hide := c.own.Map().Note.DoNotPublish; hide != nil && *hide {
		c.own.Remove("do_not_publish")
	}
	if err := c.build(); err != nil || !c.isHidden() {
		return err
	}
	hides := func(m mapfile.Map) bool { return m.Note.DoNotPublish != nil && *m.Note.DoNotPublish }
	earlier := c.maps.Of(c.subject.Number)
	if slices.ContainsFunc(earlier[:max(0, len(earlier)-1)], hides) {
		c.own.SetHidden(false)
	}
	if slices.ContainsFunc(c.maps.Of(c.words.Document.PR), hides) && c.words != c.own {
		c.words = c.own // the original stays hidden
	}
	return c.build()
}

func (c *correction) apply(form Form) error {
	if !c.subject.isEditable() {
		return failure.Input("%s gives no entry whatever its map says: %s", c.subject.Number, c.subject.Reason)
	}
	start, err := c.form(c.subject)
	if err != nil {
		return err
	}
	if form.IsHidden && start.IsHidden && slices.EqualFunc(start.Notes, form.Notes, c.isSame) {
		return c.build()
	}
	wanted := form.wanted(start)
	if err := c.unhide(); err != nil {
		return err
	}
	if err := c.giveNotes(wanted); err != nil {
		return err
	}
	if len(wanted) == 0 && len(c.shown.Notes) == 0 && !form.IsHidden && c.changesDetails(form) {
		return failure.Input("%s has no note that could take these details; type one first", c.subject.Number)
	}
	if form.IsHidden || (len(wanted) == 0 && (len(c.shown.Notes) > 0 || c.subject.Outcome == notes.Hidden)) {
		c.own.SetHidden(true)
	}
	return c.build()
}

func (c *correction) changesDetails(form Form) bool {
	start := noteOf(c.subject.wording.Reworded)
	differs := func(note Note) bool { return c.lacking(start, note) != mapfile.Item{} }
	return c.subject.Outcome != notes.Hidden && len(c.subject.wording.Written) == 0 && slices.ContainsFunc(form.Notes, differs)
}

// giveNotes falls back on the backport's own map if its original's cannot give the notes: the backport's details
// outrank those, and a NONE there would hide the change from every release.
func (c *correction) giveNotes(wanted []Note) error {
	if len(wanted) == 0 {
		return nil
	}
	if err := c.reword(wanted); err != nil || c.words == c.own {
		return err
	}
	if err := c.build(); err != nil {
		return err
	}
	isShown := func(shown notes.Note, want Note) bool { return c.lacking(noteOf(shown), want) == mapfile.Item{} }
	if slices.EqualFunc(c.shown.Notes, wanted, isShown) {
		return nil
	}
	c.words = c.own
	if err := c.build(); err != nil {
		return err
	}
	return c.reword(wanted)
}

func (c *correction) isSame(a, b Note) bool {
	return a.Text == b.Text && c.lacking(a, b) == mapfile.Item{}
}

func (c *correction) reword(wanted []Note) error {
	hasText := func(shown notes.Note, want Note) bool { return shown.Text == strings.TrimSpace(want.Text) }
	if !slices.EqualFunc(c.shown.Notes, wanted, hasText) {
		c.words.SetWording(c.items(wanted))
		if err := c.build(); err != nil {
			return err
		}
	}
	if len(c.shown.Notes) != len(wanted) { // a text says NONE, or repeats another
		return nil
	}
	if len(wanted) == 1 && len(c.words.Map().Note.Notes) == 0 {
		c.own.SetDetails(c.lacking(noteOf(c.shown.Notes[0]), wanted[0]))
		return nil
	}
	items := c.items(wanted)
	needsDetails := false
	for i := range items {
		lacking := c.lacking(noteOf(c.shown.Notes[i]), wanted[i])
		needsDetails = needsDetails || lacking != mapfile.Item{}
		items[i].Kinds = cmp.Or(lacking.Kinds, items[i].Kinds)
		items[i].SIGs = cmp.Or(lacking.SIGs, items[i].SIGs)
		items[i].ActionRequired = cmp.Or(lacking.ActionRequired, items[i].ActionRequired)
	}
	if needsDetails {
		c.words.SetWording(items)
	}
	return nil
}

// items keep what the map's own items say beside their text, if it is clear which is which.
func (c *correction) items(wanted []Note) []mapfile.Item {
	old := c.words.Map().Note.Notes
	items := make([]mapfile.Item, len(wanted))
	for i, want := range wanted {
		text := strings.TrimSpace(want.Text)
		same := slices.IndexFunc(old, func(item mapfile.Item) bool { return strings.TrimSpace(item.Text) == text })
		if same >= 0 {
			items[i] = old[same]
		} else if len(old) == len(wanted) {
			items[i] = old[i]
		}
		items[i].Text = text
	}
	return items
}

// lacking has the wanted details that the note does not have yet.
func (c *correction) lacking(has, want Note) mapfile.Item {
	rules := c.opts.Notes.Rules
	differing := func(has, want mapfile.Names, prefix string) *mapfile.Names {
		if slices.Equal(has.Plain(prefix), want.Plain(prefix)) {
			return nil
		}
		return new(mapfile.Names(want.Plain(prefix)))
	}
	item := mapfile.Item{
		Kinds: differing(has.Kinds, want.Kinds, rules.KindPrefix),
		SIGs:  differing(has.SIGs, want.SIGs, rules.SIGPrefix),
	}
	if has.IsUrgent != want.IsUrgent {
		item.ActionRequired = &want.IsUrgent
	}
	return item
}

// drop leaves what a form cannot say, such as a security notice.
func (c *correction) drop() {
	c.words.Remove("text", "notes")
	c.own.Remove("text", "notes", "kinds", "sigs", "action_required", "do_not_publish")
}
