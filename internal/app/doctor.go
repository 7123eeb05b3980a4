package app

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/github"
	"github.com/relnotes/relnotes/internal/github/graphql"
	"github.com/relnotes/relnotes/internal/output/publish"
)

// A Health is the verdict on one thing that doctor looks at.
type Health string

// The verdicts. A note is worth knowing, but stops nothing.
const (
	Healthy Health = "ok"
	Notable Health = "note"
	Broken  Health = "FAIL"
)

// A Diagnosis is one line of doctor's report.
type Diagnosis struct {
	Health                Health
	Subject, Text, Advice string
}

// Doctor looks at all that a run relies on, and reports each thing as soon as it knows. It writes nothing anywhere.
func (a *App) Doctor(ctx context.Context, s Source, report func(Diagnosis)) error {
	s.NoCache = true
	listener := a.Listener
	a.Listener = withoutProgress{listener}
	defer func() { a.Listener = listener }()
	d := doctor{App: a, source: s, report: report}
	if err := s.Connection.check(); err != nil {
		return err
	}
	if d.findRepository(ctx) && d.tryQueries(ctx) {
		d.checkAccess(ctx)
		d.checkActions(ctx)
		d.compareRoutes(ctx)
	}
	return ctx.Err()
}

// The report is the progress.
type withoutProgress struct{ Listener }

func (withoutProgress) Progress(string, int, int) {}

type doctor struct {
	*App
	source Source
	report func(Diagnosis)
}

func (d doctor) say(health Health, subject, advice, format string, args ...any) {
	d.report(Diagnosis{health, subject, fmt.Sprintf(format, args...), advice})
}

func (d doctor) fail(subject string, err error) {
	if !errors.Is(err, context.Canceled) {
		d.say(Broken, subject, failure.Hint(err), "%v", err)
	}
}

func (d doctor) findRepository(ctx context.Context) bool {
	found := d.source.Connection
	err := d.locate(ctx, &found)
	if d.repo.Name == "" {
		d.fail("repository", err)
		return false
	}
	origin := "the checkout's remote"
	if d.source.Repo != "" {
		origin = "--repo, RELNOTES_REPO or the configuration"
	} else if variable := d.firstVariable("GH_REPO", "GITHUB_REPOSITORY"); variable != "" {
		origin = variable
	}
	d.say(Healthy, "repository", "", "%s, from %s", d.repo, origin)
	d.say(Healthy, "host", "", "%s, with its API at %s and %s", d.repo.Host, found.Endpoints.REST, found.Endpoints.GraphQL)
	if err != nil {
		d.fail("token", err)
		return false
	}
	d.say(Healthy, "token", "", "%s, from %s", kindOfToken(found.Token), d.tokenOrigin)
	return true
}

func (d doctor) firstVariable(names ...string) string {
	for _, name := range names {
		if d.Getenv(name) != "" {
			return name
		}
	}
	return ""
}

func kindOfToken(token string) string {
	switch prefix, _, _ := strings.Cut(token, "_"); prefix {
	case "ghp":
		return "a classic personal token"
	case "github":
		return "a fine-grained personal token"
	case "gho", "ghu":
		return "a user's token for an app"
	case "ghs":
		return "an app's or a workflow's token"
	}
	return "a token of an unknown kind"
}

// tryQueries is false if GitHub answered none, or stopped answering.
func (d doctor) tryQueries(ctx context.Context) bool {
	session, err := d.Connect(ctx, d.source.Connection)
	if err != nil {
		d.fail("host", err)
		return false
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var answered, untried, failed []string
	tell := func(kind string, err error) {
		switch {
		case err == nil:
			answered = append(answered, kind)
		case errors.Is(err, errors.ErrUnsupported):
			untried = append(untried, kind)
		default:
			failed = append(failed, kind)
			d.fail("queries", fmt.Errorf("%s: %w", kind, err))
		}
		if github.IsOutage(err) {
			stop()
		}
	}
	session.Probe(ctx, tell)
	if len(answered) == 0 {
		return false
	}
	publish.Repository{Repository: graphql.HeldBy(session)}.Probe(ctx, tell)
	if ctx.Err() != nil {
		d.say(Notable, "queries", "run doctor again when GitHub answers", "the rest was not tried")
		return false
	}
	if len(failed) == 0 {
		d.say(Healthy, "queries", "", "%d kinds were answered", len(answered))
	}
	if len(untried) > 0 {
		d.say(Notable, "queries", "", "the repository has nothing to try these on: %s", strings.Join(untried, ", "))
	}
	return true
}

func (d doctor) checkAccess(ctx context.Context) {
	access, err := graphql.HeldBy(d.session).Access(ctx)
	if err != nil {
		d.fail("permissions", err)
		return
	}
	const toWrite = `publish needs "contents: write", and check --comment needs "pull-requests: write"`
	switch access.Role {
	case "":
		d.say(Notable, "permissions", toWrite, "it can read; GitHub does not say whether an app may write")
	case "READ", "TRIAGE":
		d.say(Notable, "permissions", toWrite, "it can read, but its user may not publish releases here")
	default:
		d.say(Healthy, "permissions", "", "it can read, and its user may write; the token itself may be limited to less")
	}
	// A first run over 2,000 pull requests takes about half of this.
	const enough = 100
	switch quota := access.Quota; {
	case quota == nil:
		d.say(Healthy, "quota", "", "this host sets none")
	case quota.Remaining < enough:
		d.say(Notable, "quota", "a large range will wait until then, or fail after --max-wait",
			"only %d of %d points are left until %s", quota.Remaining, quota.Limit, quota.ResetAt.UTC().Format("15:04 MST"))
	default:
		d.say(Healthy, "quota", "", "%d of %d points are left", quota.Remaining, quota.Limit)
	}
}
