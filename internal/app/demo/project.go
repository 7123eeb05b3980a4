package demo

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/relnotes/relnotes/fetch"
	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/git/previous"
	"github.com/relnotes/relnotes/internal/git/versions"
)

// A Project is the demo's whole history.
type Project struct {
	// release is the one in snapshot.json. Its list of pull requests has all the others too.
	release *snapshot.Snapshot
	commits []snapshot.Commit
	tags    []snapshot.End
	heads   map[string]snapshot.End
}

// NewProject follows the style of a preset.
func NewProject(preset string) (*Project, error) {
	release, err := Snapshot()
	if err != nil {
		return nil, err
	}
	p := &Project{release: release, heads: map[string]snapshot.End{}}
	for _, s := range before {
		p.take(s)
	}
	p.commits = append(p.commits, release.Range.Commits...)
	p.heads["main"] = snapshot.End{Ref: "main", SHA: release.To.SHA, Date: release.To.Date}
	p.tags = append(p.tags, release.To)
	for _, s := range after {
		p.take(s)
	}
	p.addDetails()
	release.FirstTimers = &[]string{"eli"}
	restyleAll(release, preset)
	return p, nil
}

func (p *Project) take(s step) {
	head := p.heads[cmp.Or(s.from, s.branch)]
	head.Ref = s.branch
	p.heads[s.branch] = head
	if s.number == 0 {
		return
	}
	pull := p.pullRequest(s)
	if !s.isOpen {
		pull.MergedAt, _ = time.Parse(time.DateTime, "2026-"+s.day+" 09:30:00") // the days are this package's own
		pull.MergeCommit = fmt.Sprintf("%.20x", sha256.Sum256([]byte(pull.Title)))
		if s.tag == p.release.From.Ref {
			pull.MergeCommit = p.release.From.SHA
		}
		p.commits = append(p.commits, snapshot.Commit{
			SHA: pull.MergeCommit, Parents: strings.Fields(head.SHA), Message: pull.Title, PullRequests: []int{s.number},
		})
		p.heads[s.branch] = snapshot.End{Ref: s.branch, SHA: pull.MergeCommit, Date: pull.MergedAt}
	}
	if s.tag != "" {
		p.tags = append(p.tags, snapshot.End{Ref: s.tag, SHA: pull.MergeCommit, IsTag: true, Date: pull.MergedAt})
	}
	p.release.PullRequests = append(p.release.PullRequests, pull)
}

func (p *Project) pullRequest(s step) snapshot.PullRequest {
	pull := snapshot.PullRequest{
		Number: s.number, Title: s.title, Body: fenced("release-note", s.note), Labels: []string{"kind/" + s.kind},
		URL: fmt.Sprintf("%s/pull/%d", p.release.Repository.URL, s.number), Author: snapshot.Author{Login: s.author}, BaseBranch: s.branch,
	}
	if strings.HasPrefix(s.note, "ACTION REQUIRED") {
		pull.Labels = append(pull.Labels, "release-note-action-required")
	}
	if s.copies != 0 {
		pull.Title = "[" + s.branch + "] " + p.release.PullRequest(s.copies).Title
		pull.Body = fmt.Sprintf("Backport of #%d.", s.copies)
		pull.Labels = nil
		pull.Author.Login = "backport-bot"
	}
	return pull
}

// Refs are the demo's tags and branches.
func (p *Project) Refs(context.Context, bool) (snapshot.Refs, error) {
	all := snapshot.Refs{Repository: p.release.Repository, Default: p.heads["main"], Tags: p.tags}
	for _, head := range p.heads {
		all.Branches = append(all.Branches, snapshot.ReleaseBranch{End: head})
	}
	return all, nil
}

// Resolve finds a branch or a commit.
func (p *Project) Resolve(_ context.Context, ref string) (snapshot.End, error) {
	if head, found := p.heads[strings.TrimPrefix(ref, "refs/heads/")]; found {
		return head, nil
	}
	if at := slices.IndexFunc(p.commits, func(c snapshot.Commit) bool { return history.IsAbbreviation(ref, c.SHA) }); at >= 0 {
		return snapshot.End{Ref: ref, SHA: p.commits[at].SHA}, nil
	}
	return snapshot.End{}, failure.WithHint(failure.Input("the demo has no tag, branch or commit %q", ref),
		"its releases run from %s to v1.4.1", p.tags[0].Ref)
}

// History is all of it, whatever the question.
func (p *Project) History(ctx context.Context, opts fetch.Options, q fetch.Question) (*snapshot.History, []*snapshot.Snapshot, error) {
	pool := history.NewPool("")
	pool.Add(p.commits)
	h := &snapshot.History{Repository: p.release.Repository, PullRequests: slices.Clone(p.release.PullRequests), Details: allDetails}
	tips := slices.AppendSeq(slices.Clone(p.tags), maps.Values(p.heads))
	for i, commits := range pool.Split(tips) {
		h.Parts = append(h.Parts, snapshot.Part{Span: snapshot.Span{Commits: commits.Commits}, Tip: tips[i]})
	}
	ranges, err := previous.NewPooled(pool, q.Refs, versions.Scheme{}, false, nil).Ranges(ctx, q.Releases, q.From, q.To)
	for _, snap := range ranges {
		if len(snap.Range.Commits) == 0 && snap.From.SHA != snap.To.SHA {
			return nil, nil, failure.Input("the range is reversed: %s is an ancestor of %s", snap.To.Ref, snap.From.Ref)
		}
		changesModules := slices.ContainsFunc(snap.Range.Commits, func(c snapshot.Commit) bool { return c.SHA == p.release.To.SHA })
		if len(opts.Modules) > 0 && changesModules {
			snap.Modules = p.release.Modules
		}
	}
	return h, ranges, err
}
