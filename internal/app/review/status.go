package review

import (
	"context"
	"errors"
	"slices"

	"github.com/relnotes/relnotes/internal/input/pullref"
)

// A Status is the progress of a review.
type Status struct {
	Version int    `json:"version"`
	Name    string `json:"name"`
	New     int    `json:"new"`
	Changed int    `json:"changed"`
	Done    int    `json:"done"`
	// PullRequests leaves out the optional ones.
	PullRequests []ItemStatus `json:"pull_requests"`
	Warnings     []string     `json:"warnings"`
}

// An ItemStatus is an item, and why it came back.
type ItemStatus struct {
	Item
	Differences []Difference `json:"differences"`
}

// Status shows what is on disk now.
func (s *Session) Status() (Status, error) {
	if err := s.catchUp(); err != nil {
		return Status{}, err
	}
	status := Status{Version: 1, Name: s.release.Name, PullRequests: []ItemStatus{}, Warnings: s.warnings}
	var faults []error
	for _, subject := range s.queue {
		item, differences, err := s.item(subject)
		faults = append(faults, err)
		switch item.State {
		case New:
			status.New++
		case Changed:
			status.Changed++
		case Done:
			status.Done++
		default:
			continue
		}
		status.PullRequests = append(status.PullRequests, ItemStatus{item, orEmpty(differences)})
	}
	return status, errors.Join(faults...)
}

// Accept takes the pull requests as they stand, and perhaps all that are left. It takes none if one is not in the range.
func (s *Session) Accept(ctx context.Context, numbers []pullref.Number, all bool) (count int, err error) {
	status, err := s.Status()
	if err != nil {
		return 0, err
	}
	numbers = slices.Clone(numbers)
	for _, pull := range status.PullRequests {
		if all && pull.IsLeft() {
			numbers = append(numbers, pull.Number)
		}
	}
	slices.Sort(numbers)
	var steps []Step
	for _, number := range slices.Compact(numbers) {
		subject, err := s.find(number)
		if err != nil {
			return 0, err
		}
		steps = append(steps, Step{Number: number, Revision: subject.Revision, Action: Accept})
	}
	saved, err := s.Save(ctx, steps)
	if err == nil && len(saved.Refused) > 0 {
		err = saved.Refused[0].Err
	}
	return len(steps), err
}
