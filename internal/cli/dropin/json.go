package dropin

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/textfile"
	"github.com/relnotes/relnotes/internal/input/description"
	"github.com/relnotes/relnotes/internal/input/mapfile"
	"github.com/relnotes/relnotes/internal/markdown"
	"github.com/relnotes/relnotes/notes"
	"github.com/relnotes/relnotes/templates"
)

// An entry is one pull request, as relnotes.k8s.io reads it.
type entry struct {
	Commit         string   `json:"commit"`
	Text           string   `json:"text"`
	Markdown       string   `json:"markdown"`
	Documentation  []link   `json:"documentation,omitempty"`
	Author         string   `json:"author"`
	AuthorURL      string   `json:"author_url"`
	URL            string   `json:"pr_url"`
	Number         int      `json:"pr_number"`
	Areas          []string `json:"areas,omitempty"`
	Kinds          []string `json:"kinds,omitempty"`
	SIGs           []string `json:"sigs,omitempty"`
	Feature        bool     `json:"feature,omitempty"`
	Duplicate      bool     `json:"duplicate,omitempty"`
	DuplicateKind  bool     `json:"duplicate_kind,omitempty"`
	ActionRequired bool     `json:"action_required,omitempty"`
	IsMapped       bool     `json:"is_mapped,omitempty"`
	Body           string   `json:"pr_body,omitempty"`
}

type link struct {
	Description string `json:"description,omitempty"`
	URL         string `json:"url"`
	Type        string `json:"type"`
}

// mergedJSON lays the release's entries over those that the output already has.
func (d *dropIn) mergedJSON(old []byte, snap *snapshot.Snapshot, release *notes.Release) ([]byte, error) {
	entries, err := parseEntries(d.output, old)
	if err != nil {
		return nil, err
	}
	removed := removeWithdrawn(entries, snap, release)
	bodies := map[int]string{}
	for _, pr := range snap.PullRequests {
		bodies[pr.Number] = strings.Map(dropDirection, pr.Body)
	}
	for number, note := range joinedByPullRequest(release.Notes, d.textsOfMaps()) {
		e := entry{
			Commit: note.Commit, Text: note.RawText, Markdown: templates.Entry(release, note, templates.Options{NoLinks: !d.links}),
			Author: note.Author.Login, AuthorURL: note.Author.URL, URL: note.URL, Number: number,
			Areas: note.Areas, Kinds: note.Kinds, SIGs: note.SIGs, Feature: note.Feature,
			Duplicate: len(note.SIGs) > 1, DuplicateKind: len(note.Kinds) > 1,
			ActionRequired: note.Urgent, IsMapped: note.Mapped, Body: bodies[number],
		}
		for _, documentation := range note.Documentation {
			e.Documentation = append(e.Documentation, link(documentation))
		}
		if entries[strconv.Itoa(number)], err = json.Marshal(e); err != nil {
			return nil, err
		}
	}
	for _, key := range removed {
		if entries[key] == nil {
			d.console.Infof("the entry of #%s is withdrawn, so it is removed from %s", key, d.output)
		}
	}
	text, err := json.MarshalIndent(entries, "", "  ")
	return append(text, '\n'), err
}

// removeWithdrawn returns the keys that it removed. Marking them would not do: relnotes.k8s.io ignores do_not_publish.
func removeWithdrawn(entries map[string]json.RawMessage, snap *snapshot.Snapshot, release *notes.Release) []string {
	keys := map[string]bool{}
	commits := map[string]bool{} // a backport's entry may stand under its original's number
	for _, pr := range release.Account.PullRequests {
		if slices.Contains([]notes.Outcome{notes.Hidden, notes.Reverted, notes.None}, pr.Outcome) {
			keys[strconv.Itoa(pr.Number)] = true
		}
	}
	for _, pr := range snap.PullRequests {
		if keys[strconv.Itoa(pr.Number)] && pr.MergeCommit != "" {
			commits[pr.MergeCommit] = true
		}
	}
	var removed []string
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		var old struct {
			Commit       string `json:"commit"`
			DoNotPublish bool   `json:"do_not_publish"`
		}
		_ = json.Unmarshal(entries[key], &old) // an entry of another shape goes by its key alone
		if keys[key] || commits[old.Commit] || old.DoNotPublish {
			delete(entries, key)
			removed = append(removed, key)
		}
	}
	return removed
}

// textsOfMaps holds each text that a map gives, as a note's RawText would.
func (d *dropIn) textsOfMaps() map[string]bool {
	texts := map[string]bool{}
	for _, dir := range d.maps {
		if dir == "" {
			continue
		}
		loaded, _ := mapfile.Load(os.DirFS(dir), dir) // their faults have been reported
		for _, m := range loaded {
			for _, item := range m.Note.Wording() {
				texts[strings.TrimSpace(description.Clean(item.Text))] = true
			}
		}
	}
	return texts
}

func dropDirection(r rune) rune {
	if markdown.IsDirectionControl(r) {
		return -1
	}
	return r
}

// joinedByPullRequest leaves in RawText the text for JSON, which is tidied unless a map gave it.
func joinedByPullRequest(all []notes.Note, textsOfMaps map[string]bool) map[int]notes.Note {
	joined := map[int]notes.Note{}
	for _, note := range all {
		if !note.Mapped || !textsOfMaps[note.RawText] {
			note.RawText = note.Text
		}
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
