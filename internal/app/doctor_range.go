package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/fetch"
	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/git/checkout"
	"github.com/relnotes/relnotes/internal/git/history"
)

// compareRoutes fetches one range the careful way, from GitHub alone, and then the usual way.
func (d doctor) compareRoutes(ctx context.Context) {
	careful := d.source
	careful.NoClone = true
	careful.Thorough = true
	want, err := d.smallRange(ctx, careful)
	if err != nil {
		d.fail("range", err)
		return
	}
	usual := d.source
	usual.From, usual.To, usual.FromStart = want.From.SHA, want.To.SHA, want.From.SHA == ""
	route := "without --thorough"
	if d.checkCheckout(ctx, want) {
		route = "from the checkout"
	} else {
		usual.NoClone = true
	}
	got, err := d.freshSnapshot(ctx, usual)
	if err != nil {
		d.fail("range", err)
		return
	}
	name := strings.TrimPrefix(want.From.Ref+".."+want.To.Ref, "..")
	if difference := firstDifference(want.Range, got.Range); difference != "" {
		d.say(Broken, "range", "use --no-clone --thorough, and report this as a fault of relnotes",
			"%s differs when it is read %s: %s", name, route, difference)
		return
	}
	if len(want.Range.PullRequests) == 0 {
		d.say(Notable, "range", "name a range that has some", "%s has no pull request to compare", name)
		return
	}
	d.say(Healthy, "range", "", "%s is the same when it is read %s (commits: %d, pull requests: %d)",
		name, route, len(want.Range.Commits), len(want.Range.PullRequests))
}

// smallRange is the one that was named, or else the default branch's last steps.
func (d doctor) smallRange(ctx context.Context, s Source) (*snapshot.Snapshot, error) {
	if s.NamesRange() {
		return d.freshSnapshot(ctx, s)
	}
	s.To = cmp.Or(d.defaultBranch(ctx), "HEAD")
	s.From = s.To + "~10"
	snap, err := d.freshSnapshot(ctx, s)
	if errors.Is(err, fetch.ErrUnknownRef) {
		s.From, s.FromStart = "", true
		return d.freshSnapshot(ctx, s)
	}
	return snap, err
}

// defaultBranch is asked for by name, since HEAD would be the checkout's.
func (d doctor) defaultBranch(ctx context.Context) string {
	snap, err := d.session.PullRequests(ctx)
	if err != nil {
		return ""
	}
	return snap.Repository.DefaultBranch
}

// freshSnapshot uses a session of its own, which remembers nothing of the last.
func (d doctor) freshSnapshot(ctx context.Context, s Source) (*snapshot.Snapshot, error) {
	d.Close()
	return d.Snapshot(ctx, s)
}

// checkCheckout reports whether the range can be read from a checkout, and says why not.
func (d doctor) checkCheckout(ctx context.Context, snap *snapshot.Snapshot) bool {
	const harmless = "relnotes then asks GitHub, for a few more requests"
	err := d.source.checkout().Holds(ctx, snap.From, snap.To)
	isChosen := d.source.Clone != "" || d.repo.InCheckout || errors.Is(err, checkout.ErrDistrusted)
	if d.source.NoClone || !isChosen {
		d.say(Notable, "checkout", harmless, "none of this repository is used")
		return false
	}
	if err != nil {
		d.say(Notable, "checkout", cmp.Or(failure.Hint(err), harmless+`; "git fetch" helps, with --unshallow if it is shallow`), "%v", err)
		return false
	}
	d.say(Healthy, "checkout", "", "it has the range as GitHub has it")
	return true
}

func firstDifference(want, got snapshot.Span) string {
	for _, number := range slices.Concat(want.PullRequests, got.PullRequests) {
		if slices.Contains(want.PullRequests, number) != slices.Contains(got.PullRequests, number) {
			return fmt.Sprintf("#%d is found only one way", number)
		}
	}
	if len(want.Commits) != len(got.Commits) {
		return fmt.Sprintf("it has %d commits, not %d", len(got.Commits), len(want.Commits))
	}
	for i, commit := range want.Commits {
		if other := got.Commits[i]; commit.SHA != other.SHA || history.Subject(commit.Message) != history.Subject(other.Message) {
			return "the commit " + history.Short(commit.SHA) + " is not the same"
		}
	}
	return ""
}
