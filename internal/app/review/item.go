package review

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/input/mapfile"
	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/internal/lint"
	"github.com/relnotes/relnotes/notes"
	"github.com/relnotes/relnotes/templates"
)

// A State is one of the constants below.
type State string

// The states of an item.
const (
	New      State = "new"
	Changed  State = "changed"
	Done     State = "done"
	Optional State = "optional" // it rightly gives no entry, so nobody has to read it
)

// An Item is a pull request as the queue shows it.
type Item struct {
	Number  pullref.Number `json:"number"`
	Title   string         `json:"title"`
	URL     string         `json:"url"`
	Author  string         `json:"author"`
	State   State          `json:"state"`
	Outcome notes.Outcome  `json:"outcome"`
	Reason  string         `json:"reason"`
	Heading string         `json:"heading"`
	// Notes are as they will be published.
	Notes       []Note         `json:"notes"`
	SIGs        []string       `json:"sigs"`
	IsCorrected bool           `json:"corrected"`
	Findings    []lint.Finding `json:"findings"`
	// Revision changes with anything that a person's decision rests on.
	Revision string `json:"revision"`
}

// IsLeft is true if someone has yet to read the item.
func (i Item) IsLeft() bool { return i.State == New || i.State == Changed }

// A Note is what a person can change of one.
type Note struct {
	Text     string   `json:"text"`
	Kinds    []string `json:"kinds"`
	SIGs     []string `json:"sigs"`
	IsUrgent bool     `json:"urgent"`
	// Suggestion is a better Text, if there is one.
	Suggestion string `json:"suggestion"`
}

func noteOf(note notes.Note) Note {
	return Note{Text: note.Text, Kinds: orEmpty(note.Kinds), SIGs: orEmpty(note.SIGs), IsUrgent: note.Urgent}
}

func notesOf(all []notes.Note) []Note {
	converted := []Note{}
	for _, note := range all {
		converted = append(converted, noteOf(note))
	}
	return converted
}

// orEmpty keeps null out of JSON.
func orEmpty[T any](list []T) []T { return append([]T{}, list...) }

// A subject is all that is known of a pull request without its record.
type subject struct {
	Item
	pull      *snapshot.PullRequest
	originals []int
	wording   notes.Wording
}

// describe makes the subjects of a new release.
func (s *Session) describe(report *lint.Report) {
	pulls := map[int]*snapshot.PullRequest{}
	for i, pull := range s.snap.PullRequests {
		pulls[pull.Number] = &s.snap.PullRequests[i]
	}
	s.subjects = map[pullref.Number]*subject{}
	for _, d := range s.release.Account.PullRequests {
		s.subjects[pullref.Number(d.Number)] = s.newSubject(d, pulls[d.Number], report)
	}
	s.warnings = []string{}
	for _, finding := range report.Findings {
		if subject := s.subjects[pullref.Number(finding.PullRequest)]; subject != nil {
			subject.Findings = append(subject.Findings, finding)
		} else {
			s.warnings = append(s.warnings, finding.WithFix())
		}
	}
	s.queue = s.inOrder()
}

func (s *Session) newSubject(d notes.Disposition, pull *snapshot.PullRequest, report *lint.Report) *subject {
	wording := s.decided.Wording(d.Number)
	made := &subject{pull: pull, originals: d.Relations.Originals, wording: wording, Item: Item{
		Number: pullref.Number(d.Number), Title: d.Title, URL: d.URL, Author: wording.Reworded.Author.Login,
		Outcome: d.Outcome, Reason: d.Reason, Heading: withoutEntry(d.Outcome).heading,
		Notes: notesOf(wording.Published), SIGs: orEmpty(wording.Reworded.SIGs), Findings: []lint.Finding{},
	}}
	if len(wording.Published) > 0 {
		made.Author = wording.Published[0].Author.Login
		made.SIGs = []string{}
	}
	for i, note := range wording.Published {
		made.Notes[i].Suggestion = report.Suggest(note)
		made.SIGs = append(made.SIGs, note.SIGs...)
	}
	slices.Sort(made.SIGs)
	made.SIGs = slices.Compact(made.SIGs)
	var mapped []mapfile.Note
	for _, m := range s.maps.Of(made.Number) {
		mapped = append(mapped, m.Note)
	}
	wordersMaps := s.maps.Of(s.worder(made))
	made.IsCorrected = slices.ContainsFunc(mapped, isCorrection) || slices.ContainsFunc(wordersMaps, hasWording)
	for _, m := range wordersMaps { // a save may replace their words, which a hidden backport's record lacks
		mapped = append(mapped, m.Note)
	}
	seen, _ := json.Marshal(struct { // plain values always encode
		Record record
		Notes  []Note
		Maps   []mapfile.Note
	}{made.record(), made.Notes, mapped})
	made.Revision = fmt.Sprintf("%.8x", sha256.Sum256(seen))
	return made
}

