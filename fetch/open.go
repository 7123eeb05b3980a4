package fetch

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/github"
	"github.com/relnotes/relnotes/internal/github/cache"
)

// open resolves the range. Given both ends, that is one query, which also has their go.mod files and the latest merges.
func (f *fetcher) open(ctx context.Context) (err error) {
	from, to := &endQuery{ref: f.opts.From}, &endQuery{ref: cmp.Or(f.opts.To, "HEAD")}
	ends := []*endQuery{from, to}
	if f.opts.FromStart || from.ref == "" {
		ends = ends[1:]
	}
	if err := f.resolve(ctx, ends, true); err != nil {
		return err
	}
	if f.snap.To = to.end(); to.ref == "HEAD" {
		f.snap.To.Ref = f.snap.Repository.DefaultBranch
	}
	if from.ref == "" && !f.opts.FromStart {
		if from.ref, err = f.previousRelease(ctx); err == nil && from.ref != "" {
			from.onlyTag = true
			err = f.resolve(ctx, []*endQuery{from}, false)
		}
		if err != nil {
			return err
		}
	}
	f.snap.From = from.end()
	if f.opts.CacheDir != "" {
		f.cache = cache.Open(f.opts.CacheDir, f.host, f.repo.String(), f.client.Now())
	}
	return f.readModules(ctx, from, to)
}

func (f *fetcher) resolve(ctx context.Context, ends []*endQuery, withRecent bool) error {
	for _, end := range ends {
		if strings.ContainsFunc(end.ref, func(r rune) bool { return r == ':' || unicode.IsSpace(r) || unicode.IsControl(r) }) {
			return failure.Input("%q cannot be a tag, branch or commit", end.ref)
		}
	}
	for settled := false; !settled; {
		err := f.client.DoSized(ctx, github.NewSize(pageSize), func(ctx context.Context, most int) (int, error) {
			return most, f.askEnds(ctx, ends, withRecent, most)
		})
		if err != nil {
			return err
		}
		settled = true
		for _, end := range ends {
			settled = end.settle() && settled
		}
	}
	for _, end := range ends {
		if end.commit.value == nil || end.commit.value.Typename != "Commit" {
			return f.unknownRef(end.ref)
		}
	}
	return nil
}

func (f *fetcher) askEnds(ctx context.Context, ends []*endQuery, withRecent bool, recentCount int) error {
	var q query
	repository := selectRepository(&q)
	for _, end := range ends {
		end.add(&q, f.opts.Modules)
	}
	var recent func() *page[recentMerge]
	if withRecent {
		q.page(recentCount, "")
		recent = selectRecent(&q)
	}
	asked := f.client.Now()
	if err := f.send(ctx, &q); err != nil {
		return err
	}
	err := repository(f)
	for _, end := range ends {
		err = cmp.Or(err, end.check(f))
	}
	if err == nil && withRecent {
		f.recent.asked = asked
		f.recent.merges, f.recent.next, err = recent().read(recentPulls)
	}
	return err
}

// selectRepository adds the repository's own fields. The result takes them in, and follows a rename.
func selectRepository(q *query) func(*fetcher) error {
	name, url := add[string](q, "nameWithOwner"), add[string](q, "url")
	branch := add[struct{ Name string }](q, "defaultBranchRef")
	return func(f *fetcher) error {
		if name.value == nil || url.value == nil || !strings.Contains(*name.value, "/") {
			return github.Incomplete("no name for repository %s", f.repo)
		}
		if branch.value == nil && f.doubt("default branch") {
			return github.Incomplete("no default branch for %s", f.repo)
		}
		repo := &f.snap.Repository
		if !strings.EqualFold(*name.value, f.repo.String()) {
			repo.FormerName = f.repo.String()
			f.log("%s is now named %s", f.repo, *name.value)
		}
		repo.Name, repo.URL = *name.value, *url.value
		if branch.value != nil {
			repo.DefaultBranch = branch.value.Name
		}
		f.repo.Owner, f.repo.Name, _ = strings.Cut(repo.Name, "/")
		return nil
	}
}

// doubt is true the first time that something is null with no error. That may be a fault, or the truth.
func (f *fetcher) doubt(what string) bool {
	first := !slices.Contains(f.doubted, what)
	f.doubted = append(f.doubted, what)
	return first && f.opts.Retries >= 0
}

func (f *fetcher) unknownRef(ref string) error {
	err := failure.Input("%w %q: %s has no such tag, branch or commit", ErrUnknownRef, ref, f.repo)
	if remote, branch, ok := strings.Cut(ref, "/"); ok && (remote == "origin" || remote == "upstream") {
		return failure.WithHint(err, "refs are looked up on GitHub, not in the checkout; try %q", branch)
	}
	return failure.WithHint(err, "check the spelling, and that it has been pushed")
}
