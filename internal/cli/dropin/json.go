package dropin

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/textfile"
	"github.com/relnotes/relnotes/internal/markdown"
	"github.com/relnotes/relnotes/notes"
	"github.com/relnotes/relnotes/templates"
)

// An entry is one pull request, as relnotes.k8s.io reads it.
type entry struct {
	Commit         string       `json:"commit"`
	Text           string       `json:"text"`
	Markdown       string       `json:"markdown"`
	Documentation  []notes.Link `json:"documentation,omitempty"`
	Author         string       `json:"author"`
	AuthorURL      string       `json:"author_url"`
	URL            string       `json:"pr_url"`
	Number         int          `json:"pr_number"`
	Areas          []string     `json:"areas,omitempty"`
	Kinds          []string     `json:"kinds,omitempty"`
	SIGs           []string     `json:"sigs,omitempty"`
	Feature        bool         `json:"feature,omitempty"`
	Duplicate      bool         `json:"duplicate,omitempty"`
	DuplicateKind  bool         `json:"duplicate_kind,omitempty"`
	ActionRequired bool         `json:"action_required,omitempty"`
	IsMapped       bool         `json:"is_mapped,omitempty"`
	Body           string       `json:"pr_body,omitempty"`
}

// mergedJSON lays the release's entries over those that the output already has.
func (d *dropIn) mergedJSON(old []byte, snap *snapshot.Snapshot, release *notes.Release) ([]byte, error) {
	entries, err := parseEntries(d.output, old)
	if err != nil {
		return nil, err
	}
	// An entry from an earlier run must not go on announcing what has been withdrawn since.
	for _, disposition := range release.Account.PullRequests {
		var fields map[string]json.RawMessage
		key, withdrawn := strconv.Itoa(disposition.Number), slices.Contains([]notes.Outcome{notes.Hidden, notes.Reverted, notes.None}, disposition.Outcome)
		if withdrawn && json.Unmarshal(entries[key], &fields) == nil && fields != nil {
			fields["do_not_publish"] = json.RawMessage("true")
			entries[key], _ = json.Marshal(fields) // it has just been decoded
		}
	}
	bodies := map[int]string{}
	for _, pr := range snap.PullRequests {
		bodies[pr.Number] = strings.Map(dropDirection, pr.Body)
	}
	for number, note := range joinedByPullRequest(release.Notes) {
		e := entry{
			Commit: note.Commit, Text: note.RawText, Markdown: templates.Entry(release, note, templates.Options{NoLinks: !d.links}),
			Documentation: note.Documentation, Author: note.Author.Login, AuthorURL: note.Author.URL, URL: note.URL, Number: number,
			Areas: note.Areas, Kinds: note.Kinds, SIGs: note.SIGs, Feature: note.Feature, Duplicate: len(note.SIGs) > 1, DuplicateKind: len(note.Kinds) > 1,
			ActionRequired: note.Urgent, IsMapped: note.Mapped, Body: bodies[number],
		}
		if entries[strconv.Itoa(number)], err = json.Marshal(e); err != nil {
			return nil, err
		}
	}
	text, err := json.MarshalIndent(entries, "", "  ")
	return append(text, '\n'), err
}

func dropDirection(r rune) rune {
	if markdown.IsDirectionControl(r) {
		return -1
	}
	return r
}

func joinedByPullRequest(all []notes.Note) map[int]notes.Note {
	joined := map[int]notes.Note{}
	for _, note := range all {
		if first, repeated := joined[note.Number]; repeated {
			note.Text, note.RawText = first.Text+"\n\n"+note.Text, first.RawText+"\n\n"+note.RawText
			note.Urgent, note.Feature = note.Urgent || first.Urgent, note.Feature || first.Feature
			note.Kinds = slices.Compact(slices.Sorted(slices.Values(slices.Concat(first.Kinds, note.Kinds))))
		}
		joined[note.Number] = note
	}
	return joined
}

// parseEntries keeps each entry as it is, with any fields that we do not know.
func parseEntries(path string, raw []byte) (map[string]json.RawMessage, error) {
	entries := map[string]json.RawMessage{}
	text, _, err := textfile.Decode(path, raw)
	text = strings.TrimSpace(text)
	if err == nil && text != "" && text != "null" {
		err = json.Unmarshal([]byte(text), &entries)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		err = fmt.Errorf("line %d: %w", 1+strings.Count(text[:syntax.Offset], "\n"), err)
	} else if errors.As(err, new(*json.UnmarshalTypeError)) {
		err = errors.New("it is not an object keyed by pull request number")
	}
	if err != nil {
		return nil, failure.WithHint(failure.Input("cannot merge into %s, which is not release notes in JSON: %w", path, err), "move it away, or choose another --output")
	}
	return entries, nil
}
