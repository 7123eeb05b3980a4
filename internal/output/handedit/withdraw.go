package handedit

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/relnotes/relnotes/notes"
)

// withdrawnSource is the reverted or hidden change that takes the passage with it. What a person adds to a security
// notice goes with that notice.
func (m *merge) withdrawnSource(r *record) string {
	if heading := headingRecord(r.stored); r.isOwn && heading != nil {
		return m.withdrawnSource(heading)
	}
	return onlyIf(r.source, r.fresh == nil && m.facts.withdrawn[r.source] != "")
}

func (m *merge) tellOfRemoval(r *record, source string) {
	if !r.hasOwnWords() {
		return
	}
	for _, cited := range m.facts.cited(r.stored.text) {
		if m.facts.withdrawn[cited] == notes.Hidden { // its words must stay out of logs
			source = cited
		}
	}
	message := fmt.Sprintf("%s is hidden by a map, so the text that was edited for it is gone", m.facts.nameOf(source))
	if m.facts.withdrawn[source] == notes.Reverted {
		message = fmt.Sprintf("%s is reverted, so the text that was edited for it is gone: %q", m.facts.nameOf(source), r.stored.text)
	}
	if !slices.Contains(m.removals, message) {
		m.removals = append(m.removals, message)
	}
}

// noteWithdrawals finds the changes that left since the last run. What people write about them later is theirs to keep.
func (m *merge) noteWithdrawals() {
	m.justWithdrawn = map[string]bool{}
	for _, r := range m.records {
		if r.fresh == nil && m.facts.withdrawn[r.source] != "" && r.sum != shortSum("") {
			m.justWithdrawn[r.source] = true
			r.sum = shortSum("") // the template gives nothing for it
		}
	}
}

var closingCitation = regexp.MustCompile(citation.String() + `(?: \\?\[[^\]]*\])?\W*$`)

// dropsCopy takes away a withdrawn change's entry that a person copied, or put inside another. That other entry goes
// back to its generated words. Prose that only cites the change stays, with a warning.
func (m *merge) dropsCopy(r *record) bool {
	if !r.hasOwnWords() {
		return false
	}
	cited := m.facts.cited(r.stored.text)
	at := slices.IndexFunc(cited, func(source string) bool {
		isInItsNote := r.fresh != nil && slices.Contains(m.facts.mentioned(r.fresh.text), source)
		return m.justWithdrawn[source] && !isInItsNote
	})
	if at < 0 {
		return false
	}
	source := cited[at]
	if isEntry := r.stored.kind == item || closingCitation.MatchString(r.stored.text); !isEntry {
		m.warn(source, "text that was written by hand stays, but it cites %s, which is %s",
			m.facts.nameOf(source), m.facts.withdrawn[source])
		return false
	}
	m.tellOfRemoval(r, source)
	m.restoreJoined(r)
	r.rewording = ""
	return true
}

// restoreJoined brings back the entries that a person had folded into a passage that goes.
func (m *merge) restoreJoined(gone *record) {
	if !gone.hasOwnWords() {
		return
	}
	cited := m.facts.cited(gone.stored.text)
	for _, r := range m.records {
		if r.isDeleted && r.fresh != nil && r.source != gone.source && slices.Contains(cited, r.source) {
			r.isDeleted = false
		}
	}
}
