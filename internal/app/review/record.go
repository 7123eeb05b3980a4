package review

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/textfile"
	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/notes"
)

const recordVersion = 1

// A record is what was accepted of one pull request. A file for each, with no name or date, merges well in git.
// It is JSON since every reader of maps takes a YAML file for one.
type record struct {
	Version     int            `json:"version"`
	PullRequest pullref.Number `json:"pull_request"`
	Outcome     notes.Outcome  `json:"outcome"`
	// Written is what the author said, and Published is that with the maps applied.
	Written   []recordedNote `json:"written"`
	Published []recordedNote `json:"published"`
}

type recordedNote struct {
	Text     string   `json:"text"`
	Kinds    []string `json:"kinds"`
	IsUrgent bool     `json:"urgent"`
}

func (s *subject) record() record {
	convert := func(all []notes.Note) []recordedNote {
		recorded := []recordedNote{}
		for _, note := range all {
			recorded = append(recorded, recordedNote{note.Text, orEmpty(note.Kinds), note.Urgent})
		}
		return recorded
	}
	return record{recordVersion, s.Number, s.Outcome, convert(s.wording.Written), convert(s.wording.Published)}
}

func (s *Session) recordFile(number pullref.Number) string {
	return filepath.Join(s.Folder(), "reviewed", fmt.Sprintf("pr-%d.json", number))
}

// readRecord returns nil if nobody has accepted the pull request.
func (s *Session) readRecord(number pullref.Number) (*record, error) {
	file := s.recordFile(number)
	raw, err := s.opts.Store.Disk.ReadIfThere(file)
	if raw == nil || err != nil {
		return nil, err
	}
	text, err := textfile.ReadFrom(bytes.NewReader(raw), file)
	if err != nil {
		return nil, err
	}
	var r record
	err = json.Unmarshal([]byte(text), &r)
	switch {
	case r.Version > recordVersion:
		return nil, failure.Input("%s: format version %d is newer than the %d that this relnotes reads", file, r.Version, recordVersion)
	case strings.Contains("\n"+text, "\n<<<<<<< "):
		err = failure.Input("%s: git left a conflict in it", file)
	case err != nil:
		err = failure.Input("%s is not a review record: %w", file, err)
	case r.Version < 1 || r.Outcome == "":
		err = failure.Input("%s is not a review record: it lacks a version or an outcome", file)
	case r.PullRequest != number:
		err = failure.Input("%s is the record of %s", file, r.PullRequest)
	default:
		return &r, nil
	}
	return nil, failure.WithHint(err, "mend it, or delete it and review %s again", number)
}

func (r record) encode() []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(r) // plain values always encode
	return out.Bytes()
}

// A Difference is one thing that is no longer as it was accepted.
type Difference struct {
	What   string `json:"what"`
	Before string `json:"before"`
	After  string `json:"after"`
}

// differences passes over whitespace, and says once what changed both as written and as published.
func (r record) differences(now record) []Difference {
	var found []Difference
	add := func(what, before, after string) {
		isSaid := func(d Difference) bool { return d.Before == before && d.After == after }
		if !slices.Equal(strings.Fields(before), strings.Fields(after)) && !slices.ContainsFunc(found, isSaid) {
			found = append(found, Difference{what, before, after})
		}
	}
	compare := func(whose string, before, after []recordedNote) {
		add(whose+" text", join(before, "\n\n", textOf), join(after, "\n\n", textOf))
		if len(before) == len(after) {
			add(whose+" kinds", join(before, "; ", kindsOf), join(after, "; ", kindsOf))
			add(whose+" urgency", join(before, "; ", urgencyOf), join(after, "; ", urgencyOf))
		} else if len(found) == 0 {
			add(whose+" number of notes", fmt.Sprint(len(before)), fmt.Sprint(len(after)))
		}
	}
	add("The outcome", string(r.Outcome), string(now.Outcome))
	compare("The author's", r.Written, now.Written)
	compare("The published", r.Published, now.Published)
	return found
}

func join(all []recordedNote, separator string, part func(recordedNote) string) string {
	var parts []string
	for _, note := range all {
		parts = append(parts, part(note))
	}
	return strings.Join(parts, separator)
}

func textOf(note recordedNote) string { return note.Text }

func kindsOf(note recordedNote) string { return strings.Join(note.Kinds, ", ") }

func urgencyOf(note recordedNote) string {
	if note.IsUrgent {
		return "urgent"
	}
	return "not urgent"
}
