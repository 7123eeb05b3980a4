package project

import (
	"context"
	"crypto/sha1"
	"fmt"
	"net/http"
	"strings"
	"sync"

	gogithub "github.com/google/go-github/v60/github"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/textfile"
	"github.com/relnotes/relnotes/internal/git/checkout"
	"github.com/relnotes/relnotes/internal/github"
	"github.com/relnotes/relnotes/internal/github/graphql"
)

// objectsPerQuery costs one point, since an object is no connection.
const objectsPerQuery = 250

// A remoteTree lists names only: GitHub fails on a large one if the texts are asked for with it.
type remoteTree struct {
	OID     string
	Entries []checkout.Entry
}

type remoteObject struct {
	Tree remoteTree `graphql:"... on Tree"`
	Blob struct {
		Text     *string
		ByteSize int
	} `graphql:"... on Blob"`
	Typename string `graphql:"__typename"`
}

// isBlob is true if the content is exactly that of the object.
func isBlob(oid string, content []byte) bool {
	return oid == fmt.Sprintf("%x", sha1.Sum(fmt.Appendf(nil, "blob %d\x00%s", len(content), content)))
}

func (s *store) download(ctx context.Context, names []string) error {
	var mu sync.Mutex
	var inexact []string
	err := github.Each(ctx, s.remote.Client, names, objectsPerQuery, func(ctx context.Context, batch []string) error {
		var q graphql.Query
		fields := make([]graphql.Field[remoteObject], len(batch))
		for i, name := range batch {
			if strings.HasSuffix(name, ":") {
				fields[i] = graphql.Select[remoteObject](&q, "object(expression:%s)", q.Variable(name))
			} else {
				fields[i] = graphql.Select[remoteObject](&q, "%s", q.Commit(name))
			}
		}
		if err := s.remote.Send(ctx, &q); err != nil {
			return err
		}
		mu.Lock()
		defer mu.Unlock()
		for i, name := range batch {
			switch object := fields[i].Get(); {
			case object == nil, object.Typename == "Tree" && object.Tree.Entries == nil:
				return github.Incomplete("nothing for the git object %s", name)
			case object.Typename == "Tree":
				s.learn(name, checkout.Object{Entries: object.Tree.Entries})
			case object.Blob.ByteSize > textfile.SizeLimit:
				return failure.Input("a project file on the default branch (git object %.7s) is larger than the limit of 10 MB", name)
			case object.Blob.Text != nil && isBlob(name, []byte(*object.Blob.Text)):
				s.learn(name, checkout.Object{Content: []byte(*object.Blob.Text)})
			default:
				inexact = append(inexact, name)
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	// GraphQL cuts a long file short, and gives no text for UTF-16.
	return github.Each(ctx, s.remote.Client, inexact, 1, func(ctx context.Context, batch []string) error {
		content, _, err := s.remote.Client.REST.Git.GetBlobRaw(ctx, s.remote.Owner, s.remote.Name, batch[0])
		if err != nil {
			return err
		}
		if !isBlob(batch[0], content) {
			return github.Incomplete("only part of the git object %s", batch[0])
		}
		mu.Lock()
		defer mu.Unlock()
		s.learn(batch[0], checkout.Object{Content: content})
		return nil
	})
}

// selectTip asks for the default branch's commit, and the names in its top folder and some others.
// The configuration under its usual name comes along, which saves a first run a request.
func (s *store) selectTip(q *graphql.Query, folders []string) (read func() (Tip, error)) {
	branch := graphql.Select[struct {
		Name   string
		Target struct {
			OID    string
			Commit struct{ Tree remoteTree } `graphql:"... on Commit"`
		}
	}](q, "defaultBranchRef")
	type listing struct {
		Tree remoteTree `graphql:"... on Tree"`
	}
	var listings []graphql.Field[listing]
	for _, folder := range folders {
		listings = append(listings, graphql.Select[listing](q, "object(expression:%s)", q.Variable("HEAD:"+folder)))
	}
	type file struct {
		Blob struct {
			OID  string
			Text *string
		} `graphql:"... on Blob"`
	}
	usualConfig := graphql.Select[file](q, "object(expression:%s)", q.Variable("HEAD:.relnotes.yaml"))
	return func() (Tip, error) {
		if found := usualConfig.Get(); found != nil && found.Blob.Text != nil && isBlob(found.Blob.OID, []byte(*found.Blob.Text)) {
			s.learn(found.Blob.OID, checkout.Object{Content: []byte(*found.Blob.Text)})
		}
		found := branch.Get()
		if found == nil {
			return Tip{}, nil // the repository is empty, which the query's own reader reports
		}
		if !graphql.IsSHA(found.Target.OID) || found.Target.Commit.Tree.Entries == nil {
			return Tip{}, github.Incomplete("no files for the default branch")
		}
		s.learn(topFolder(found.Target.OID), checkout.Object{Entries: found.Target.Commit.Tree.Entries})
		for _, field := range listings {
			if folder := field.Get(); folder != nil && folder.Tree.Entries != nil {
				s.learn(folder.Tree.OID, checkout.Object{Entries: folder.Tree.Entries})
			}
		}
		tip := Tip{Branch: found.Name, Commit: found.Target.OID}
		s.isChanged = s.isChanged || tip != s.cached.Tip
		s.cached.Tip = tip
		return tip, nil
	}
}

// askMergeBase returns "" if GitHub lacks the commit, or the two have no history in common.
func (s *store) askMergeBase(ctx context.Context, tip, commit string) (base string, err error) {
	client := s.remote.Client
	err = client.Do(ctx, func(ctx context.Context) error {
		onePage := &gogithub.ListOptions{PerPage: 1}
		comparison, _, err := client.REST.Repositories.CompareCommits(ctx, s.remote.Owner, s.remote.Name, tip, commit, onePage)
		base = comparison.GetMergeBaseCommit().GetSHA()
		if err == nil && !graphql.IsSHA(base) {
			return github.Incomplete("no merge base")
		}
		return err
	})
	if github.Status(err) == http.StatusNotFound {
		return "", nil
	}
	return base, err
}
