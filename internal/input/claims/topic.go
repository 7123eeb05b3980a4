package claims

import (
	"slices"
	"strings"
)

// A topic is what a heading or a label says the text under it is about. "Revert #1" is a fact under "Summary", and
// none under "Rollback plan". The higher the topic, the less its sentences say about the change itself.
type topic int

const (
	aboutThisChange topic = iota
	aboutUnknown
	// aboutOtherWork covers tests and follow-ups: "Follow-up: this reverts" is a fact, and "Follow-up: revert" is not.
	aboutOtherWork
	aboutPlans
)

var (
	planWords = strings.Fields(`todo todos to-do fixme reminder remaining plan plans planned alternative alternatives
		alternatively option options choices approaches considered rejected idea ideas suggestion suggestions question
		questions next future later afterwards post-release rollback undo risk risks mitigation fallback contingency case
		workaround recovery reproduce repro steps example usage if once when otherwise not don't never maybe`)
	otherWorkWords = strings.Fields(`follow-up followup follow-ups then after before do test tests testing tested verify
		verification see related`)
	thisChangeWords = strings.Fields(`what why summary description change changes purpose motivation overview context pr
		fix fixes solution reason goal details note notes revert reverts backport backports chore ci build docs hotfix x`)
)

func topicOf(label phrase) topic {
	isUnticked := slices.ContainsFunc(label.first(1), token.isEmptyBox)
	namesOnlyBranch := label.withoutBranchNames().hasOnly(":", "[", "]", "(", ")", "-")
	switch {
	case isUnticked, label.has(planWords...):
		return aboutPlans
	case label.has(otherWorkWords...):
		return aboutOtherWork
	case namesOnlyBranch, label.has(thisChangeWords...):
		return aboutThisChange
	}
	return aboutUnknown
}
