package fetch

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/git/checkout"
	"github.com/relnotes/relnotes/internal/github"
	"github.com/relnotes/relnotes/internal/github/cache"
	"github.com/relnotes/relnotes/internal/github/graphql"
)

// resolveRange starts a snapshot. Given both ends, that takes one query.
func (s *Session) resolveRange(ctx context.Context, opts Options) (*snapshot.Snapshot, error) {
	if opts.Period != nil {
		return s.resolvePeriod(ctx, opts)
	}
	from := &endQuery{ref: opts.From, paths: opts.Modules}
	to := &endQuery{ref: cmp.Or(opts.To, "HEAD"), paths: slices.Concat(opts.Modules, templatePaths())}
	to.tagSearches = tagSearches(opts)
	to.withBranches = mayBeDefaultBranch(to.ref)
	ends := []*endQuery{from, to}
	if opts.FromStart || opts.From == "" {
		ends = ends[1:]
	}
	// A checkout that is not shallow will most likely give the commits.
	needsPages := !opts.FromStart && (s.opts.Clone == "" || checkout.Dir(s.opts.Clone).Holds(ctx) != nil)
	from.withDepth = needsPages
	to.withDepth = needsPages
	if err := s.resolve(ctx, ends, true); err != nil {
		return nil, err
	}
	snap := &snapshot.Snapshot{Version: snapshot.Version, Repository: s.repository, To: to.end, PullRequestTemplates: to.templates()}
	if opts.From == "" && !opts.FromStart {
		previous, err := s.previousRelease(ctx, to.end, opts)
		if err != nil {
			return nil, err
		}
		s.log("%s", previous.Explanation)
		snap.HighestTag = previous.Highest
		if previous.Tag != "" {
			from = &endQuery{ref: previous.Tag, paths: opts.Modules, onlyTag: true, withDepth: needsPages}
			if err := s.resolve(ctx, []*endQuery{from}, false); err != nil {
				return nil, err
			}
		}
	}
	snap.From = from.end
	snap.LaterTags = s.laterTags(snap, to.tagNames, opts.TagPrefix)
	if err := s.addReleaseBranches(ctx, snap, to.branches); err != nil {
		return nil, err
	}
	s.openCache()
	return snap, s.addModules(ctx, snap, opts.Modules, from, to)
}

// startWithoutRange starts a snapshot that has the default branch's templates, and no ends.
func (s *Session) startWithoutRange(ctx context.Context, withRecent bool) (*snapshot.Snapshot, error) {
	tip := &endQuery{ref: "HEAD", paths: templatePaths()}
	if err := s.resolve(ctx, []*endQuery{tip}, withRecent); err != nil {
		return nil, err
	}
	return &snapshot.Snapshot{Version: snapshot.Version, Repository: s.repository, PullRequestTemplates: tip.templates()}, nil
}

// openCache follows the first query, since the cache goes by the repository's present name and by GitHub's clock.
func (s *Session) openCache() {
	if client := s.remote.Client; s.opts.CacheDir != "" && !s.cacheOpen {
		s.cache = cache.Open(s.opts.CacheDir, client.REST.BaseURL.Host, s.repository.Name, client.Now())
		s.cacheOpen = true
	}
}

