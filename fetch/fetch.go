// Package fetch collects the pull requests merged between two refs into a snapshot.
// It returns a complete snapshot or an error, never a part of one.
package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/github"
	"github.com/relnotes/relnotes/internal/github/cache"
)

// Options say what to fetch, and how. Repo and Token are required.
type Options struct {
	// Repo is [HOST/]OWNER/NAME or a URL.
	Repo  string
	Token string
	// APIURL and GraphQLURL replace the host's usual endpoints.
	APIURL, GraphQLURL string

	// From and To are tags, branches or SHAs, as GitHub has them. To defaults to the default branch,
	// and From to the previous release.
	From, To string
	// TagPrefix and Version guide the search for the previous release. Version is To's, if To is not its tag.
	TagPrefix, Version string
	// FromStart begins the range at the first commit. From is then ignored.
	FromStart bool
	// Thorough looks up every commit, even those that a merge explains.
	Thorough bool
	// Modules are the paths of the go.mod files to read at both ends.
	Modules []string
	// Files also lists the files that each pull request changed, which path filters need.
	Files bool
	// Shipped also fetches TO..FROM, to tell which changes FROM already has as backports.
	Shipped bool
	// Also names pull requests to fetch even if they are outside the range.
	Also []int

	// Clone is a checkout to read commits from. It is passed over if it lacks any.
	Clone string
	// CacheDir keeps answers between runs. Empty means no cache.
	CacheDir string

	// RequestTimeout defaults to 30 seconds.
	RequestTimeout time.Duration
	// Retries defaults to 6. A negative number means none.
	Retries int
	// MaxWait bounds the total wait for rate limits. It defaults to 15 minutes; a negative one means never wait.
	MaxWait time.Duration
	// Concurrency bounds the requests in flight. It defaults to 8.
	Concurrency int

	// Log, Debug and Progress may be nil, and may be called from several goroutines.
	// Log is told what a person waiting should know, and Debug the rest.
	Log, Debug func(message string)
	Progress   func(stage string, done, total int)
}

// ErrUnknownRef is in the error for a From or To that the repository does not have.
var ErrUnknownRef = errors.New("unknown ref")

// Range fetches the range that opts describe.
func Range(ctx context.Context, opts Options) (*snapshot.Snapshot, error) {
	f, err := newFetcher(opts)
	if err != nil {
		return nil, err
	}
	defer f.close()
	if err := f.open(ctx); err != nil {
		return nil, err
	}
	graph, err := f.listRange(ctx)
	if err != nil {
		return nil, err
	}
	if err := f.revalidate(ctx, graph); err != nil {
		return nil, err
	}
	if f.snap.Range, err = f.collect(ctx, graph); err != nil {
		return nil, err
	}
	numbers := slices.Concat(f.snap.Range.PullRequests, opts.Also)
	if opts.Shipped {
		if f.snap.Shipped, err = f.shipped(ctx); err != nil {
			return nil, err
		}
		numbers = append(numbers, f.snap.Shipped.PullRequests...)
	}
	if f.snap.PullRequests, err = f.withReferences(ctx, numbers); err != nil {
		return nil, err
	}
	if opts.Files {
		if err := f.addFiles(ctx); err != nil {
			return nil, err
		}
	}
	return f.snap, nil
}

func (f *fetcher) shipped(ctx context.Context) (*snapshot.Span, error) {
	if f.snap.From.SHA == "" {
		return &snapshot.Span{}, nil
	}
	graph, err := f.listCommits(ctx, f.snap.To, f.snap.From)
	if err != nil {
		return nil, err
	}
	span, err := f.collect(ctx, graph)
	return &span, err
}

// PullRequests fetches some pull requests, merged or not, and those that they refer to. The snapshot has no range.
func PullRequests(ctx context.Context, opts Options, numbers ...int) (*snapshot.Snapshot, error) {
	f, err := newFetcher(opts)
	if err != nil {
		return nil, err
	}
	defer f.close()
	err = f.client.Do(ctx, func(ctx context.Context) error {
		var q query
		repository := selectRepository(&q)
		if err := f.send(ctx, &q); err != nil {
			return err
		}
		return repository(f)
	})
	if err != nil {
		return nil, err
	}
	if f.snap.PullRequests, err = f.withReferences(ctx, numbers); err != nil {
		return nil, err
	}
	return f.snap, nil
}

// A fetcher is one run.
type fetcher struct {
	opts    Options
	client  *github.Client
	repo    github.Repo
	host    string // where the answers come from
	cache   *cache.Cache
	snap    *snapshot.Snapshot
	recent  recentPage
	doubted []string
}

func newFetcher(opts Options) (*fetcher, error) {
	repo, err := github.ParseRepo(opts.Repo)
	if err != nil {
		return nil, err
	}
	if opts.Token == "" {
		return nil, failure.Input("no token; GitHub's GraphQL API needs one, even for a public repository")
	}
	endpoints := github.EndpointsOf(repo)
	if opts.APIURL != "" {
		endpoints = github.EndpointsAt(opts.APIURL)
	}
	endpoints.GraphQL = cmp.Or(opts.GraphQLURL, endpoints.GraphQL)
	client, err := github.New(github.Options{
		Endpoints: endpoints, Token: opts.Token, Timeout: opts.RequestTimeout,
		Retries: opts.Retries, MaxWait: opts.MaxWait, Concurrency: opts.Concurrency, Log: opts.Log,
	})
	if err != nil {
		return nil, err
	}
	return &fetcher{
		opts: opts, client: client, repo: repo, host: client.REST.BaseURL.Host,
		cache: cache.New(), snap: &snapshot.Snapshot{Version: snapshot.Version},
	}, nil
}

// close saves the cache after a failure too, so that the next run resumes.
func (f *fetcher) close() {
	if err := f.cache.Save(); err != nil {
		f.log("the cache was not saved, so the next run will need more requests: %v", err)
	}
	f.debug("made %d requests", f.client.Requests())
	f.client.Close()
}

func (f *fetcher) log(format string, args ...any) {
	if f.opts.Log != nil {
		f.opts.Log(fmt.Sprintf(format, args...))
	}
}

func (f *fetcher) debug(format string, args ...any) {
	if f.opts.Debug != nil {
		f.opts.Debug(fmt.Sprintf(format, args...))
	}
}

func (f *fetcher) progress(stage string, done, total int) {
	if f.opts.Progress != nil {
		f.opts.Progress(stage, done, total)
	}
}
