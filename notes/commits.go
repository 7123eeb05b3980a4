package notes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/input/claims"
	"github.com/relnotes/relnotes/internal/input/description"
	"github.com/relnotes/relnotes/internal/input/titles"
	"github.com/relnotes/relnotes/internal/warning"
)

// readCommits lists those that no pull request holds, brought in or arrived by. If the rules say so, it reads each
// like a title, and also returns their notes, the newest first.
func (b *builder) readCommits() (commits []Commit, notes []Note) {
	commits = []Commit{}
	for at, state := range b.timeline.commits {
		if !state.hasNoPull() {
			continue
		}
		raw := b.timeline.graph.Commits[at]
		commit := Commit{SHA: raw.SHA, Subject: history.Subject(description.Clean(raw.Message))}
		if b.rules.DirectCommits {
			v := b.decideCommit(history.Position(at), commit.Subject)
			commit.Outcome = v.outcome
			commit.Reason = v.reason
			notes = append(notes, v.notes...)
		}
		commits = append(commits, commit)
	}
	if len(notes) > 0 && len(b.opts.Filters.Paths) > 0 {
		message := fmt.Sprintf("the files of commits without a pull request are not known, so the path filter keeps all %d", len(notes))
		b.warnings = append(b.warnings, Warning{Code: warning.UnlistedFiles, Message: message})
	}
	slices.Reverse(notes)
	return commits, notes
}

func (b *builder) decideCommit(at history.Position, subject string) verdict {
	state := b.timeline.commits[at]
	undoesNew := func(r revert) bool {
		return r.Certainty == claims.Sure && (r.commit != nowhere || (r.pull != nil && r.pull.inRange))
	}
	switch {
	case len(state.undoneBy) > 0:
		return without(Reverted, "undone by %s", state.undoneBy)
	case slices.ContainsFunc(state.reverts, undoesNew):
		return without(None, "is a revert of work that no release has had")
	}
	return b.readCommit(at, subject)
}

func (b *builder) commitURL(sha string) string { return b.snap.Repository.URL + "/commit/" + sha }

// readCommit is what a commit says by itself.
func (b *builder) readCommit(at history.Position, subject string) verdict {
	commit := b.timeline.graph.Commits[at]
	rules := *b.rules
	rules.TitleFallback = true
	_, body, _ := strings.Cut(commit.Message, "\n")
	title := rules.readTitle(subject, body)
	switch {
	case b.timeline.graph.IsMerge(at):
		return without(None, "is a merge")
	case title.text == "" || titles.OnlyReleases(subject):
		return without(None, "only makes a release")
	case title.silence != "":
		return without(None, "%s", title.silence)
	}
	c := &change{PullRequest: &snapshot.PullRequest{Title: subject, URL: b.commitURL(commit.SHA), MergeCommit: commit.SHA}}
	c.base = b.baseNote(c, nil)
	c.base.Author = Author{}
	title.describe(&c.base)
	v := b.filterByLabels(c, publish("its subject is used", c.base.withText(title.text)))
	for i, note := range v.notes {
		v.notes[i] = b.finish(c, note)
	}
	return v
}
