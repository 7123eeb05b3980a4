package publish

import (
	"context"

	"fmt"
	"net/http"
	"slices"
	"strings"

	gogithub "github.com/google/go-github/v60/github"

	"github.com/relnotes/relnotes/internal/github"
)

const (
	commentMarker = "<!-- relnotes:check -->"
	commentLimit  = 60_000
)

// Comment keeps one comment with this text on a pull request. It notifies nobody.
func (r Repository) Comment(ctx context.Context, number int, text string) error {
	viewer, err := r.viewer(ctx)
	if err != nil {
		return err
	}
	text = commentMarker + "\n" + strings.ReplaceAll(text, "@", "@\u200b")
	comment := &gogithub.IssueComment{Body: new(strings.ToValidUTF8(text[:min(len(text), commentLimit)], ""))}
	issues := r.Client.REST.Issues
	return r.Client.Write(ctx, "pull-requests: write", func(ctx context.Context) (github.Request, error) {
		comments, err := github.ListAll(ctx, r.Client, func(ctx context.Context, page gogithub.ListOptions) ([]*gogithub.IssueComment, *gogithub.Response, error) {
			return issues.ListComments(ctx, r.Owner, r.Name, number, &gogithub.IssueListCommentsOptions{ListOptions: page})
		})
		if err != nil {
			return nil, fmt.Errorf("listing the comments on #%d: %w", number, err)
		}
		// Anyone can copy the marker, so the author must be us as well.
		at := slices.IndexFunc(comments, func(c *gogithub.IssueComment) bool {
			isUs := strings.EqualFold(strings.TrimSuffix(c.GetUser().GetLogin(), "[bot]"), viewer) || (viewer == "" && c.GetUser().GetType() == "Bot")
			return isUs && strings.HasPrefix(c.GetBody(), commentMarker)
		})
		if at >= 0 && asStored(comments[at].GetBody()) == asStored(*comment.Body) {
			return nil, nil
		}
		return func(ctx context.Context) (err error) {
			var saved *gogithub.IssueComment
			if at < 0 {
				saved, _, err = issues.CreateComment(ctx, r.Owner, r.Name, number, comment)
			} else {
				saved, _, err = issues.EditComment(ctx, r.Owner, r.Name, comments[at].GetID(), comment)
			}
			if err == nil && saved.GetID() == 0 {
				return github.Incomplete("no comment in the response")
			}
			return err
		}, nil
	})
}

// viewer is the token's login without "[bot]". It is empty for an app that may not ask who it is.
func (r Repository) viewer(ctx context.Context) (string, error) {
	var q struct{ Viewer struct{ Login string } }
	err := r.Client.Do(ctx, func(ctx context.Context) error {
		_, err := r.Client.Query(ctx, &q, nil)
		return err
	})
	if github.Status(err) == http.StatusForbidden {
		return "", nil
	}
	return strings.TrimSuffix(q.Viewer.Login, "[bot]"), err
}
