package review

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"slices"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/atomicfile"
	"github.com/relnotes/relnotes/internal/input/mapfile"
	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/internal/lint"
	"github.com/relnotes/relnotes/internal/warning"
)

// An Action is one of the constants below.
type Action string

// What a person can do with an item. The first three accept it.
const (
	Accept  Action = "accept"
	Correct Action = "correct"
	Suggest Action = "suggest"
	Drop    Action = "drop"
	Reopen  Action = "reopen"
)

// A Step is an action on an item as it was seen. For a correction, that is when the typing began.
type Step struct {
	Number   pullref.Number `json:"number"`
	Revision string         `json:"revision"`
	Action   Action         `json:"action"`
	Form     Form           `json:"form"`
}

// Saved says what came of some steps.
type Saved struct {
	// Items are all that changed.
	Items []Row `json:"items"`
	// Undo takes the steps back. It is empty if nothing was written.
	Undo    string    `json:"undo"`
	Refused []Refusal `json:"refused"`
}

// A Refusal is a step that was not taken.
type Refusal struct {
	Number pullref.Number `json:"number"`
	// IsConflict is true if the item is no longer as it was seen.
	IsConflict bool   `json:"conflict"`
	Message    string `json:"error"`
	Err        error  `json:"-"`
}

func (s *Saved) refuse(number pullref.Number, err error) {
	s.Refused = append(s.Refused, Refusal{number, errors.Is(err, mapfile.ErrChanged), err.Error(), err})
}

// A change is what one step writes.
type change struct {
	number pullref.Number
	maps   []mapChange
	// A record is nil where there is none.
	recordBefore, recordAfter []byte
}

type mapChange struct {
	before mapfile.Document
	after  string
}

// Save takes each step that it can. The maps go first, since a record holds what they give.
func (s *Session) Save(ctx context.Context, steps []Step) (Saved, error) {
	if err := s.catchUp(); err != nil {
		return Saved{}, err
	}
	before := s.subjects
	saved := Saved{Refused: []Refusal{}}
	var changes []change
	accepts := map[pullref.Number]bool{}
	for _, step := range steps {
		made, err := s.changeMaps(ctx, step)
		if err != nil {
			saved.refuse(step.Number, err)
			continue
		}
		changes = append(changes, made)
		accepts[step.Number] = step.Action != Drop && step.Action != Reopen
	}
	if err := s.catchUp(); err != nil {
		return saved, err
	}
	for i := range changes {
		c := &changes[i]
		if accepts[c.number] {
			c.recordAfter = s.subjects[c.number].record().encode()
		}
		err := s.rewriteRecord(ctx, c.number, func(old []byte) ([]byte, error) {
			c.recordBefore = old
			return c.recordAfter, nil
		})
		if err != nil {
			c.recordAfter = c.recordBefore
			saved.refuse(c.number, err)
		}
	}
	if len(changes) > 0 {
		saved.Undo = rand.Text()
		s.history[saved.Undo] = changes
	}
	return s.withChangedItems(saved, before, changes)
}

func (s *Session) changeMaps(ctx context.Context, step Step) (change, error) {
	made := change{number: step.Number}
	subject, err := s.find(step.Number)
	if err != nil {
		return made, err
	}
	if step.Revision != subject.Revision {
		return made, failure.Input("%s %w", step.Number, mapfile.ErrChanged)
	}
	if _, _, err := s.item(subject); err != nil {
		return made, err // a record that cannot be read is not to be overwritten
	}
	made.maps, err = s.plan(subject, step)
	for i := 0; i < len(made.maps) && err == nil; i++ {
		err = s.putMap(ctx, made.maps[i].before, made.maps[i].after)
	}
	return made, err
}

