package githubtest

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// maxCommentBody is in bytes, although GitHub's error names another figure.
const maxCommentBody = 262_144

// Comment is a comment on a pull request.
type Comment struct {
	ID, PR       int
	Author, Body string
}

// AddComment seeds a comment, by default from Viewer, and returns its ID.
func (s *Server) AddComment(c Comment) int {
	defer s.Repo.lock()()
	s.addComment(&c)
	return c.ID
}

// Comments returns the comments on a pull request, oldest first.
func (s *Server) Comments(pr int) []Comment {
	defer s.Repo.lock()()
	return s.commentsOn(pr)
}

func (s *Server) addComment(c *Comment) {
	s.commentsMade++
	c.ID = s.commentsMade
	c.Author = cmp.Or(c.Author, Viewer)
	s.comments = append(s.comments, c)
}

func (s *Server) commentsOn(pr int) []Comment {
	var all []Comment
	for _, c := range s.comments {
		if c.PR == pr {
			all = append(all, *c)
		}
	}
	return all
}

func (s *Server) commentJSON(c Comment) obj {
	kind := "User"
	if strings.HasSuffix(c.Author, "[bot]") {
		kind = "Bot"
	}
	return obj{
		"id": c.ID, "body": c.Body, "user": obj{"login": c.Author, "type": kind},
		"html_url": fmt.Sprintf("%s/%s/pull/%d#issuecomment-%d", webURL, s.name, c.PR, c.ID),
	}
}

func (s *Server) listComments(c call) response {
	if s.Repo.pulls[c.number()] == nil {
		return notFound()
	}
	return replyPage(paginate(c, s.commentsOn(c.number()), 30, s.commentJSON))
}

func (s *Server) createComment(c call) response {
	if s.Repo.pulls[c.number()] == nil {
		return notFound()
	}
	return s.writeComment(c, &Comment{PR: c.number()}, http.StatusCreated)
}

func (s *Server) editComment(c call) response {
	i := slices.IndexFunc(s.comments, func(comment *Comment) bool { return comment.ID == c.number() })
	if i < 0 {
		return notFound()
	}
	return s.writeComment(c, s.comments[i], http.StatusOK)
}

func (s *Server) deleteComment(c call) response {
	i := slices.IndexFunc(s.comments, func(comment *Comment) bool { return comment.ID == c.number() })
	if i < 0 {
		return notFound()
	}
	s.comments = slices.Delete(s.comments, i, i+1)
	return reply(http.StatusNoContent, "", "")
}

func (s *Server) writeComment(c call, comment *Comment, status int) response {
	var in struct{ Body string }
	switch {
	case !s.decode(c, &in):
		return badJSON()
	case strings.TrimSpace(in.Body) == "":
		return invalid("IssueComment", "body", "missing_field", "")
	case len(in.Body) > maxCommentBody:
		return invalid("IssueComment", "body", "custom", "body is too long (maximum is 65536 characters)")
	}
	comment.Body = in.Body
	if comment.ID == 0 {
		s.addComment(comment)
	}
	return replyJSON(status, s.commentJSON(*comment))
}
