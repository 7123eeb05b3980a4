package app

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/notes"
)

// explainUpstream tells of another repository's pull request, whose notes come with an upstream or in a block of ours.
func (a *App) explainUpstream(snap *snapshot.Snapshot, release *notes.Release, name string, number pullref.Number) (Explanation, error) {
	e := Explanation{Release: release}
	ranges := a.upstreams[snap]
	at := slices.IndexFunc(ranges, func(moved upstreamRange) bool { return strings.EqualFold(moved.Release.Repository.Name, name) })
	isUpstream := slices.ContainsFunc(snap.Upstreams, func(u snapshot.Upstream) bool { return strings.EqualFold(u.Repo, name) })
	switch {
	case at >= 0:
		e.Notes = broughtBy(release, ranges[at].Release, number)
		e.Sentences = ranges[at].explain(number, len(e.Notes))
	case isUpstream:
		e.Sentences = []string{fmt.Sprintf("The upstream %s did not move in this range, so it brings no notes.", name)}
	}
	for _, note := range release.Notes {
		isCarriedOver := note.Number != note.WrittenIn() || !isUpstream
		if isCarriedOver && note.Number == int(number) && strings.EqualFold(note.Repository, name) {
			e.Sentences = append(e.Sentences, fmt.Sprintf("A block in #%d cites %s%s.", note.WrittenIn(), name, number))
			e.Notes = append(e.Notes, note)
		}
	}
	if len(e.Sentences) == 0 {
		return e, failure.WithHint(failure.Input("%s is not an upstream of %s", name, release.Repository.Name),
			"add --upstream %s, or ask that repository itself with --repo", name)
	}
	return e, nil
}

// explain is told how many of the pull request's notes our document has.
func (u upstreamRange) explain(number pullref.Number, adopted int) []string {
	theirs := u.Release
	sentences := []string{fmt.Sprintf("The upstream %s moved from %s to %s. The range and the numbers below are its own.",
		theirs.Repository.Name, theirs.From.Ref, theirs.To.Ref)}
	sentences = append(sentences, u.Explain(int(number))...)
	if u.onlyUrgent && adopted < len(broughtBy(theirs, theirs, number)) {
		sentences = append(sentences, `Left out: "only: urgent" keeps just its urgent notes, deprecations and security notices.`)
	}
	if slices.ContainsFunc(theirs.Lost, func(note notes.Note) bool { return note.Number == int(number) }) {
		sentences = append(sentences, fmt.Sprintf("Lost: %s has it, and %s does not.", theirs.From.Ref, theirs.To.Ref))
	}
	return sentences
}

// broughtBy lists a document's notes that came with one of a release's pull requests.
func broughtBy(document, source *notes.Release, number pullref.Number) []notes.Note {
	var brought []notes.Note
	for _, note := range document.Notes {
		if note.MergedIn == int(number) && hasNote(source, note) {
			brought = append(brought, note)
		}
	}
	return brought
}

// hasNote goes by the commit too, since a block of ours may cite the same pull request as an upstream's note.
func hasNote(release *notes.Release, note notes.Note) bool {
	return slices.ContainsFunc(release.Notes, func(own notes.Note) bool { return own.URL == note.URL && own.Commit == note.Commit })
}
