package dropin

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/relnotes/relnotes/fetch"
	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/cli/usage"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/atomicfile"
	"github.com/relnotes/relnotes/internal/git/checkout"
	"github.com/relnotes/relnotes/internal/github"
	"github.com/relnotes/relnotes/internal/github/cache"
)

const recording = "relnotes-snapshot.json"

func (a *app) connection() (fetch.Options, error) {
	token, err := github.TokenIn("GITHUB_TOKEN", a.Getenv)
	if err != nil {
		return fetch.Options{}, err
	}
	if token == "" {
		return fetch.Options{}, failure.WithHint(failure.Input("GITHUB_TOKEN is not set"), "GitHub's GraphQL API needs a token, even for a public repository")
	}
	opts := fetch.Options{
		Repo: a.org + "/" + a.repo, Token: token, CacheDir: cache.DefaultDir(),
		Log: a.console.Info, Debug: a.console.Debug, Progress: a.console.Progress,
	}
	if _, err := github.ParseRepo(opts.Repo); err != nil || strings.Count(opts.Repo, "/") != 1 {
		return opts, failure.Input("--org %q and --repo %q do not name a repository; each is one word", a.org, a.repo)
	}
	switch base, err := url.Parse(strings.TrimSuffix(a.baseURL, "/")); {
	case a.baseURL == "": // in a workflow, the token is for the workflow's host
		opts.APIURL, opts.GraphQLURL = cmp.Or(a.Getenv("GITHUB_API_URL"), github.EndpointsOf(github.Repo{}).REST), a.Getenv("GITHUB_GRAPHQL_URL")
	case err != nil || base.Host == "":
		return opts, failure.Input("--github-base-url %q is not a URL", a.baseURL)
	case strings.HasPrefix(base.Host, "api."), strings.HasSuffix(base.Path, "/api/v3"):
		opts.APIURL = base.String()
	default:
		opts.APIURL = base.String() + "/api/v3"
	}
	opts.GraphQLURL = cmp.Or(opts.GraphQLURL, github.EndpointsAt(opts.APIURL).GraphQL)
	return opts, nil
}

// snapshot names the ends by their revs, even where a SHA chose them.
func (a *app) snapshot(ctx context.Context) (snap *snapshot.Snapshot, err error) {
	defer a.console.EndProgress()
	if a.replay != "" {
		snap, err = a.replayed()
	} else {
		snap, err = a.fetched(ctx)
	}
	if err != nil {
		return nil, err
	}
	snap.From.Ref, snap.To.Ref = cmp.Or(a.startRev, snap.From.Ref), cmp.Or(a.endRev, snap.To.Ref)
	if a.record != "" {
		if err := os.MkdirAll(a.record, 0o777); err != nil {
			return nil, fmt.Errorf("cannot record: %w", err)
		}
		err = atomicfile.WriteFunc(filepath.Join(a.record, recording), 0o666, snap.Write)
	}
	if !a.dependencies {
		snap.Modules = nil
	}
	return snap, err
}

func (a *app) fetched(ctx context.Context) (*snapshot.Snapshot, error) {
	opts, err := a.connection()
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(a.repoPath); err == nil {
		opts.Clone = a.repoPath
	}
	if a.discover != "none" {
		if a.startRev, a.endRev, err = a.discoverRange(ctx, opts); err != nil {
			return nil, err
		}
		a.startSHA, a.endSHA = "", ""
		a.console.Infof("discovered the range %s..%s", a.startRev, cmp.Or(a.endRev, "the default branch"))
	} else if a.startSHA+a.startRev == "" || a.endSHA+a.endRev == "" {
		return nil, failure.WithHint(failure.Input("the range is not given"), "pass --start-rev or --start-sha, and --end-rev or --end-sha; or --discover")
	}
	opts.From, opts.To, opts.Modules = cmp.Or(a.startSHA, a.startRev), cmp.Or(a.endSHA, a.endRev), []string{"go.mod"}
	if opts.Clone != "" {
		if err := usage.ResolveHead(ctx, checkout.Dir(opts.Clone), a.console.Info, &opts.From, &opts.To); err != nil {
			return nil, err
		}
	}
	// The other tool looks refs up in its clone, where branches belong to origin.
	opts.From, opts.To = strings.TrimPrefix(opts.From, "origin/"), strings.TrimPrefix(opts.To, "origin/")
	return fetch.Range(ctx, opts)
}

func (a *app) replayed() (*snapshot.Snapshot, error) {
	path := filepath.Join(a.replay, recording)
	if others, _ := os.ReadDir(a.replay); len(others) > 0 {
		if _, err := os.Stat(path); err != nil {
			return nil, failure.WithHint(failure.Input("%s has no %s; recordings of Kubernetes' tool cannot be replayed", a.replay, recording),
				"record the range again with --record")
		}
	}
	snap, err := snapshot.ReadFile(path)
	if err != nil {
		return nil, err
	}
	asked := a.org + "/" + a.repo
	if repo := snap.Repository; asked != "kubernetes/kubernetes" && !strings.EqualFold(asked, repo.Name) && !strings.EqualFold(asked, repo.FormerName) {
		return nil, failure.Input("the recording is of %s, not of %s", repo.Name, asked)
	}
	if a.discover != "none" {
		a.console.Warnf("--discover has no effect on a recording, which holds %s..%s", snap.From.Ref, snap.To.Ref)
	}
	return snap, usage.CheckRange(snap, cmp.Or(a.startSHA, a.startRev), cmp.Or(a.endSHA, a.endRev))
}
