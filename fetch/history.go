package fetch

import (
	"context"
	"slices"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/git/previous"
	"github.com/relnotes/relnotes/internal/git/versions"
)

// Past this many pull requests, the cache's copy of a history costs more in memory than reading it again would in time.
const largeHistory = 5000

// A Question says how much of a repository's history is needed.
type Question struct {
	// Refs are what Session.Refs gave.
	Refs snapshot.Refs
	// Tips are listed in this order, which costs least if each line's highest comes first, and the oldest line does.
	Tips []snapshot.End
	// Cuts end the history's first parts, in this order. Each other tip then has a part for what is left of it.
	Cuts []snapshot.End
	// Since are commits that the history must reach back past, the earliest first. An empty one stands for the first commit.
	Since []string
	// Commits are to be looked up, wherever they are.
	Commits []string
	// Releases are tags to build as releases, the lowest first. Each starts at its previous release.
	Releases []snapshot.End
	// From and To are the ends of an upgrade to build, unless they are zero.
	From, To snapshot.End
}

// History fetches what a question needs. Of the options it takes those that say what to fetch of a range, and which tags
// are releases. It also returns a snapshot for each release, or for the upgrade, which lists no pull request in full.
func (s *Session) History(ctx context.Context, opts Options, q Question) (*snapshot.History, []*snapshot.Snapshot, error) {
	pool, ranges, err := s.listForRanges(ctx, opts, &q)
	if err != nil {
		return nil, nil, err
	}
	parts, floor := partsOf(pool, slices.Concat(q.Cuts, q.Tips)), commitEnd(pool.Floor())
	f := s.newFollower(opts)
	f.floor = floor.SHA
	f.commits = slices.Clone(q.Commits)
	err = together(ctx,
		func(ctx context.Context) error {
			return s.addFilesAtEnds(ctx, ranges, opts.Modules, s.defaultTip.offeredTemplates())
		},
		func(ctx context.Context) error {
			if err := f.addParts(ctx, parts); err != nil {
				return err
			}
			return f.addEarlierPart(ctx, floor, len(ranges) > 0)
		})
	if err != nil {
		return nil, nil, err
	}
	h, err := f.finish(ctx)
	if err != nil {
		return nil, nil, err
	}
	h.Fill(ranges, s.defaultTip.templates())
	if opts.NoteFiles {
		if h.NoteFolders, err = s.readNoteFolders(ctx, f.noteRequests(h, ranges)); err != nil {
			return nil, nil, err
		}
	}
	if opts.FirstTimers {
		err = s.addFirstTimers(ctx, ranges...)
	}
	if len(h.PullRequests) > largeHistory {
		s.cache.Unload()
	}
	return h, ranges, err
}

// listForRanges lists a question's commits, and goes further back if that shows one of its ranges to start outside them.
func (s *Session) listForRanges(ctx context.Context, opts Options, q *Question) (*history.Pool, []*snapshot.Snapshot, error) {
	scheme, err := versions.NewScheme(opts.TagPrefix, opts.TagPattern)
	if err != nil {
		return nil, nil, err
	}
	chooserIn := func(pool *history.Pool) *previous.Pooled {
		return previous.NewPooled(pool, q.Refs, scheme, opts.Shipped, remoteAncestry{s})
	}
	if len(q.Releases) > 0 {
		start, err := chooserIn(history.NewPool("none")).Before(ctx, q.Releases[0])
		if err != nil {
			return nil, nil, err
		}
		q.Since = append(q.Since, start.SHA)
	}
	for {
		pool, err := s.listPool(ctx, *q)
		if err != nil {
			return nil, nil, err
		}
		ranges, err := chooserIn(pool).Ranges(ctx, q.Releases, q.From, q.To)
		if err != nil {
			return nil, nil, err
		}
		missing, isStart := firstUnlisted(pool, ranges, *q)
		if missing.SHA == "" {
			return pool, ranges, checkRanges(ranges, *q)
		}
		q.Since = append(q.Since, missing.SHA)
		if isStart {
			q.Tips = append(q.Tips, missing)
		}
	}
}

