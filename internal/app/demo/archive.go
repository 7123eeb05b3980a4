package demo

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/git/archive"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/git/previous"
	"github.com/relnotes/relnotes/internal/git/refs"
	"github.com/relnotes/relnotes/internal/git/versions"
)

// An Archive is the demo's whole history.
type Archive struct {
	// release is the one in snapshot.json. Its list of pull requests has all the others too.
	release *snapshot.Snapshot
	commits []snapshot.Commit
	tags    []versions.Tag
	heads   map[string]snapshot.End
}

// NewArchive follows the style of a preset.
func NewArchive(preset string) (*Archive, error) {
	release, err := Snapshot()
	if err != nil {
		return nil, err
	}
	a := &Archive{release: release, heads: map[string]snapshot.End{}}
	for _, s := range before {
		a.take(s)
	}
	a.commits = append(a.commits, release.Range.Commits...)
	a.heads["main"] = snapshot.End{Ref: "main", SHA: release.To.SHA, Date: release.To.Date}
	a.tags = append(a.tags, versions.Tag{Name: release.To.Ref, Commit: release.To.SHA, Date: release.To.Date})
	for _, s := range after {
		a.take(s)
	}
	restyleAll(release, preset)
	return a, nil
}

func (a *Archive) take(s step) {
	head := a.heads[cmp.Or(s.from, s.branch)]
	head.Ref = s.branch
	a.heads[s.branch] = head
	if s.number == 0 {
		return
	}
	pull := a.pullRequest(s)
	if !s.isOpen {
		pull.MergedAt, _ = time.Parse(time.DateTime, "2026-"+s.day+" 09:30:00") // the days are this package's own
		pull.MergeCommit = fmt.Sprintf("%.20x", sha256.Sum256([]byte(pull.Title)))
		if s.tag == a.release.From.Ref {
			pull.MergeCommit = a.release.From.SHA
		}
		a.commits = append(a.commits, snapshot.Commit{
			SHA: pull.MergeCommit, Parents: strings.Fields(head.SHA), Message: pull.Title, PullRequests: []int{s.number},
		})
		a.heads[s.branch] = snapshot.End{Ref: s.branch, SHA: pull.MergeCommit, Date: pull.MergedAt}
	}
	if s.tag != "" {
		a.tags = append(a.tags, versions.Tag{Name: s.tag, Commit: pull.MergeCommit, Date: pull.MergedAt})
	}
	a.release.PullRequests = append(a.release.PullRequests, pull)
}

func (a *Archive) pullRequest(s step) snapshot.PullRequest {
	pull := snapshot.PullRequest{
		Number: s.number, Title: s.title, Body: fenced("release-note", s.note), Labels: []string{"kind/" + s.kind},
		URL: fmt.Sprintf("%s/pull/%d", a.release.Repository.URL, s.number), Author: snapshot.Author{Login: s.author}, BaseBranch: s.branch,
	}
	if strings.HasPrefix(s.note, "ACTION REQUIRED") {
		pull.Labels = append(pull.Labels, "release-note-action-required")
	}
	if s.copies != 0 {
		pull.Title = "[" + s.branch + "] " + a.release.PullRequest(s.copies).Title
		pull.Body = fmt.Sprintf("Backport of #%d.", s.copies)
		pull.Labels = nil
		pull.Author.Login = "backport-bot"
	}
	return pull
}

// Refs are the demo's tags and branches.
func (a *Archive) Refs() refs.Refs {
	all := refs.Refs{Repository: a.release.Repository, Default: a.heads["main"], Tags: a.tags}
	for _, head := range a.heads {
		all.Branches = append(all.Branches, refs.Branch{End: head})
	}
	return all
}

// Resolve finds a tag, a branch or a commit.
func (a *Archive) Resolve(_ context.Context, ref string) (snapshot.End, error) {
	if end := cmp.Or(a.Refs().Tag(ref), a.heads[strings.TrimPrefix(ref, "refs/heads/")]); end.SHA != "" {
		return end, nil
	}
	if at := slices.IndexFunc(a.commits, func(c snapshot.Commit) bool { return history.IsAbbreviation(ref, c.SHA) }); at >= 0 {
		return snapshot.End{Ref: ref, SHA: a.commits[at].SHA}, nil
	}
	return snapshot.End{}, failure.WithHint(failure.Input("the demo has no tag, branch or commit %q", ref),
		"its releases run from %s to v1.4.1", a.tags[0].Name)
}

// Changes has every pull request, open ones too.
func (a *Archive) Changes(_ context.Context, _ []int, commits []string) (*snapshot.Snapshot, error) {
	snap := a.snapshot(refs.Cut{}, history.New(nil, ""))
	for _, commit := range a.commits {
		if slices.Contains(commits, commit.SHA) {
			snap.NamedCommits = append(snap.NamedCommits, snapshot.NamedCommit{SHA: commit.SHA, PullRequests: commit.PullRequests})
		}
	}
	return snap, nil
}

// Proposals leaves them to Changes.
func (a *Archive) Proposals(context.Context, []string) ([]int, error) { return nil, nil }

// Past is the whole history of the tips.
func (a *Archive) Past(_ context.Context, _ []string, tips []snapshot.End) (*refs.Past, error) {
	past := refs.NewPast("")
	return past, past.Extend(tips, func(_, tip snapshot.End) (*history.Graph, error) { return history.New(a.commits, tip.SHA), nil })
}

func (a *Archive) whole(ctx context.Context) *history.Pool {
	var tips []snapshot.End
	for _, head := range a.heads {
		tips = append(tips, head)
	}
	past, _ := a.Past(ctx, nil, tips) // it cannot fail
	return past.Pool
}

// Chooser needs no pool but its own.
func (a *Archive) Chooser(_ *history.Pool, scheme versions.Scheme) *previous.Pooled {
	return previous.NewPooled(a.whole(context.Background()), a.Refs(), scheme, nil)
}

// Snapshots cuts them from the history.
func (a *Archive) Snapshots(ctx context.Context, _ *history.Pool, cuts []refs.Cut, wants archive.Wants) ([]*snapshot.Snapshot, error) {
	pool := a.whole(ctx)
	var snaps []*snapshot.Snapshot
	for _, cut := range cuts {
		commits, _ := pool.Between(cut.From.SHA, cut.To.SHA)
		if len(commits.Commits) == 0 && cut.From.SHA != cut.To.SHA && wants.MayBeReversed {
			return nil, failure.Input("the range is reversed: %s is an ancestor of %s", cut.To.Ref, cut.From.Ref)
		}
		snap := a.snapshot(cut, cmp.Or(cut.Commits, commits))
		shipped, _ := pool.Between(cut.To.SHA, cut.From.SHA)
		snap.Shipped = new(spanOf(cmp.Or(shipped, history.New(nil, ""))))
		if len(wants.Modules) > 0 && commits.Has(a.release.To.SHA) { // only that release changes go.mod
			snap.Modules = a.release.Modules
		}
		snaps = append(snaps, snap)
	}
	return snaps, nil
}

func (a *Archive) snapshot(cut refs.Cut, commits *history.Graph) *snapshot.Snapshot {
	return &snapshot.Snapshot{
		Version: snapshot.Version, Repository: a.release.Repository, From: cut.From, To: cut.To,
		Range: spanOf(commits), PullRequests: a.release.PullRequests,
	}
}

func spanOf(g *history.Graph) snapshot.Span {
	span := snapshot.Span{Commits: g.Commits}
	for _, commit := range g.Commits {
		span.PullRequests = append(span.PullRequests, commit.PullRequests...)
	}
	return span
}
