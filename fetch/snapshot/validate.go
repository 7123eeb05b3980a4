package snapshot

import (
	"errors"
	"fmt"
	"slices"
)

// validate finds the damage that would otherwise drop a change without a word.
func (s *Snapshot) validate() error {
	switch {
	case s.Version < 1:
		return errors.New("it has no format version")
	case s.Repository.Name == "" || s.Repository.URL == "" || s.To.SHA == "":
		return errors.New("it does not name its repository and range")
	case s.Range.Commits == nil || s.Range.PullRequests == nil:
		return errors.New("it does not list its commits and pull requests")
	}
	known := make(map[int]bool, len(s.PullRequests))
	for _, pr := range s.PullRequests {
		if pr.Number < 1 || pr.URL == "" || known[pr.Number] {
			return fmt.Errorf("pull request #%d is incomplete or repeated", pr.Number)
		}
		known[pr.Number] = true
	}
	for _, pr := range s.PullRequests {
		if slices.ContainsFunc(pr.Inner, func(number int) bool { return !known[number] }) {
			return fmt.Errorf("a pull request from the branch of #%d is missing", pr.Number)
		}
	}
	if s.Shipped != nil {
		if err := s.Shipped.validate(s.From.SHA, known); err != nil {
			return err
		}
	}
	return s.Range.validate(s.To.SHA, known)
}

func (s Span) validate(tip string, known map[int]bool) error {
	unplaced := make(map[int]bool, len(s.PullRequests))
	for _, number := range s.PullRequests {
		if !known[number] || unplaced[number] {
			return fmt.Errorf("pull request #%d of the range is missing or repeated", number)
		}
		unplaced[number] = true
	}
	inSpan := map[string]bool{}
	if err := validateCommits(s.Commits, tip, inSpan, unplaced); err != nil {
		return err
	}
	for _, branch := range s.Branches {
		if _, listed := unplaced[branch.PullRequest]; !listed || !inSpan[branch.Into] {
			return fmt.Errorf("the branch of #%d leads to nothing in the range", branch.PullRequest)
		}
		if last := len(branch.Commits) - 1; last >= 0 {
			if err := validateCommits(branch.Commits, branch.Commits[last].SHA, inSpan, unplaced); err != nil {
				return err
			}
		}
	}
	for _, number := range s.PullRequests {
		if unplaced[number] {
			return fmt.Errorf("the commits of pull request #%d are missing", number)
		}
	}
	return nil
}

// validateCommits adds the commits to inSpan, and marks their pull requests as placed.
func validateCommits(commits []Commit, tip string, inSpan map[string]bool, unplaced map[int]bool) error {
	reachable := map[string]bool{tip: true}
	for _, commit := range slices.Backward(commits) {
		if !reachable[commit.SHA] || inSpan[commit.SHA] {
			return fmt.Errorf("commit %q does not lead to the end of the range", commit.SHA)
		}
		inSpan[commit.SHA] = true
		for _, parent := range commit.Parents {
			reachable[parent] = true
		}
		for _, number := range commit.PullRequests {
			if _, listed := unplaced[number]; !listed {
				return fmt.Errorf("pull request #%d of commit %s is missing", number, commit.SHA)
			}
			unplaced[number] = false
		}
	}
	return nil
}
