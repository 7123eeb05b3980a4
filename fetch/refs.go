package fetch

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/checkout"
	"github.com/relnotes/relnotes/internal/git/refs"
	"github.com/relnotes/relnotes/internal/github/graphql"
)

// Refs reads all tags and, if asked to, the release branches with their pull requests. It comes before History.
func (s *Session) Refs(ctx context.Context, withBranches bool) (snapshot.Refs, error) {
	s.defaultTip = &endQuery{ref: "HEAD", paths: templatePaths()}
	if err := s.resolve(ctx, []*endQuery{s.defaultTip}, true); err != nil {
		return snapshot.Refs{}, err
	}
	s.openCache()
	if err := s.revalidate(ctx); err != nil {
		return snapshot.Refs{}, err
	}
	var heads []branchRef
	err := together(ctx, s.readAllTags, func(ctx context.Context) (err error) {
		if withBranches {
			heads, err = branchPages[branchRef](s, inEveryReleaseBranch).Rest(ctx)
		}
		return err
	})
	all := snapshot.Refs{Repository: s.repository, Default: s.defaultTip.end}
	for _, tag := range s.tags.known() {
		if tag.Commit != "" { // a tag can also name a tree or a file
			all.Tags = append(all.Tags, snapshot.End{Ref: tag.Name, SHA: tag.Commit, IsTag: true, Date: tag.Date.UTC()})
		}
	}
	if err == nil && withBranches {
		all.Branches, err = s.describeBranches(ctx, heads, all.Tags)
	}
	return all, err
}

type branchRef struct {
	Name   string
	Target struct {
		Commit struct {
			OID           string
			CommittedDate time.Time
		} `graphql:"... on Commit"`
	}
}

func (s *Session) describeBranches(ctx context.Context, heads []branchRef, tags []snapshot.End) ([]snapshot.ReleaseBranch, error) {
	firstOfLines := refs.FirstOfLines(tags)
	err := batchQuery[string, *branchRef]{
		size: graphql.PageSize,
		choose: func(q *graphql.Query, name string) func() (*branchRef, string, error) {
			field := graphql.Select[branchRef](q, "ref(qualifiedName:%s)", q.Variable("refs/heads/"+name))
			return func() (*branchRef, string, error) { return field.Get(), "", nil }
		},
		store: func(_ string, head *branchRef) {
			if head != nil {
				heads = append(heads, *head)
			}
		},
	}.run(ctx, s, refs.BareMajorNames(firstOfLines))
	if err != nil {
		return nil, err
	}
	var branches []snapshot.ReleaseBranch
	for _, head := range heads {
		commit := head.Target.Commit
		branch := snapshot.ReleaseBranch{End: snapshot.End{Ref: head.Name, SHA: commit.OID, Date: commit.CommittedDate.UTC()}}
		if !graphql.IsSHA(branch.SHA) {
			return nil, fmt.Errorf("GitHub gave no commit for the branch %s; run again", head.Name)
		}
		if major, isOfMajor := refs.MajorOf(head.Name); isOfMajor {
			if branch.Contains, err = s.tagsIn(ctx, branch.SHA, firstOfLines[major]); err != nil {
				return nil, err
			}
		}
		if refs.IsReleaseBranch(head.Name) {
			branches = append(branches, branch)
		}
	}
	return branches, s.addPullsOfBranches(ctx, branches)
}

// tagsIn returns those of the tags that a commit contains.
func (s *Session) tagsIn(ctx context.Context, sha string, tags []string) ([]string, error) {
	var names []string
	for _, tag := range tags {
		names = append(names, "refs/tags/"+tag)
	}
	distances, err := remoteAncestry{s}.Compare(ctx, sha, names...)
	return slices.DeleteFunc(slices.Clone(tags), func(tag string) bool {
		distance := distances["refs/tags/"+tag]
		return distance == nil || distance.Behind > 0
	}), err
}

// Resolve finds a tag, a branch or a commit.
func (s *Session) Resolve(ctx context.Context, ref string) (snapshot.End, error) {
	end := &endQuery{ref: ref}
	err := s.resolve(ctx, []*endQuery{end}, false)
	return end.end, err
}

// parentOf is empty for a first commit.
func (s *Session) parentOf(ctx context.Context, sha string) (string, error) {
	if dir := checkout.Dir(s.opts.Clone); dir != "" {
		if parent, err := dir.Resolve(ctx, sha+"~1"); err == nil {
			return parent, nil
		}
	}
	parent, err := s.Resolve(ctx, sha+"~1")
	if errors.Is(err, ErrUnknownRef) {
		return "", nil
	}
	return parent.SHA, err
}
