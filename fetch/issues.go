package fetch

import (
	"context"
	"maps"
	"slices"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/github"
	"github.com/relnotes/relnotes/internal/github/graphql"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

// Milestones and closed issues are never cached. Renaming one moves no pull request's update time, so nothing would show a copy to be old.

// With one list for each pull request, this many cost one point.
const detailsPerQuery = 100

// pullDetails are a pull request's milestone and issues, as far as they were asked for.
type pullDetails struct {
	number    pullref.Number
	milestone string
	issues    []issueNode
	// isPrivate is said of the pull request's repository.
	isPrivate bool
}

type issueNode struct {
	Number     int
	Title, URL string
	Repository struct {
		NameWithOwner string
		IsPrivate     bool
	}
}

// addDetails gives the wanted details to all the pull requests that have been found, since a note may be an original's.
func (f *follower) addDetails(ctx context.Context) error {
	if f.wanted.Details == (snapshot.Details{}) {
		return nil
	}
	return batchQuery[pullref.Number, pullDetails]{
		stage: "reading milestones and closed issues", size: detailsPerQuery,
		choose: f.selectDetails, complete: f.addMoreIssues, store: f.storeDetails,
	}.run(ctx, f.Session, slices.Sorted(maps.Keys(f.found)))
}

// selectDetails asks for issues only if they are wanted, since they take a permission of their own.
func (f *follower) selectDetails(q *graphql.Query, number pullref.Number) func() (pullDetails, string, error) {
	if !f.wanted.Details.Issues {
		return selectMilestone(q, number)
	}
	field := selectPull[struct {
		Milestone  *milestoneNode
		Repository struct{ IsPrivate bool }
		Issues     *graphql.Page[issueNode] `graphql:"closingIssuesReferences(first:100)"`
	}](q, number)
	return func() (pullDetails, string, error) {
		pull := field.Get()
		if pull == nil {
			return pullDetails{}, "", github.Incomplete("nothing for pull request %s", number)
		}
		issues, cursor, err := pull.Issues.Read("issues closed by " + number.String())
		return pullDetails{number, pull.Milestone.title(), issues, pull.Repository.IsPrivate}, cursor, err
	}
}

type milestoneNode struct{ Title string }

func (m *milestoneNode) title() string {
	if m == nil {
		return ""
	}
	return m.Title
}

func selectMilestone(q *graphql.Query, number pullref.Number) func() (pullDetails, string, error) {
	field := selectPull[struct{ Milestone *milestoneNode }](q, number)
	return func() (pullDetails, string, error) {
		if field.Get() == nil {
			return pullDetails{}, "", github.Incomplete("nothing for pull request %s", number)
		}
		return pullDetails{number: number, milestone: field.Get().Milestone.title()}, "", nil
	}
}

func (s *Session) addMoreIssues(ctx context.Context, details *pullDetails, cursor string) error {
	type withIssues struct {
		Issues *graphql.Page[issueNode] `graphql:"closingIssuesReferences(first:$first,after:$after)"`
	}
	more, err := restOfPull(ctx, s, details.number, "closed issues", cursor, func(p *withIssues) *graphql.Page[issueNode] { return p.Issues })
	details.issues = append(details.issues, more...)
	return err
}

// storeDetails keeps a private repository's issues out of a public one's notes, although the token can see them.
func (f *follower) storeDetails(number pullref.Number, details pullDetails) {
	pull := f.found[number]
	if f.wanted.Details.Milestones {
		pull.Milestone = details.milestone
	}
	for _, issue := range details.issues {
		if details.isPrivate || !issue.Repository.IsPrivate {
			pull.Issues = append(pull.Issues, snapshot.Issue{
				Repository: issue.Repository.NameWithOwner, Number: issue.Number, Title: issue.Title, URL: issue.URL,
			})
		}
	}
	f.found[number] = pull
}
