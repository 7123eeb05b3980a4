package claims

import "strings"

// ListedSubjects returns the subjects of the commits that the message of a squash lists.
func ListedSubjects(message string) []string {
	var subjects []string
	for line := range strings.Lines(message) {
		if subject, isItem := strings.CutPrefix(line, "* "); isItem && len(subjects) < mostClaims {
			subjects = append(subjects, strings.TrimSpace(subject))
		}
	}
	return subjects
}

// Listed reads the subjects in a squash's message that end with a pull request's number. In a backport, each may be an original.
func Listed(message string) []Claim {
	var made []Claim
	for _, subject := range ListedSubjects(message) {
		for _, number := range SubjectNumbers(subject) {
			made = append(made, Claim{
				Verb: Backports, Pull: number, Title: subject, Certainty: Unclear, Needs: OtherBranch | SameTitle, Source: Message, Words: subject,
			})
		}
	}
	return made
}
