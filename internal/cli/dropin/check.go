package dropin

import (
	"context"
	"errors"

	"github.com/relnotes/relnotes/fetch"
	"github.com/relnotes/relnotes/internal/cli/usage"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/notes"
)

func (a *app) check(ctx context.Context) error {
	numbers, err := usage.PullNumbers(a.pulls)
	if err != nil {
		return err
	}
	if len(numbers) == 0 {
		return failure.Input("--pr needs the numbers of pull requests")
	}
	opts, err := a.connection()
	if err != nil {
		return err
	}
	opts.Progress = nil
	snap, err := fetch.PullRequests(ctx, opts, numbers...)
	if err != nil {
		return err
	}
	var problems []error
	for _, number := range numbers {
		release, err := notes.Preview(snap, number, notes.Options{})
		if err != nil {
			problems = append(problems, failure.Input("pull request #%d of %s was not found", number, opts.Repo))
		} else if d := release.Account.PullRequests[0]; d.Outcome == notes.NoNote {
			problems = append(problems, failure.Input("#%d has no release note: %s", number, d.Reason))
		} else {
			a.console.Infof("#%d: %s", number, d.Reason)
		}
	}
	return errors.Join(problems...)
}