// A group is a part of the queue.
type group struct {
	rank    int
	heading string
}

func withoutEntry(outcome notes.Outcome) group {
	switch outcome {
	case notes.NoNote:
		return group{1, "No note"}
	case notes.Hidden:
		return group{2, "Hidden"}
	case notes.None:
		return group{4, "Says NONE"}
	}
	return group{3, "Left out"}
}

// isOurs is true of a note that a pull request of the range brought, even if it credits another repository.
// An upstream's note may have the same number, but not the same commit.
func (s *Session) isOurs(note notes.Note) bool {
	if len(s.release.Upstreams) == 0 {
		return true
	}
	return slices.ContainsFunc(s.decided.Wording(note.MergedIn).Published, func(own notes.Note) bool {
		return own.Repository == note.Repository && own.Commit == note.Commit
	})
}

// withoutUpstreams is the release with only the notes that can be corrected here.
func (s *Session) withoutUpstreams() *notes.Release {
	own := *s.release
	own.Notes = slices.DeleteFunc(slices.Clone(own.Notes), func(note notes.Note) bool { return !s.isOurs(note) })
	return &own
}

// inOrder puts each subject where its first entry stands, and gives it that heading.
func (s *Session) inOrder() []*subject {
	var queue []*subject
	isQueued := map[int]bool{0: true} // a commit can have no map
	for _, section := range slices.Concat([]notes.Section{{Notes: s.release.Urgent}}, s.release.Sections) {
		type entry struct {
			text string
			note *notes.Note
		}
		var entries []entry
		for i, note := range section.Notes {
			entries = append(entries, entry{templates.Entry(s.release, note, s.opts.Entries), &section.Notes[i]})
		}
		slices.SortStableFunc(entries, func(a, b entry) int { return strings.Compare(a.text, b.text) })
		for _, e := range entries {
			if !isQueued[e.note.MergedIn] && s.isOurs(*e.note) {
				isQueued[e.note.MergedIn] = true
				subject := s.subjects[pullref.Number(e.note.MergedIn)]
				subject.Heading = s.release.Heading(*e.note)
				queue = append(queue, subject)
			}
		}
	}
	var others []*subject
	for _, d := range s.release.Account.PullRequests {
		if !isQueued[d.Number] {
			others = append(others, s.subjects[pullref.Number(d.Number)])
		}
	}
	slices.SortStableFunc(others, func(a, b *subject) int {
		return cmp.Compare(withoutEntry(a.Outcome).rank, withoutEntry(b.Outcome).rank)
	})
	return append(queue, others...)
}

// item reads the record, which another person or git may have changed at any time.
func (s *Session) item(subject *subject) (Item, []Difference, error) {
	item := subject.Item
	accepted, err := s.readRecord(subject.Number)
	if err != nil {
		return item, nil, err
	}
	needsReading := slices.Contains([]notes.Outcome{notes.Published, notes.Hidden, notes.NoNote}, item.Outcome)
	var differences []Difference
	switch {
	case accepted != nil:
		differences = accepted.differences(subject.record())
		item.State = Done
		if len(differences) > 0 {
			item.State = Changed
		}
	case needsReading || len(item.Findings) > 0:
		item.State = New
	default:
		item.State = Optional
	}
	return item, differences, nil
}