// firstUnlisted finds a commit that a range needs and the pool lacks, or returns zero. It is the range's start or, if that
// was merged back, the commit at which its branch was cut.
func firstUnlisted(pool *history.Pool, ranges []*snapshot.Snapshot, q Question) (missing snapshot.End, isStart bool) {
	for _, snap := range ranges {
		wasAsked := slices.Contains(q.Tips, snap.From) && slices.Contains(q.Since, snap.From.SHA)
		if !pool.Covers(snap.From.SHA) && !wasAsked {
			return snap.From, true
		}
		cut := history.New(snap.Range.Commits, snap.To.SHA).Base()
		if cut != "" && !pool.Covers(cut) && !slices.Contains(q.Since, cut) {
			return commitEnd(cut), false
		}
	}
	return snapshot.End{}, false
}

func checkRanges(ranges []*snapshot.Snapshot, q Question) error {
	for _, snap := range ranges {
		// A later release may have no commit of its own.
		mayBeEmpty := q.To.SHA == "" || (snap.From.IsTag && snap.To.IsTag && versions.CompareNames(snap.From.Ref, snap.To.Ref) < 0)
		if err := checkRange(snap, history.New(snap.Range.Commits, snap.To.SHA), mayBeEmpty); err != nil {
			return err
		}
	}
	return nil
}

// listPool lists the tips' commits down to a floor that lies below all of Since.
func (s *Session) listPool(ctx context.Context, q Question) (*history.Pool, error) {
	if len(q.Since) == 0 || slices.Contains(q.Since, "") {
		return s.listTips(ctx, "", q.Tips)
	}
	var pool *history.Pool
	for _, sha := range q.Since {
		if pool != nil && (pool.Floor() == "" || (pool.Has(sha) && pool.Covers(sha))) {
			continue
		}
		floor, err := s.floorBelow(ctx, sha, q.Refs.Default)
		if err == nil && (pool == nil || (!pool.Has(floor) && !pool.Covers(floor))) {
			pool, err = s.listTips(ctx, floor, q.Tips)
		}
		if err != nil {
			return nil, err
		}
	}
	return pool, nil
}

// listTips lists each tip from the last one before it that descends from the floor.
func (s *Session) listTips(ctx context.Context, floor string, tips []snapshot.End) (*history.Pool, error) {
	pool := history.NewPool(floor)
	base := commitEnd(floor)
	for i, tip := range tips {
		if pool.Has(tip.SHA) || tip.SHA == floor {
			continue
		}
		s.progress(listingCommits, i, len(tips))
		listed, err := s.listCommits(ctx, base, tip)
		if err != nil {
			return nil, err
		}
		pool.Add(listed.Commits)
		if pool.Covers(tip.SHA) {
			base = tip
		}
	}
	return pool, nil
}

// floorBelow is the parent of a commit that the default branch has, and else the commit at which its branch left that.
func (s *Session) floorBelow(ctx context.Context, sha string, defaultBranch snapshot.End) (string, error) {
	side, err := s.listCommits(ctx, defaultBranch, commitEnd(sha))
	if err != nil {
		return "", err
	}
	if len(side.Commits) > 0 {
		return side.Base(), nil
	}
	return s.parentOf(ctx, sha)
}

func commitEnd(sha string) snapshot.End { return snapshot.End{Ref: history.Short(sha), SHA: sha} }

// partsOf gives each tip that adds commits to those before it a part.
func partsOf(pool *history.Pool, tips []snapshot.End) []listedPart {
	var parts []listedPart
	from := commitEnd(pool.Floor())
	for i, commits := range pool.Split(tips) {
		if len(commits.Commits) > 0 {
			parts = append(parts, listedPart{from, tips[i], commits})
			from = tips[i]
		}
	}
	return parts
}
