package cli

import (
	"cmp"
	"context"
	"time"

	"github.com/spf13/pflag"

	"github.com/relnotes/relnotes/fetch"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/git/checkout"
	"github.com/relnotes/relnotes/internal/github"
)

// connectionFlags say which repository to talk to, and how patiently.
type connectionFlags struct {
	repo                 string
	timeout, maxWait     time.Duration
	retries, concurrency int
}

func (c *connectionFlags) register(flags *pflag.FlagSet) {
	flags.StringVarP(&c.repo, "repo", "R", "", "the repository, as `[HOST/]OWNER/NAME` or a URL (default: from GH_REPO, GITHUB_REPOSITORY or the checkout)")
	flags.DurationVar(&c.timeout, "request-timeout", github.DefaultTimeout, "give up on one request after this long")
	flags.IntVar(&c.retries, "retries", github.DefaultRetries, "how often to retry a failed request")
	flags.DurationVar(&c.maxWait, "max-wait", github.DefaultMaxWait, "the longest to wait for rate limits, in all")
	flags.IntVar(&c.concurrency, "concurrency", github.DefaultConcurrency, "the most requests in flight")
}

// A connection is a repository and all that it takes to talk to it.
type connection struct {
	repo github.Repo
	fetch.Options
}

// connect finds the repository, its host and its token. The checkout in dir may name the repository.
func (a *app) connect(ctx context.Context, c *connectionFlags, dir string) (connection, error) {
	switch {
	case c.timeout <= 0:
		return connection{}, failure.Input("--request-timeout must be more than zero")
	case c.retries < 0 || c.maxWait < 0:
		return connection{}, failure.Input("--retries and --max-wait cannot be negative")
	case c.concurrency < 1 || c.concurrency > 100:
		return connection{}, failure.Input("--concurrency must be from 1 to 100, GitHub's limit")
	}
	repo, endpoints, err := github.Locate(c.repo, checkout.Dir(cmp.Or(dir, ".")).Remotes(ctx), a.Getenv)
	if err != nil {
		return connection{}, err
	}
	token, err := github.Token(ctx, repo, endpoints, a.Getenv)
	return connection{repo, fetch.Options{
		Repo: repo.String(), Token: token, APIURL: endpoints.REST, GraphQLURL: endpoints.GraphQL,
		// To fetch, zero means the default and a negative value means none.
		RequestTimeout: c.timeout, Retries: cmp.Or(c.retries, -1), MaxWait: cmp.Or(c.maxWait, -1), Concurrency: c.concurrency,
		Log:      a.console.Info,
		Debug:    a.console.Debug,
		Progress: a.console.Progress,
	}}, err
}
