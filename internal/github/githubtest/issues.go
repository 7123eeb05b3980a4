package githubtest

import (
	"cmp"
	"fmt"
)

// Issue is one that a pull request closes. Only Number is required.
type Issue struct {
	Number  int
	Title   string // default "Issue NUMBER"
	Repo    string // default the pull request's
	Private bool   // of that other repository
}

// Triage replaces a pull request's milestone and the issues that it closes.
// Its update time stays, as when a milestone or an issue is renamed.
func (r *Repo) Triage(number int, milestone string, closes ...Issue) {
	defer r.lock()()
	p := r.pulls[number]
	if p == nil {
		fail("unknown pr %d", number)
	}
	p.Milestone = milestone
	p.Closes = closes
}

func milestone(title string) any {
	if title == "" {
		return nil
	}
	return node{"title": title}
}

func (e *execution) issue(issue Issue) node {
	repository := e.repository()
	if issue.Repo != "" {
		repository = node{"nameWithOwner": issue.Repo, "url": webURL + "/" + issue.Repo, "isPrivate": issue.Private}
	}
	return node{
		"number": issue.Number, "title": cmp.Or(issue.Title, fmt.Sprintf("Issue %d", issue.Number)),
		"url": fmt.Sprintf("%s/issues/%d", repository["url"], issue.Number), "repository": repository,
	}
}
