package fetch

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/cache"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/github"
)

// open asks, in one query, for everything that does not depend on the commits:
// the repository, both ends with their go.mod files, and the latest merged pull requests.
func (f *fetcher) open(ctx context.Context) error {
	from, to := &endQuery{ref: f.opts.From}, &endQuery{ref: cmp.Or(f.opts.To, "HEAD")}
	ends := []*endQuery{from, to}
	if f.opts.FromStart || from.ref == "" {
		ends = ends[1:]
	}
	for _, end := range ends {
		if strings.ContainsFunc(end.ref, func(r rune) bool { return r == ':' || unicode.IsSpace(r) || unicode.IsControl(r) }) {
			return failure.Input("%q cannot be a tag, branch or commit", end.ref)
		}
	}
	for settled := false; !settled; {
		err := f.client.DoSized(ctx, github.NewSize(pageSize), func(ctx context.Context, most int) (int, error) {
			return most, f.askOpening(ctx, ends, most)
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
	f.snap.From, f.snap.To = from.end(), to.end()
	if f.opts.To == "" || f.opts.To == "HEAD" {
		f.snap.To.Ref = f.snap.Repository.DefaultBranch
	}
	if f.opts.CacheDir != "" {
		f.cache = cache.Open(f.opts.CacheDir, f.host, f.repo.String(), f.client.Now())
	}
	return f.readModules(ctx, from, to)
}

func (f *fetcher) askOpening(ctx context.Context, ends []*endQuery, recentCount int) error {
	var q query
	repository := selectRepository(&q)
	for _, end := range ends {
		end.add(&q, f.opts.Modules)
	}
	q.page(recentCount, "")
	recent := selectRecent(&q)
	asked := f.client.Now()
	if err := f.send(ctx, &q); err != nil {
		return err
	}
	if err := repository(f); err != nil {
		return err
	}
	for _, end := range ends {
		if err := end.check(f); err != nil {
			return err
		}
	}
	merges, next, err := recent().read(recentPulls)
	f.recent = recentPage{merges: merges, next: next, asked: asked}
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
	return first
}

func (f *fetcher) unknownRef(ref string) error {
	err := failure.Input("unknown ref %q: %s has no such tag, branch or commit", ref, f.repo)
	if remote, branch, ok := strings.Cut(ref, "/"); ok && (remote == "origin" || remote == "upstream") {
		return failure.WithHint(err, "refs are looked up on GitHub, not in the checkout; try %q", branch)
	}
	return failure.WithHint(err, "check the spelling, and that it has been pushed")
}

// An endQuery resolves one end of the range.
type endQuery struct {
	ref     string
	onlyTag bool // set once a branch has turned out to hide a tag of the same name

	tag    *slot[oid]
	commit *slot[endCommit]
	files  []func() fileAnswer
}

type endCommit struct {
	Typename string `graphql:"__typename"`
	OID      string
	Commit   struct{ CommittedDate time.Time } `graphql:"... on Commit"`
}

var objectID = regexp.MustCompile(`^[0-9a-f]{40}(?:[0-9a-f]{24})?$`)

func (e *endQuery) add(q *query, modules []string) {
	asTag := "refs/tags/" + strings.TrimPrefix(e.ref, "refs/tags/")
	name := e.ref
	if e.onlyTag {
		name = asTag
	}
	commit := q.variable(name + "^{commit}")
	e.tag = add[oid](q, "object(expression:%s)", q.variable(asTag+"^{commit}"))
	e.commit = add[endCommit](q, "object(expression:%s)", commit)
	e.files = nil
	for _, path := range modules {
		e.files = append(e.files, selectFile(q, commit, path))
	}
}

func (e *endQuery) check(f *fetcher) error {
	commit := e.commit.value
	if commit == nil {
		return nil
	}
	if !objectID.MatchString(commit.OID) {
		return github.Incomplete("no commit for %s", e.ref)
	}
	for _, answer := range e.files {
		switch file := answer(); {
		case file.commit != commit.OID:
			return github.Incomplete("two different commits for %s", e.ref)
		case file.blob == nil && !file.notFound && f.doubt("go.mod at "+e.ref):
			return github.Incomplete("nothing for a go.mod file at %s", e.ref)
		}
	}
	return nil
}

// settle is false if the query must be repeated because a tag and a branch share the name. As in git, the tag wins.
func (e *endQuery) settle() bool {
	if e.onlyTag || e.tag.value == nil || (e.commit.value != nil && e.commit.value.OID == e.tag.value.OID) {
		return true
	}
	e.onlyTag = true
	return false
}

func (e *endQuery) end() snapshot.End {
	if e.commit == nil {
		return snapshot.End{}
	}
	name := strings.TrimPrefix(strings.TrimPrefix(e.ref, "refs/tags/"), "refs/heads/")
	return snapshot.End{Ref: name, SHA: e.commit.value.OID, IsTag: e.tag.value != nil, Date: e.commit.value.Commit.CommittedDate.UTC()}
}

func describe(from, to snapshot.End) string {
	if from.SHA == "" {
		return "the history of " + to.Ref
	}
	return fmt.Sprintf("%s..%s", from.Ref, to.Ref)
}
