package github

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	gogithub "github.com/google/go-github/v60/github"

	"github.com/relnotes/relnotes/internal/failure"
)

// A Request is one call to GitHub.
type Request = func(context.Context) error

// Write makes a change that must not be made twice. Plan looks at what is there and returns the request that is
// still needed, or nil. A request whose answer is lost may have taken effect, so a new plan comes before each retry.
func (c *Client) Write(ctx context.Context, permission string, plan func(context.Context) (Request, error)) error {
	var last error
	for attempt := 0; ; attempt++ {
		request, err := plan(ctx)
		if request == nil || err != nil {
			return err
		}
		if attempt > c.opts.Retries {
			return fmt.Errorf("%w (gave up after %s)", last, attempts(attempt))
		}
		last = nil
		err = c.Do(ctx, func(ctx context.Context) error {
			if last != nil {
				return errPlanAgain // the retry loop has done the waiting
			}
			last = request(ctx)
			return last
		})
		if status := Status(err); errors.Is(err, errPlanAgain) {
			continue
		} else if status == http.StatusForbidden || status == http.StatusNotFound {
			return failure.WithHint(fmt.Errorf("the token may lack the permission %q: %w", permission, err), "in a workflow, add it under permissions")
		}
		return err
	}
}

var errPlanAgain = errors.New("the write may have taken effect")

// ListAll reads every page of a REST list.
func ListAll[T any](ctx context.Context, c *Client, list func(context.Context, gogithub.ListOptions) ([]*T, *gogithub.Response, error)) ([]*T, error) {
	var all []*T
	for page := 1; page != 0; {
		err := c.Do(ctx, func(ctx context.Context) error {
			items, response, err := list(ctx, gogithub.ListOptions{Page: page, PerPage: 100})
			if !errors.As(err, new(*Error)) && (err != nil || items == nil) {
				return Incomplete("something else for a list")
			}
			if err == nil {
				all, page = append(all, items...), response.NextPage
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return all, nil
}
