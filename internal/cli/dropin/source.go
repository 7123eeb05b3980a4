package dropin

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/app"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/atomicfile"
	"github.com/relnotes/relnotes/internal/github"
)

const recording = "relnotes-snapshot.json"

func (d *dropIn) connection() (c app.Connection, err error) {
	c = app.DefaultConnection()
	c.Repo = d.org + "/" + d.repo
	if c.Token, err = github.TokenIn("GITHUB_TOKEN", d.Getenv); err != nil {
		return c, err
	}
	if c.Token == "" {
		return c, failure.WithHint(failure.Input("GITHUB_TOKEN is not set"), "GitHub's GraphQL API needs a token, even for a public repository")
	}
	if _, err := github.ParseRepo(c.Repo); err != nil || strings.Count(c.Repo, "/") != 1 {
		return c, failure.Input("--org %q and --repo %q do not name a repository; each is one word", d.org, d.repo)
	}
	switch base, err := url.Parse(strings.TrimSuffix(d.baseURL, "/")); {
	case d.baseURL == "": // in a workflow, the token is for the workflow's host
		c.Endpoints = github.Endpoints{REST: d.Getenv("GITHUB_API_URL"), GraphQL: d.Getenv("GITHUB_GRAPHQL_URL")}
	case err != nil || base.Host == "":
		return c, failure.Input("--github-base-url %q is not a URL", d.baseURL)
	case strings.HasPrefix(base.Host, "api."), strings.HasSuffix(base.Path, "/api/v3"):
		c.Endpoints.REST = base.String()
	default:
		c.Endpoints.REST = base.String() + "/api/v3"
	}
	return c, nil
}

// snapshot names the ends by their revs, even where a SHA chose them.
func (d *dropIn) snapshot(ctx context.Context) (snap *snapshot.Snapshot, err error) {
	if d.replay != "" {
		snap, err = d.replayed(ctx)
	} else {
		snap, err = d.fetched(ctx)
	}
	if err != nil {
		return nil, err
	}
	snap.From.Ref, snap.To.Ref = cmp.Or(d.startRev, snap.From.Ref), cmp.Or(d.endRev, snap.To.Ref)
	if d.record != "" {
		if err := os.MkdirAll(d.record, 0o777); err != nil {
			return nil, fmt.Errorf("cannot record: %w", err)
		}
		err = atomicfile.Write(ctx, filepath.Join(d.record, recording), 0o666, snap.Write)
	}
	if !d.dependencies {
		snap.Modules = nil
	}
	return snap, err
}

func (d *dropIn) fetched(ctx context.Context) (*snapshot.Snapshot, error) {
	connection, err := d.connection()
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(d.repoPath); err == nil {
		connection.Clone = d.repoPath
	}
	if d.discover != "none" {
		if d.startRev, d.endRev, err = d.discoverRange(ctx, connection); err != nil {
			return nil, err
		}
		d.startSHA, d.endSHA = "", ""
		d.console.Infof("discovered the range %s..%s", d.startRev, cmp.Or(d.endRev, "the default branch"))
	} else if d.startSHA+d.startRev == "" || d.endSHA+d.endRev == "" {
		return nil, failure.WithHint(failure.Input("the range is not given"), "pass --start-rev or --start-sha, and --end-rev or --end-sha; or --discover")
	}
	source := d.source(app.Source{Connection: connection, CloneIsOptional: true})
	// The other tool looks refs up in its clone, where branches belong to origin.
	source.From, source.To = strings.TrimPrefix(source.From, "origin/"), strings.TrimPrefix(source.To, "origin/")
	return d.app.Snapshot(ctx, source)
}

func (d *dropIn) source(s app.Source) app.Source {
	s.From, s.To = cmp.Or(d.startSHA, d.startRev), cmp.Or(d.endSHA, d.endRev)
	s.Also = d.mapReferences
	s.OnlyRange = true
	s.Dependencies = true // a recording keeps them even if this run leaves them out
	return s
}

func (d *dropIn) replayed(ctx context.Context) (*snapshot.Snapshot, error) {
	path := filepath.Join(d.replay, recording)
	if others, _ := os.ReadDir(d.replay); len(others) > 0 {
		if _, err := os.Stat(path); err != nil {
			return nil, failure.WithHint(failure.Input("%s has no %s; recordings of Kubernetes' tool cannot be replayed", d.replay, recording),
				"record the range again with --record")
		}
	}
	snap, err := d.app.Snapshot(ctx, d.source(app.Source{SnapshotFile: path}))
	if err != nil {
		return nil, err
	}
	asked := d.org + "/" + d.repo
	if asked != "kubernetes/kubernetes" && !snap.Repository.IsNamed(asked) {
		return nil, failure.Input("the recording is of %s, not of %s", snap.Repository.Name, asked)
	}
	if d.discover != "none" {
		d.console.Warn("--discover has no effect on a recording, which is of " + snap.From.Ref + ".." + snap.To.Ref)
	}
	return snap, nil
}
