package notes

import (
	"fmt"
	"slices"
	"strings"
)

// A verdict is what becomes of a pull request, so far. It has notes only if its outcome is Published.
type verdict struct {
	outcome     Outcome
	reason      string
	notes       []Note
	duplicateOf []*reading
	fromTitle   bool
}

// publish is the verdict on a pull request's own notes.
func publish(reason string, notes ...Note) verdict {
	for i := range notes {
		notes[i].Index = i + 1
	}
	return verdict{outcome: Published, reason: reason, notes: notes}
}

func without(outcome Outcome, format string, args ...any) verdict {
	return verdict{outcome: outcome, reason: fmt.Sprintf(format, args...)}
}

func (v verdict) isUrgent() bool { return anyUrgent(v.notes) }

func anyUrgent(notes []Note) bool {
	return slices.ContainsFunc(notes, func(note Note) bool { return note.Urgent })
}

// leavesChangeOut is true if the change itself, not just its note, is no part of the release.
func (v verdict) leavesChangeOut() bool {
	return v.outcome == Reverted || v.outcome == Filtered || v.outcome == Shipped
}

// list names pull requests and commits in a sentence.
func list(all []*reading) string {
	var names []string
	for _, r := range all {
		names = append(names, r.InSentence())
	}
	return strings.Join(names, ", ")
}

// remarks are what is worth telling about a pull request: the steps for explain, and the warnings.
type remarks struct {
	trace    []string
	warnings []Warning
}

func (r *remarks) explain(format string, args ...any) {
	// A pull request with several notes takes some steps once for each.
	if step := fmt.Sprintf(format, args...); !slices.Contains(r.trace[max(0, len(r.trace)-8):], step) {
		r.trace = append(r.trace, step)
	}
}

// warn returns the warning, for the caller to add a fix or a file.
func (r *remarks) warn(code, format string, args ...any) *Warning {
	return r.addWarning(Warning{Code: code, Message: fmt.Sprintf(format, args...)})
}

func (r *remarks) addWarning(w Warning) *Warning {
	if slices.ContainsFunc(r.warnings, func(other Warning) bool { return other.Message == w.Message }) {
		return &w
	}
	r.warnings = append(r.warnings, w)
	return &r.warnings[len(r.warnings)-1]
}