// resolve reads the repository's own fields, the ends with their files, and the latest merges if asked to.
func (s *Session) resolve(ctx context.Context, ends []*endQuery, withRecent bool) error {
	for _, end := range ends {
		if strings.ContainsFunc(end.ref, func(r rune) bool { return r == ':' || unicode.IsSpace(r) || unicode.IsControl(r) }) {
			return failure.Input("%q cannot be a tag, branch or commit", end.ref)
		}
	}
	err := s.remote.Client.DoSized(ctx, github.NewSize(graphql.PageSize), func(ctx context.Context, most int) (int, error) {
		var q graphql.Query
		readers := []func() error{s.selectRepository(&q)}
		for _, end := range ends {
			readers = append(readers, s.selectEnd(&q, end), selectTagNames(&q, end))
			if end.withBranches {
				readers = append(readers, selectBranchNames(&q, end))
			}
			if end.withDepth && most == graphql.PageSize { // counting may be what timed out
				readers = append(readers, s.selectDepth(&q, end))
			}
		}
		if withRecent {
			readers = append(readers, s.selectFirstRecent(&q, most))
		}
		err := s.remote.Send(ctx, &q)
		if err != nil {
			return most, err
		}
		for _, read := range readers {
			err = cmp.Or(err, read())
		}
		return most, err
	})
	if err != nil {
		return err
	}
	if slices.ContainsFunc(ends, func(end *endQuery) bool { return end.hiddenByBranch }) {
		return s.resolve(ctx, ends, withRecent)
	}
	for _, end := range ends {
		if end.end.SHA == "" {
			return s.unknownRef(end.ref)
		}
	}
	return nil
}

// An endQuery resolves one end of the range.
type endQuery struct {
	ref   string
	paths []string
	// As in git, a tag wins over a branch of the same name. Once hiddenByBranch has been seen, onlyTag is set.
	hiddenByBranch, onlyTag bool
	withDepth               bool
	// tagNames are the newest tags that contain one of tagSearches.
	tagSearches, tagNames []string
	// branches may be release branches. They are read only withBranches.
	withBranches bool
	branches     branchPage

	end   snapshot.End // zero if there is no such commit
	files []*blob      // one for each path
}

func (s *Session) selectEnd(q *graphql.Query, e *endQuery) (read func() error) {
	type endCommit struct {
		Typename string `graphql:"__typename"`
		OID      string
		Commit   struct{ CommittedDate time.Time } `graphql:"... on Commit"`
	}
	name, asTag := e.ref, "refs/tags/"+strings.TrimPrefix(e.ref, "refs/tags/")
	if e.onlyTag {
		name = asTag
	}
	selection := "object(expression:" + q.Variable(name+"^{commit}") + ")"
	tagField := graphql.Select[graphql.Object](q, "object(expression:%s)", q.Variable(asTag+"^{commit}"))
	commitField := graphql.Select[endCommit](q, "%s", selection)
	readFiles := s.selectFiles(q, selection, e)
	return func() error {
		tag, commit := tagField.Get(), commitField.Get()
		e.hiddenByBranch = !e.onlyTag && tag != nil && (commit == nil || commit.OID != tag.OID)
		e.onlyTag = e.onlyTag || e.hiddenByBranch
		switch {
		case commit == nil && s.isFirstNull("ref "+e.ref):
			return github.Incomplete("nothing for %s", e.ref)
		case commit != nil && !graphql.IsSHA(commit.OID):
			return github.Incomplete("no commit for %s", e.ref)
		case commit == nil || commit.Typename != "Commit":
			return nil
		}
		short := strings.TrimPrefix(strings.TrimPrefix(e.ref, "refs/tags/"), "refs/heads/")
		if e.ref == "HEAD" {
			short = s.repository.DefaultBranch
		}
		isTag := tag != nil && !strings.ContainsAny(e.ref, "~^") // v1.0.1~1 only starts from a tag
		e.end = snapshot.End{Ref: short, SHA: commit.OID, IsTag: isTag, Date: commit.Commit.CommittedDate.UTC()}
		return readFiles()
	}
}

func (s *Session) unknownRef(ref string) error {
	err := failure.Input("%w %q: %s has no such tag, branch or commit", ErrUnknownRef, ref, s.remote)
	if remote, branch, ok := strings.Cut(ref, "/"); ok && (remote == "origin" || remote == "upstream") {
		return failure.WithHint(err, "refs are looked up on GitHub, not in the checkout; try %q", branch)
	}
	return failure.WithHint(err, "check the spelling, and that it has been pushed")
}

func describe(from, to snapshot.End) string {
	if from.SHA == "" {
		return "the history of " + to.Ref
	}
	return from.Ref + ".." + to.Ref
}
