package dropin

import (
	"context"
	"errors"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/notes"
)

func (d *dropIn) check(ctx context.Context) error {
	numbers, err := pullref.ParseAll(d.pulls)
	if err != nil {
		return err
	}
	if len(numbers) == 0 {
		return failure.Input("--pr needs the numbers of pull requests")
	}
	connection, err := d.connection()
	if err != nil {
		return err
	}
	session, err := d.app.Connect(ctx, connection)
	if err != nil {
		return err
	}
	snap, err := session.PullRequests(ctx, pullref.Convert[int](numbers)...)
	d.console.EndProgress()
	if err != nil {
		return err
	}
	var problems []error
	for _, number := range numbers {
		release, err := notes.Preview(snap, int(number), notes.Options{})
		if err != nil {
			problems = append(problems, failure.Input("pull request %s of %s was not found", number, connection.Repo))
		} else if pr := release.Account.PullRequests[0]; pr.Outcome == notes.NoNote {
			problems = append(problems, failure.Input("%s has no release note: %s", number, pr.Reason))
		} else {
			d.console.Infof("%s: %s", number, pr.Reason)
		}
	}
	return errors.Join(problems...)
}
