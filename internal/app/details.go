package app

import "github.com/relnotes/relnotes/notes"

// details are those that the run's notes must have.
func (s Source) details() notes.Details {
	if s.AllDetails {
		return notes.Details{Body: true, Milestone: true, Issues: true}
	}
	return s.namedDetails
}

// releaseOptions add the details that the template names.
func (l layout) releaseOptions() ReleaseOptions {
	o := l.ReleaseOptions
	if !l.skipsTemplate {
		names := l.template.ReadsNoteField
		o.namedDetails = notes.Details{Body: names("Body"), Milestone: names("Milestone"), Issues: names("Issues")}
	}
	return o
}
