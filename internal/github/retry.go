package github

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"
	"github.com/relnotes/relnotes/internal/failure"
)

// Do runs request until it succeeds or is past hope. A change goes through Write instead.
func (c *Client) Do(ctx context.Context, request func(context.Context) error) error {
	return c.DoSized(ctx, NewSize(1), func(ctx context.Context, _ int) (int, error) { return 1, request(ctx) })
}

// A sizedRequest is told how many items to ask for, and says how many it did.
type sizedRequest = func(ctx context.Context, most int) (int, error)

// DoSized is Do for a request that can ask for fewer items.
func (c *Client) DoSized(ctx context.Context, size *Size, request sizedRequest) error {
	var streak failureStreak
	for {
		again, err := c.attempt(ctx, size, &streak, request)
		if !again {
			return err
		}
	}
}

// attempt sends a request once. If another attempt could succeed, it waits for that and says so.
func (c *Client) attempt(ctx context.Context, size *Size, streak *failureStreak, request sizedRequest) (again bool, err error) {
	if err := c.throttle.enter(ctx); err != nil {
		return false, err
	}
	started := time.Now()
	asked, err := request(ctx, size.get())
	problem, fromGitHub := errors.AsType[*Error](err)
	switch {
	case ctx.Err() != nil:
		err = ctx.Err()
	case err == nil && asked > 0:
		size.succeeded(asked)
		c.throttle.succeeded()
	case fromGitHub && problem.kind == limited:
		// The pause starts before the slot is free, so that no other request slips in.
		err = c.pause(problem)
	}
	c.throttle.leave(time.Since(started))
	switch {
	case !fromGitHub || ctx.Err() != nil:
		return false, err
	case problem.kind == limited:
		return err == nil, err
	case problem.Status == http.StatusUnauthorized && !streak.wasUnauthorized && c.mayBeNewToken():
		streak.wasUnauthorized = true
		c.opts.Log(fmt.Sprintf("%v; trying again, in case the token is new", problem))
		err = sleep(ctx, max(time.Second, newTokenLag-time.Since(c.started)))
		return err == nil, err
	case problem.kind == final:
		return false, explain(problem)
	case problem.kind == tooHeavy:
		size.timedOut(asked)
	}
	streak.add(started, c.throttle.successCount())
	err = c.backOff(ctx, problem, *streak)
	return err == nil, err
}

// newTokenLag is how long some of GitHub's servers can go on rejecting an app's new token.
const newTokenLag = 5 * time.Second

func (c *Client) mayBeNewToken() bool {
	isAnApps := strings.HasPrefix(c.opts.Token, "ghs_")
	return c.opts.Retries > 0 && (isAnApps || c.throttle.successCount() > 0)
}

// A failureStreak is one request's failures since any request last succeeded.
// While others get through, GitHub is flaky rather than down.
type failureStreak struct {
	count           int
	since           time.Time
	successes       int
	wasUnauthorized bool
	// A write's streak outlasts the reads between its attempts. Only the count ends it, since one upload can take long.
	isWrite bool
}

func (s *failureStreak) add(started time.Time, successes int) {
	switch {
	case s.isWrite:
		s.since = time.Now()
	case s.count == 0 || successes != s.successes:
		s.count = 0
		s.since = started
		s.successes = successes
	}
	s.count++
}

func (c *Client) backOff(ctx context.Context, problem *Error, streak failureStreak) error {
	delay := min(250*time.Millisecond<<min(streak.count-1, 7), 20*time.Second)
	delay += rand.N(delay / 2)
	// With the defaults, the last attempt starts within 80 s and so ends within two minutes.
	patience := time.Duration(c.opts.Retries) * max(13*time.Second, c.opts.Timeout*2/5)
	if streak.count > c.opts.Retries || time.Since(streak.since)+delay > patience {
		return failure.WithHint(fmt.Errorf("%w (gave up after %s)", problem, english.Plural(streak.count, "attempt", "")),
			"check the connection and GitHub's status, then run again; --retries and --request-timeout make relnotes more patient")
	}
	if streak.count > 1 {
		c.throttle.slowDown()
		c.opts.Log(fmt.Sprintf("%v; trying again", problem))
	}
	return sleep(ctx, delay)
}

func (c *Client) pause(problem *Error) error {
	if problem.isSecondary {
		c.throttle.pace()
	}
	wait, isNew, ok := c.throttle.pause(problem.wait)
	wait = wait.Round(time.Second)
	if !ok {
		err := fmt.Errorf("%w, and waiting %s more would pass --max-wait (%s)", problem, wait, c.opts.MaxWait)
		return failure.WithHint(err, "run again later, or raise --max-wait")
	}
	if isNew {
		c.opts.Log(fmt.Sprintf("%v; waiting %s", problem, wait))
	}
	return nil
}

func explain(problem *Error) error {
	if problem.remedy != "" {
		return failure.WithHint(problem, "%s", problem.remedy)
	}
	switch problem.Status {
	case http.StatusUnauthorized:
		return failure.WithHint(problem, "the token is wrong, expired or for another host; "+
			"check GITHUB_TOKEN, and GH_TOKEN or GH_ENTERPRISE_TOKEN, which relnotes prefers")
	case http.StatusForbidden:
		return failure.WithHint(problem, `the token needs "contents: read" and "pull-requests: read" on this repository`)
	}
	return problem
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
