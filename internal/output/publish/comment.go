package publish

import (
	"context"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	gogithub "github.com/google/go-github/v60/github"

	"github.com/relnotes/relnotes/internal/github"
	"github.com/relnotes/relnotes/internal/output/handedit"
)

const (
	commentMarker = "<!-- relnotes:check -->"
	commentLimit  = 60_000
)

// The sum has a line of its own, so that a relnotes that knows none still finds the comment.
var commentSum = regexp.MustCompile(`^` + commentMarker + `\s*<!-- relnotes:sum=(\w+) -->`)

// isEdited is false of a comment that has no sum.
func isEdited(c *gogithub.IssueComment) bool {
	m := commentSum.FindStringSubmatch(c.GetBody())
	return m != nil && m[1] != handedit.Sum(c.GetBody()[len(m[0]):])
}

// Comment keeps one comment with this text on a pull request. It notifies nobody. It removes the twins that two runs
// at once can make. It never touches one that a person has edited, and returns the URLs of those.
func (r Repository) Comment(ctx context.Context, number int, text string) (editedTwins []string, err error) {
	viewer, err := r.viewer(ctx)
	if err != nil {
		return nil, err
	}
	text = strings.ReplaceAll(text, "@", "@\u200b")
	text = strings.ToValidUTF8(text[:min(len(text), commentLimit)], "")
	comment := &gogithub.IssueComment{Body: new(commentMarker + "\n<!-- relnotes:sum=" + handedit.Sum(text) + " -->\n" + text)}
	issues := r.Client.REST.Issues
	err = r.Client.Write(ctx, "pull-requests: write", func(ctx context.Context) (github.Request, error) {
		own, err := r.ownComments(ctx, number, viewer)
		if err != nil {
			return nil, err
		}
		// The oldest one without edits is the one to keep current.
		current := slices.IndexFunc(own, func(c *gogithub.IssueComment) bool { return !isEdited(c) })
		var spare []int64
		editedTwins = nil
		for i, c := range own {
			if i != current && isEdited(c) {
				editedTwins = append(editedTwins, c.GetHTMLURL())
			} else if i != current {
				spare = append(spare, c.GetID())
			}
		}
		isCurrent := current >= 0 && asStored(own[current].GetBody()) == asStored(*comment.Body)
		if isCurrent && len(spare) == 0 {
			return nil, nil
		}
		return func(ctx context.Context) (err error) {
			for _, id := range spare {
				_, err := issues.DeleteComment(ctx, r.Owner, r.Name, id)
				if unlessGone(err) != nil {
					return err
				}
			}
			var saved *gogithub.IssueComment
			switch {
			case isCurrent:
				return nil
			case current < 0:
				saved, _, err = issues.CreateComment(ctx, r.Owner, r.Name, number, comment)
			default:
				saved, _, err = issues.EditComment(ctx, r.Owner, r.Name, own[current].GetID(), comment)
			}
			if err == nil && saved.GetID() == 0 {
				return github.Incomplete("no comment in the response")
			}
			return err
		}, nil
	})
	return editedTwins, err
}

// ownComments goes by the author too, since anyone can copy the marker.
func (r Repository) ownComments(ctx context.Context, number int, viewer string) ([]*gogithub.IssueComment, error) {
	comments, err := github.List[gogithub.IssueComment](ctx, r.Client, r.path("/issues/%d/comments", number), nil)
	if err != nil {
		return nil, fmt.Errorf("listing the comments on #%d: %w", number, err)
	}
	return slices.DeleteFunc(comments, func(c *gogithub.IssueComment) bool {
		login := strings.TrimSuffix(c.GetUser().GetLogin(), "[bot]")
		isUs := strings.EqualFold(login, viewer) || (viewer == "" && c.GetUser().GetType() == "Bot")
		return !isUs || !strings.HasPrefix(c.GetBody(), commentMarker)
	}), nil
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
