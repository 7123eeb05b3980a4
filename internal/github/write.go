package github

import (
	"context"
	"errors"
	"fmt"

	"github.com/relnotes/relnotes/internal/failure"
)

// A Request is one call to GitHub.
type Request = func(context.Context) error

// Write makes a change that must not be made twice. Plan looks at what is there and returns the request that is
// still needed, or nil. A request whose answer is lost may have taken effect, so a new plan comes before each retry.
func (c *Client) Write(ctx context.Context, permission string, plan func(context.Context) (Request, error)) error {
	streak := failureStreak{isWrite: true}
	var gaveUp error
	for {
		request, err := plan(ctx)
		if request == nil || err != nil {
			return err
		}
		if gaveUp != nil {
			return gaveUp
		}
		again, err := c.attempt(ctx, NewSize(1), &streak, func(ctx context.Context, _ int) (int, error) {
			return 1, request(ctx)
		})
		problem, fromGitHub := errors.AsType[*Error](err)
		switch {
		case again:
		case fromGitHub && (problem.kind == transient || problem.kind == tooHeavy):
			gaveUp = err // unless the last attempt turns out to have worked
		case MayLack(err, permission):
			err = fmt.Errorf("the token may lack the permission %q: %w", permission, err)
			return failure.WithHint(err, "in a workflow, add it under permissions")
		case fromGitHub && problem.isDenial():
			err = fmt.Errorf("the token may lack a permission: %w", err)
			return failure.WithHint(err, "GitHub accepts %s", problem.accepted)
		default:
			return err
		}
	}
}
