package fetch

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/checkout"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/git/previous"
	"github.com/relnotes/relnotes/internal/git/refs"
	"github.com/relnotes/relnotes/internal/git/versions"
	"github.com/relnotes/relnotes/internal/github/graphql"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

// A History answers for many releases at once. It serves relnotes' own commands, and may change in any release.
type History struct {
	session   *Session
	refs      refs.Refs
	templates []string
}

// History reads all tags and release branches.
func (s *Session) History(ctx context.Context) (*History, error) {
	tip := &endQuery{ref: "HEAD", paths: templatePaths()}
	if err := s.resolve(ctx, []*endQuery{tip}, true); err != nil {
		return nil, err
	}
	s.openCache()
	if err := s.revalidate(ctx); err != nil {
		return nil, err
	}
	var branches []refs.Branch
	err := together(ctx, s.readAllTags, func(ctx context.Context) (err error) {
		branches, err = s.releaseBranches(ctx)
		return err
	})
	all := refs.Refs{Repository: s.repository, Default: tip.end, Tags: s.tags.known(), Branches: branches}
	return &History{session: s, refs: all, templates: tip.templates()}, err
}

func (s *Session) releaseBranches(ctx context.Context) ([]refs.Branch, error) {
	type branchRef struct {
		Name   string
		Target struct {
			Commit struct {
				OID, Message  string
				CommittedDate time.Time
			} `graphql:"... on Commit"`
		}
	}
	found, err := listBranches[branchRef](ctx, s, ".") // the name of each has X.Y
	var branches []refs.Branch
	for _, ref := range found {
		commit := ref.Target.Commit
		end := snapshot.End{Ref: ref.Name, SHA: commit.OID, Date: commit.CommittedDate.UTC()}
		if !graphql.IsSHA(end.SHA) {
			return nil, fmt.Errorf("GitHub gave no commit for the branch %s; run again", ref.Name)
		}
		branches = append(branches, refs.Branch{End: end, Subject: history.Subject(commit.Message)})
	}
	return branches, err
}

// Refs are as they were when the History was made.
func (h *History) Refs() refs.Refs { return h.refs }

// Resolve finds a tag, a branch or a commit.
func (h *History) Resolve(ctx context.Context, ref string) (snapshot.End, error) {
	if tag := h.refs.Tag(ref); tag.SHA != "" {
		return tag, nil
	}
	end := &endQuery{ref: ref}
	err := h.session.resolve(ctx, []*endQuery{end}, false)
	return end.end, err
}

// Changes fetches some pull requests, those of some commits, and all that they name. The snapshot has no range.
func (h *History) Changes(ctx context.Context, numbers []int, commits []string) (*snapshot.Snapshot, error) {
	s := h.session
	if err := s.loadLinks(ctx, commits, nil); err != nil {
		return nil, err
	}
	d := &draft{snap: h.newSnapshot(refs.Cut{}), also: slices.Clone(numbers)}
	for _, sha := range commits {
		linked := pullref.Convert[int](s.linked(sha))
		d.also = append(d.also, linked...)
		d.snap.NamedCommits = append(d.snap.NamedCommits, snapshot.NamedCommit{SHA: sha, PullRequests: linked})
	}
	return d.snap, s.addReferences(ctx, d)
}

// Proposals lists the open pull requests into the branches.
func (h *History) Proposals(ctx context.Context, branches []string) ([]int, error) {
	s := h.session
	selectOpen := func(q *graphql.Query, branch, page string) graphql.Field[graphql.Page[pullNode]] {
		return graphql.Select[graphql.Page[pullNode]](q, "pullRequests(baseRefName:%s,states:OPEN,%s)", q.Variable(branch), page)
	}
	type open struct {
		branch string
		nodes  []pullNode
	}
	var numbers []int
	err := batchQuery[string, open]{
		stage: "looking for open backports", size: pullsPerQuery,
		choose: func(q *graphql.Query, branch string) func() (open, string, error) {
			page := selectOpen(q, branch, "first:10")
			return func() (open, string, error) {
				nodes, cursor, err := page.Get().Read("open pull requests")
				return open{branch, nodes}, cursor, err
			}
		},
		complete: func(ctx context.Context, o *open, cursor string) error {
			pages := graphql.Pager[pullNode]{Repository: s.remote, What: "open pull requests", Cursor: cursor}
			pages.Select = func(q *graphql.Query) graphql.Field[graphql.Page[pullNode]] {
				return selectOpen(q, o.branch, "first:$first,after:$after")
			}
			rest, err := pages.Rest(ctx)
			o.nodes = append(o.nodes, rest...)
			return err
		},
		store: func(_ string, o open) {
			for _, node := range o.nodes {
				numbers = append(numbers, node.Number)
				if pull, moreLabels, err := node.read(); moreLabels == "" && err == nil { // any other is fetched by its number
					s.cache.AddPull(pull)
				}
			}
		},
	}.run(ctx, s, branches)
	return sortedSet(numbers), err
}