// plan works out the maps that a step changes.
func (s *Session) plan(subject *subject, step Step) ([]mapChange, error) {
	// Whoever accepts a note has seen that its map is older than it.
	isStale := slices.ContainsFunc(subject.Findings, func(f lint.Finding) bool { return f.Code == warning.StaleMap })
	if step.Action == Reopen || (step.Action == Accept && !isStale) {
		return nil, nil
	}
	c := s.newCorrection(subject)
	var err error
	switch step.Action {
	case Accept:
	case Correct:
		err = c.apply(step.Form)
	case Suggest:
		err = c.apply(subject.suggested())
	case Drop:
		c.drop()
	default:
		err = failure.Input("%q is no action", step.Action)
	}
	if err != nil {
		return nil, err
	}
	var planned []mapChange
	for _, edit := range c.edits() {
		text := edit.Text()
		if text == edit.Document.Text && !isStale {
			continue
		}
		if text != "" {
			text = edit.Document.WithBody(text, c.snap.PullRequest(int(edit.Document.PR)).Body)
			err = errors.Join(err, edit.Document.Check(text))
		}
		if text != edit.Document.Text {
			planned = append(planned, mapChange{edit.Document, text})
		}
	}
	if step.Action == Drop && len(planned) == 0 && subject.IsCorrected {
		return nil, failure.Input("%s is corrected by an earlier map than %s; change that by hand", step.Number, c.own.Document.File)
	}
	return planned, err
}

func (s *subject) suggested() Form {
	form := Form{Notes: slices.Clone(s.Notes)}
	for i, note := range form.Notes {
		if note.Suggestion != "" {
			form.Notes[i].Text = note.Suggestion
		}
	}
	return form
}

func (s *Session) checkInside(file string) error {
	if slices.ContainsFunc(s.opts.Store.Folders, func(dir string) bool { return atomicfile.IsInside(dir, file) }) {
		return nil
	}
	return failure.Input("%s is a link that leads out of the maps folder, so it is not written", file)
}

func (s *Session) putMap(ctx context.Context, seen mapfile.Document, text string) error {
	if err := s.checkInside(seen.File); err != nil {
		return err
	}
	defer s.maps.Wrote(seen.File)
	return seen.Put(ctx, text)
}

// rewriteRecord removes the record if the change gives nil.
func (s *Session) rewriteRecord(ctx context.Context, number pullref.Number, change atomicfile.Change) error {
	file := s.recordFile(number)
	if err := s.checkInside(file); err != nil {
		return err
	}
	return s.opts.Store.Disk.Rewrite(ctx, file, func(old []byte) ([]byte, error) {
		data, err := change(old)
		if data == nil && err == nil {
			return nil, atomicfile.ErrRemove
		}
		return data, err
	})
}

func (s *Session) withChangedItems(saved Saved, before map[pullref.Number]*subject, changes []change) (Saved, error) {
	isTouched := map[pullref.Number]bool{}
	for _, c := range changes {
		isTouched[c.number] = true
	}
	saved.Items = []Row{}
	for _, subject := range s.queue {
		if isTouched[subject.Number] || before[subject.Number].Revision != subject.Revision {
			item, _, err := s.row(subject)
			if err != nil {
				return saved, err
			}
			saved.Items = append(saved.Items, item)
		}
	}
	return saved, nil
}

// Undo puts maps and records back as they were before a Save, unless they have changed since.
func (s *Session) Undo(ctx context.Context, token string) (Saved, error) {
	changes, found := s.history[token]
	if !found {
		return Saved{}, failure.Input("that step has been undone already")
	}
	if err := s.catchUp(); err != nil {
		return Saved{}, err
	}
	delete(s.history, token)
	before := s.subjects
	saved := Saved{Refused: []Refusal{}}
	for _, c := range slices.Backward(changes) {
		if err := s.undo(ctx, c); err != nil {
			saved.refuse(c.number, err)
		}
	}
	if err := s.catchUp(); err != nil {
		return saved, err
	}
	return s.withChangedItems(saved, before, changes)
}

func (s *Session) undo(ctx context.Context, c change) error {
	return s.rewriteRecord(ctx, c.number, func(old []byte) ([]byte, error) {
		if !bytes.Equal(old, c.recordAfter) {
			return nil, failure.Input("%s %w", c.number, mapfile.ErrChanged)
		}
		for _, m := range slices.Backward(c.maps) {
			written := mapfile.Document{PR: m.before.PR, File: m.before.File, Text: m.after}
			if err := s.putMap(ctx, written, m.before.Text); err != nil {
				return nil, err
			}
		}
		return c.recordBefore, nil
	})
}
