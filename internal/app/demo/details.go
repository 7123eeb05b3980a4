package demo

import (
	"fmt"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
)

var allDetails = snapshot.Details{Milestones: true, Issues: true}

// closes has the issues of some pull requests.
var closes = map[int][]snapshot.Issue{
	360: {{Number: 355, Title: "Nightly jobs ran twice last Sunday"}},
	401: {{Number: 400, Title: "Finished jobs run again after a restart"}},
	403: {{Number: 288, Title: "Let urgent jobs skip the queue"}, {Number: 371, Title: "Batch jobs starve interactive ones"}},
	415: {{Number: 414, Title: "A queue stalls for five minutes after a rollout"}},
	430: {{Number: 428, Title: "The broker crashes on a large payload"}},
}

// addDetails gives each pull request its issues, and the milestone of the line that it was made for.
func (p *Project) addDetails() {
	repository := p.release.Repository
	p.release.Details = allDetails
	for i := range p.release.PullRequests {
		pull := &p.release.PullRequests[i]
		pull.Milestone = p.milestoneOf(pull)
		for _, issue := range closes[pull.Number] {
			issue.Repository = repository.Name
			issue.URL = fmt.Sprintf("%s/issues/%d", repository.URL, issue.Number)
			pull.Issues = append(pull.Issues, issue)
		}
	}
}

// milestoneOf is empty for what no release of main has yet.
func (p *Project) milestoneOf(pull *snapshot.PullRequest) string {
	if line, isReleaseBranch := strings.CutPrefix(pull.BaseBranch, "release-"); isReleaseBranch {
		return "v" + line
	}
	for _, tag := range p.tags {
		if line, isFirst := strings.CutSuffix(tag.Ref, ".0"); isFirst && !pull.MergedAt.After(tag.Date) {
			return line
		}
	}
	return ""
}