// Past lists the commits of the tips, back to just before each of the commits in since, or else to the first.
// It is cheapest if the earliest of those comes first.
func (h *History) Past(ctx context.Context, since []string, tips []snapshot.End) (*refs.Past, error) {
	var past *refs.Past
	list := func(base, tip snapshot.End) (*history.Graph, error) {
		h.session.progress(listingCommits, slices.Index(tips, tip), len(tips))
		return h.session.listCommits(ctx, base, tip)
	}
	if len(since) == 0 {
		past = refs.NewPast("")
		return past, past.Extend(tips, list)
	}
	for _, sha := range since {
		if past != nil && past.Has(sha) && past.Covers(sha) {
			continue
		}
		floor, err := h.floorBelow(ctx, sha)
		if err != nil {
			return nil, err
		}
		if past != nil && (past.Has(floor) || past.Covers(floor)) {
			continue
		}
		past = refs.NewPast(floor)
		if err := past.Extend(tips, list); err != nil || floor == "" {
			return past, err
		}
	}
	return past, nil
}

// floorBelow is the parent of a commit that the default branch has, and else the commit at which its branch left that.
func (h *History) floorBelow(ctx context.Context, sha string) (string, error) {
	side, err := h.session.listCommits(ctx, h.refs.Default, snapshot.End{Ref: history.Short(sha), SHA: sha})
	if err != nil {
		return "", err
	}
	if len(side.Commits) > 0 {
		return append(slices.Clip(side.Commits[0].Parents), "")[0], nil
	}
	if dir := checkout.Dir(h.session.opts.Clone); dir != "" {
		if parent, err := dir.Resolve(ctx, sha+"~1"); err == nil {
			return parent, nil
		}
	}
	parent, err := h.Resolve(ctx, sha+"~1")
	if errors.Is(err, ErrUnknownRef) { // it is the first commit
		return "", nil
	}
	return parent.SHA, err
}

// Chooser finds previous releases, in the pool where it can.
func (h *History) Chooser(pool *history.Pool, scheme versions.Scheme) *previous.Pooled {
	return previous.NewPooled(pool, h.refs, scheme, remoteAncestry{h.session})
}

func (h *History) newSnapshot(cut refs.Cut) *snapshot.Snapshot {
	return &snapshot.Snapshot{
		Version: snapshot.Version, Repository: h.refs.Repository, From: cut.From, To: cut.To, PullRequestTemplates: h.templates,
	}
}

// Snapshots gives for each range what Session.Range would. A cut that has its own commits gets only its pull requests.
func (h *History) Snapshots(ctx context.Context, pool *history.Pool, cuts []refs.Cut, opts Options) ([]*snapshot.Snapshot, error) {
	s := h.session
	between := func(from, to snapshot.End) (*history.Graph, error) {
		if graph, ok := pool.Between(from.SHA, to.SHA); ok {
			return graph, nil
		}
		return s.listCommits(ctx, from, to)
	}
	var drafts []*draft
	var snaps, ranges []*snapshot.Snapshot
	for _, cut := range cuts {
		d := &draft{snap: h.newSnapshot(cut), commits: cut.Commits, also: opts.Also}
		drafts = append(drafts, d)
		snaps = append(snaps, d.snap)
		if cut.Commits != nil {
			continue
		}
		ranges = append(ranges, d.snap)
		var err error
		if d.commits, err = between(cut.From, cut.To); err == nil && opts.Shipped {
			d.shipped, err = between(cut.To, cut.From)
		}
		if err == nil {
			err = checkRange(d.snap, d.commits, opts.From == "")
		}
		if err != nil {
			return nil, err
		}
	}
	return snaps, together(ctx,
		func(ctx context.Context) error { return s.addFilesAtEnds(ctx, ranges, opts.Modules) },
		func(ctx context.Context) error { return s.complete(ctx, drafts, opts) })
}
