package fetch

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/archive"
	"github.com/relnotes/relnotes/internal/git/checkout"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/git/previous"
	"github.com/relnotes/relnotes/internal/git/refs"
	"github.com/relnotes/relnotes/internal/git/versions"
	"github.com/relnotes/relnotes/internal/github/graphql"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

// A remoteArchive answers for many releases at once.
type remoteArchive struct {
	session *Session
	refs    refs.Refs
	// tip is the default branch, with its templates.
	tip *endQuery
}

// Archive reads all tags and release branches. It is for relnotes' own commands.
func (s *Session) Archive(ctx context.Context) (archive.Archive, error) {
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
	return &remoteArchive{session: s, refs: all, tip: tip}, err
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
	found, err := listBranches[branchRef](ctx, s, ".") // the name of each has X.Y or X.x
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

func (h *remoteArchive) Refs() refs.Refs { return h.refs }

func (h *remoteArchive) Resolve(ctx context.Context, ref string) (snapshot.End, error) {
	if tag := h.refs.Tag(ref); tag.SHA != "" {
		return tag, nil
	}
	end := &endQuery{ref: ref}
	err := h.session.resolve(ctx, []*endQuery{end}, false)
	return end.end, err
}

func (h *remoteArchive) Changes(ctx context.Context, numbers []int, commits []string) (*snapshot.Snapshot, error) {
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

func (h *remoteArchive) Past(ctx context.Context, since []string, tips []snapshot.End) (*refs.Past, error) {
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
func (h *remoteArchive) floorBelow(ctx context.Context, sha string) (string, error) {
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

func (h *remoteArchive) Chooser(pool *history.Pool, scheme versions.Scheme) *previous.Pooled {
	return previous.NewPooled(pool, h.refs, scheme, remoteAncestry{h.session})
}

func (h *remoteArchive) newSnapshot(cut refs.Cut) *snapshot.Snapshot {
	return &snapshot.Snapshot{
		Version: snapshot.Version, Repository: h.refs.Repository, From: cut.From, To: cut.To, PullRequestTemplates: h.tip.templates(),
	}
}

func (h *remoteArchive) Snapshots(ctx context.Context, pool *history.Pool, cuts []refs.Cut, wants archive.Wants) ([]*snapshot.Snapshot, error) {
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
		d := &draft{snap: h.newSnapshot(cut), commits: cut.Commits, also: wants.Also}
		drafts = append(drafts, d)
		snaps = append(snaps, d.snap)
		if cut.Commits != nil {
			continue
		}
		ranges = append(ranges, d.snap)
		var err error
		if d.commits, err = between(cut.From, cut.To); err == nil && wants.Shipped {
			d.shipped, err = between(cut.To, cut.From)
		}
		if err == nil {
			err = checkRange(d.snap, d.commits, !wants.MayBeReversed)
		}
		if err != nil {
			return nil, err
		}
	}
	return snaps, together(ctx,
		func(ctx context.Context) error {
			return s.addFilesAtEnds(ctx, ranges, wants.Modules, h.tip.offeredTemplates())
		},
		func(ctx context.Context) error { return s.complete(ctx, drafts, wants) })
}
