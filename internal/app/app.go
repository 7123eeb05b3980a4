// Package app holds the jobs: generate, changelog, publish and the rest, a file for each.
// A job takes plain options and returns values. It knows no flags, and prints nothing.
package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/relnotes/relnotes/config"
	"github.com/relnotes/relnotes/fetch"
	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/overlay"
	"github.com/relnotes/relnotes/internal/git/checkout"
	"github.com/relnotes/relnotes/internal/github"
	"github.com/relnotes/relnotes/internal/github/cache"
	"github.com/relnotes/relnotes/internal/github/graphql"
)

// An App is what the jobs of one run share. It serves one job at a time.
type App struct {
	Config *config.Config
	// ConfigFile is where Config was read from, if anywhere.
	ConfigFile string
	// Files are the disk's, with the project's own as the default branch has them.
	Files    overlay.Files
	Getenv   func(name string) string
	Listener Listener

	session   *fetch.Session
	repo      github.Repo
	project   projectState
	announced sync.Once
	// tokenOrigin says where the token was found.
	tokenOrigin string
	// upstreams has, for each range that was read, those that it moved.
	upstreams map[*snapshot.Snapshot][]upstreamRange
	// loaded is the snapshot file, if it was read for the project's files and no job has taken it yet.
	loaded *snapshot.Snapshot
}

// A Listener is told what happens while a job runs, from several goroutines.
type Listener interface {
	Info(message string)
	Debug(message string)
	Warn(message string)
	Progress(stage string, done, total int)
	EndProgress()
}

func (a *App) infof(format string, args ...any) { a.Listener.Info(fmt.Sprintf(format, args...)) }

// A Connection says which repository to talk to, and how.
type Connection struct {
	Repo string
	// Token and Endpoints are found as gh finds them, unless Token is given.
	Token                string
	Endpoints            github.Endpoints
	Timeout, MaxWait     time.Duration
	Retries, Concurrency int
	// Clone defaults to the current folder, if that is a checkout of the repository.
	Clone, CacheDir  string
	NoClone, NoCache bool
}

// DefaultConnection has the usual patience.
func DefaultConnection() Connection {
	return Connection{
		Timeout: github.DefaultTimeout, MaxWait: github.DefaultMaxWait,
		Retries: github.DefaultRetries, Concurrency: github.DefaultConcurrency,
	}
}

func (c Connection) checkout() checkout.Dir { return checkout.Dir(cmp.Or(c.Clone, ".")) }

// cacheDir is empty for no cache.
func (c Connection) cacheDir() string {
	if c.NoCache {
		return ""
	}
	return cmp.Or(c.CacheDir, cache.DefaultDir())
}

func (c Connection) check() error {
	switch {
	case c.Timeout <= 0:
		return failure.Input("--request-timeout must be more than zero")
	case c.Retries < 0 || c.MaxWait < 0:
		return failure.Input("--retries and --max-wait cannot be negative")
	case c.Concurrency < 1 || c.Concurrency > 100:
		return failure.Input("--concurrency must be from 1 to 100, GitHub's limit")
	}
	return nil
}

// Connect opens the run's one session with GitHub, or returns it.
func (a *App) Connect(ctx context.Context, c Connection) (*fetch.Session, error) {
	if a.session != nil {
		return a.session, nil
	}
	err := c.check()
	if err == nil {
		err = a.locate(ctx, &c)
	}
	if err != nil {
		return nil, err
	}
	opts := fetch.Options{
		Repo: a.repo.String(), Token: c.Token, APIURL: c.Endpoints.REST, GraphQLURL: c.Endpoints.GraphQL,
		// To fetch, zero means the default and a negative value means none.
		RequestTimeout: c.Timeout, Retries: cmp.Or(c.Retries, -1), MaxWait: cmp.Or(c.MaxWait, -1), Concurrency: c.Concurrency,
		Log: a.Listener.Info, Debug: a.Listener.Debug, Progress: a.Listener.Progress, CacheDir: c.cacheDir(),
	}
	if !c.NoClone && (c.Clone != "" || a.repo.InCheckout) {
		opts.Clone = string(c.checkout())
	}
	a.session, err = fetch.Open(opts)
	if err == nil && a.isGuessing() {
		graphql.HeldBy(a.session).Rider = a.checkProject
	}
	return a.session, err
}

func (a *App) locate(ctx context.Context, c *Connection) (err error) {
	if c.Token != "" {
		a.repo, err = github.ParseRepo(c.Repo)
		a.repo.InCheckout = c.Clone != ""
		return err
	}
	remotes := c.checkout().Remotes(ctx)
	a.repo, c.Endpoints, err = github.Locate(c.Repo, remotes, a.Getenv)
	if len(remotes) == 0 {
		switch distrust := c.checkout().Check(ctx); {
		case !errors.Is(distrust, checkout.ErrDistrusted):
		case err != nil && c.Repo == "":
			return fmt.Errorf("no repository is given, and %w", distrust)
		case !c.NoClone:
			a.Listener.Warn(fmt.Sprintf("%v; %s", distrust, failure.Hint(distrust)))
		}
	}
	if err != nil {
		return err
	}
	c.Token, a.tokenOrigin, err = github.Token(ctx, a.repo, c.Endpoints, a.Getenv)
	return err
}

// Close ends the session, if there is one. The next job would open another.
func (a *App) Close() {
	if finder := a.project.finder; finder != nil {
		_ = finder.Close() // the session reports a cache that cannot be written
	}
	if a.session != nil {
		a.session.Close()
		a.session = nil
	}
}
