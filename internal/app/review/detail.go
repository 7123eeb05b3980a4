package review

import (
	"slices"

	"github.com/relnotes/relnotes/internal/input/description"
	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/internal/lint"
	"github.com/relnotes/relnotes/internal/markdown/safehtml"
	"github.com/relnotes/relnotes/notes"
	"github.com/relnotes/relnotes/templates"
)

// A Row is an item with its form, so that editing need not wait for the detail.
type Row struct {
	Item
	Form       Form `json:"form"`
	IsEditable bool `json:"editable"`
}

func (s *Session) row(subject *subject) (Row, []Difference, error) {
	item, differences, err := s.item(subject)
	if err != nil {
		return Row{}, nil, err
	}
	form, err := s.form(subject)
	return Row{item, form, subject.isEditable()}, differences, err
}

// A Detail is all that a person needs in order to decide on one item.
type Detail struct {
	Item        Row      `json:"item"`
	Description string   `json:"description"`
	Labels      []string `json:"labels"`
	Explain     []string `json:"explain"`
	// Written are the author's words.
	Written     []Note       `json:"written"`
	Differences []Difference `json:"differences"`
	Entries     []Entry      `json:"entries"`
	// Maps are the pull request's own, and its original's if that words the note.
	Maps []MapFile `json:"maps"`
}

// A MapFile is a map as it is written.
type MapFile struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// An Entry is a note as readers will see it.
type Entry struct {
	Heading string `json:"heading"`
	HTML    string `json:"html"`
}

// Detail shows what is on disk now.
func (s *Session) Detail(number pullref.Number) (Detail, error) {
	if err := s.catchUp(); err != nil {
		return Detail{}, err
	}
	subject, err := s.find(number)
	if err != nil {
		return Detail{}, err
	}
	item, differences, err := s.row(subject)
	if err != nil {
		return Detail{}, err
	}
	d := Detail{
		Item: item, Description: description.Clean(subject.pull.Body), Labels: orEmpty(subject.pull.Labels),
		Explain: s.decided.Explain(int(number))[2:], // after the title and the address
		Written: notesOf(subject.wording.Written), Differences: orEmpty(differences),
		Maps: []MapFile{},
	}
	for _, owner := range slices.Compact([]pullref.Number{number, s.worder(subject)}) {
		if document := s.maps.Document(owner); document.Text != "" {
			d.Maps = append(d.Maps, MapFile{document.File, document.Text})
		}
	}
	d.Entries, err = s.entries(subject.wording.Published)
	return d, err
}

// isEditable is false if the range, not the note, is why there is no entry.
func (s *subject) isEditable() bool {
	return slices.Contains([]notes.Outcome{notes.Published, notes.Hidden, notes.NoNote, notes.None}, s.Outcome)
}

// form has the notes that are published, or else those that would be.
func (s *Session) form(subject *subject) (Form, error) {
	form := Form{Notes: subject.Notes, IsHidden: subject.Outcome == notes.Hidden}
	if form.IsHidden {
		c := s.newCorrection(subject)
		if err := c.unhide(); err != nil {
			return form, err
		}
		form.Notes = notesOf(c.shown.Notes)
	}
	if len(form.Notes) == 0 {
		form.Notes = notesOf(subject.wording.Written)
	}
	if len(form.Notes) == 0 {
		form.Notes = []Note{noteOf(subject.wording.Reworded)}
	}
	return form, nil
}

func (s *Session) entries(published []notes.Note) ([]Entry, error) {
	entries := []Entry{}
	for _, note := range published {
		html, err := safehtml.New().Render("- " + templates.Entry(s.release, note, s.opts.Entries) + "\n")
		if err != nil {
			return nil, err
		}
		entries = append(entries, Entry{s.release.Heading(note), html})
	}
	return entries, nil
}

// A Preview is what saving a form would give.
type Preview struct {
	Entries  []Entry        `json:"entries"`
	Reason   string         `json:"reason"`
	Findings []lint.Finding `json:"findings"`
	// Suggestions has one for each note of the form, which may be empty.
	Suggestions []string `json:"suggestions"`
	// UrgentByText says of each note of the form whether the words that were typed make it urgent.
	UrgentByText []bool `json:"urgent_by_text"`
}

// Preview writes nothing.
func (s *Session) Preview(number pullref.Number, form Form) (Preview, error) {
	if s.release == nil { // looking at every file for each key that is typed would be slow
		if err := s.catchUp(); err != nil {
			return Preview{}, err
		}
	}
	subject, err := s.find(number)
	if err != nil {
		return Preview{}, err
	}
	c := s.newCorrection(subject)
	if err := c.apply(form); err != nil {
		return Preview{}, err
	}
	report := s.newReport()
	report.AddMaps(c.folders(), nil)
	report.AddRange(c.snap, c.shown)
	p := Preview{
		Reason: c.shown.Account.PullRequests[0].Reason, Findings: orEmpty(report.About(number).Findings),
		Suggestions: make([]string, len(form.Notes)),
	}
	start, err := s.form(subject)
	if err != nil {
		return Preview{}, err
	}
	p.UrgentByText = form.urgentByText(start)
	shown := c.shown.Notes
	for i, note := range form.Notes {
		if !note.isBlank() && len(shown) > 0 {
			p.Suggestions[i] = report.Suggest(shown[0])
			shown = shown[1:]
		}
	}
	p.Entries, err = s.entries(c.shown.Notes)
	return p, err
}
