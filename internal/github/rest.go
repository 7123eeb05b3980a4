package github

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
)

// Get reads one REST resource, by its path below the API's root. The result is nil if there is none.
func Get[T any](ctx context.Context, c *Client, path string, isWhole func(*T) bool) (*T, error) {
	var value *T
	err := c.Do(ctx, func(ctx context.Context) error {
		value = new(T)
		_, err := c.get(ctx, path, value)
		if err == nil && !isWhole(value) {
			return Incomplete("something else for %s", path)
		}
		return err
	})
	if Status(err) == http.StatusNotFound {
		return nil, nil
	}
	return value, err
}

// List reads a REST list, in pages that shrink after a timeout. It ends early once enough, if given, says so.
// With an error come the items that were read before it.
func List[T any](ctx context.Context, c *Client, path string, enough func([]*T) bool) ([]*T, error) {
	var all []*T
	size := NewSize(100)
	for hasMore := true; hasMore && (enough == nil || !enough(all)); {
		err := c.DoSized(ctx, size, func(ctx context.Context, most int) (int, error) {
			var items []*T
			hasNext, err := c.get(ctx, fmt.Sprintf("%s?per_page=%d&page=%d", path, most, len(all)/most+1), &items)
			if err != nil {
				return most, err
			}
			// After a change of size, the page may start with items that were read before.
			fresh := items[min(len(items), len(all)%most):]
			if items == nil || slices.Contains(items, nil) || (hasNext && len(fresh) == 0) {
				return most, Incomplete("something else for a list")
			}
			all = append(all, fresh...)
			hasMore = hasNext
			return most, nil
		})
		if err != nil {
			return all, err
		}
	}
	return all, nil
}

func (c *Client) get(ctx context.Context, path string, into any) (hasNext bool, err error) {
	req, err := c.REST.NewRequest(http.MethodGet, path, nil)
	if err != nil {
		return false, err
	}
	return c.send(ctx, req, into)
}

// send decodes into any type, since go-github's own lack GitHub's newer fields.
func (c *Client) send(ctx context.Context, req *http.Request, into any) (hasNext bool, err error) {
	response, err := c.REST.Do(ctx, req, into)
	if err != nil && !errors.As(err, new(*Error)) {
		err = Incomplete("a response that cannot be used (%v)", err)
	}
	return err == nil && response.NextPage != 0, err
}
