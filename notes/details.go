package notes

import (
	"slices"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/input/description"
)

// Details name the fields of a note that are empty unless they are asked for, since they cost requests or memory.
type Details struct{ Body, Milestone, Issues bool }

// An Issue is one that a pull request closes. Its Title is not escaped.
type Issue struct {
	// Repository is the OWNER/NAME that Number belongs to.
	Repository string `json:"repository"`
	Number     int    `json:"number"`
	Title      string `json:"title"`
	URL        string `json:"url"`
}

// Fetched is what a snapshot must hold for these details. Pass it to fetch as Details. Every snapshot has the bodies.
func (d Details) Fetched() snapshot.Details {
	return snapshot.Details{Milestones: d.Milestone, Issues: d.Issues}
}

// CheckAgainst fails if some of the details would be empty only because they were never fetched.
func (d Details) CheckAgainst(fetched snapshot.Details) error {
	const hint = "fetch it again with --details"
	switch {
	case d.Milestone && !fetched.Milestones:
		return failure.WithHint(failure.Input("the snapshot does not have the milestones that .Milestone needs"), hint)
	case d.Issues && !fetched.Issues:
		return failure.WithHint(failure.Input("the snapshot does not have the closed issues that .Issues needs"), hint)
	}
	return nil
}

// addTo gives a note those of its pull request's details that are asked for.
func (d Details) addTo(note *Note, pull *snapshot.PullRequest) {
	if d.Body {
		note.Body = description.Clean(pull.Body)
	}
	if d.Milestone {
		note.Milestone = description.Clean(pull.Milestone)
	}
	if d.Issues {
		note.Issues = []Issue{}
		for _, issue := range pull.Issues {
			issue.Title = description.Clean(issue.Title)
			note.Issues = append(note.Issues, Issue(issue))
		}
	}
}

// issuesOf lists the issues of some notes, each once.
func issuesOf(notes []Note) []Issue {
	var issues []Issue
	for _, note := range notes {
		for _, issue := range note.Issues {
			if !slices.Contains(issues, issue) {
				issues = append(issues, issue)
			}
		}
	}
	return issues
}
