package notes

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/input/description"
	"github.com/relnotes/relnotes/internal/input/mapfile"
	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/internal/ledger"
)

// A CVE is a security notice from a map. All but ID and Title may be empty.
type CVE struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Description is markdown.
	Description string `json:"description"`
	Issue       string `json:"issue"`
	Vector      string `json:"vector"`
	// Score is zero if none was given.
	Score         float64 `json:"score"`
	Rating        string  `json:"rating"`
	CalculatorURL string  `json:"calculator_url"`
	LinkedPRs     []int   `json:"linked_prs"`
	// LinkedURLs are those pull requests' addresses. An upstream's notice has only these.
	LinkedURLs []string `json:"linked_urls"`
}

// A notice is a CVE, with the events that bring or restore one of its fixes.
type notice struct {
	CVE
	events []*ledger.Event
}

// notices lists all that the maps have, in the order of their ids.
func (h *History) notices() []notice {
	byID := map[string]notice{}
	for _, m := range h.opts.Maps.all() {
		for _, given := range m.CVEs {
			events := byID[given.ID].events
			for _, number := range append([]pullref.Number{m.PR}, given.LinkedPRs...) {
				events = append(events, h.eventsOfFix(int(number))...)
			}
			cve := newCVE(given, byID[given.ID].CVE)
			cve.LinkedPRs = firstOfEach(cve.LinkedPRs)
			cve.LinkedURLs = []string{}
			for _, number := range cve.LinkedPRs {
				cve.LinkedURLs = append(cve.LinkedURLs, fmt.Sprintf("%s/pull/%d", h.repository.URL, number))
			}
			byID[given.ID] = notice{cve, events}
		}
	}
	return slices.SortedFunc(maps.Values(byID), func(x, y notice) int {
		if len(x.ID) != len(y.ID) && x.ID[:len("CVE-2025")] == y.ID[:len("CVE-2025")] {
			return len(x.ID) - len(y.ID)
		}
		return strings.Compare(x.ID, y.ID)
	})
}

func (h *History) eventsOfFix(number int) []*ledger.Event {
	var events []*ledger.Event
	if fix := h.ledger.Pull(number); fix != nil {
		for _, change := range h.ledger.Changes(fix) {
			events = append(events, h.ledger.Events(change)...)
		}
	}
	return events
}

// cves gathers the notices of which the range brings a fix that FROM lacks, whether or not its note is shown.
func (r *Range) cves() []CVE {
	isNews := func(e *ledger.Event) bool {
		return !r.from.Has(e.At) && r.history.ledger.Delivers(e, r.to) && !r.hasShipped(offer{events: []*ledger.Event{e}})
	}
	cves := []CVE{}
	for _, notice := range r.history.notices() {
		if slices.ContainsFunc(notice.events, isNews) {
			cves = append(cves, notice.CVE)
		}
	}
	return cves
}

// cvesOf lists the ids of the notices that name a change, or one of its copies.
func (h *History) cvesOf(change *ledger.Item) []string {
	ids := slices.Clone(h.cvesByFix[change.Number])
	for _, e := range h.ledger.Events(change) {
		if e.Kind == ledger.Brings {
			ids = append(ids, h.cvesByFix[e.Item().Number]...)
		}
	}
	return nameSet(ids)
}

// cvesByFix lists the ids of the notices that name each pull request.
func (m *Maps) cvesByFix() map[int][]string {
	ids := map[int][]string{}
	for _, loaded := range m.all() {
		for _, cve := range loaded.CVEs {
			for _, number := range append(slices.Clone(cve.LinkedPRs), loaded.PR) {
				ids[int(number)] = nameSet(append(ids[int(number)], cve.ID))
			}
		}
	}
	return ids
}

// Fixes lists the pull requests that the notices of a CVE name. An empty id stands for all.
func (m *Maps) Fixes(id string) []int {
	var numbers []int
	for number, ids := range m.cvesByFix() {
		if id == "" || firstAmong(ids, []string{id}) != "" {
			numbers = append(numbers, number)
		}
	}
	slices.Sort(numbers)
	return numbers
}

// newCVE lays the fields that a map gives over those of an earlier map for the same id.
func newCVE(given mapfile.CVE, earlier CVE) CVE {
	cve := CVE{
		ID: given.ID, Title: description.Clean(given.Title),
		Description: cmp.Or(strings.TrimSpace(description.Clean(given.Description)), earlier.Description),
		Issue:       cmp.Or(given.Issue, earlier.Issue), Vector: cmp.Or(given.Vector, earlier.Vector),
		Score: earlier.Score, Rating: cmp.Or(given.Rating, earlier.Rating),
		LinkedPRs: append(earlier.LinkedPRs, pullref.Convert[int](given.LinkedPRs)...),
	}
	if given.Score != nil {
		cve.Score = *given.Score
	}
	if version, _, ok := strings.Cut(strings.TrimPrefix(cve.Vector, "CVSS:"), "/"); ok {
		cve.CalculatorURL = "https://www.first.org/cvss/calculator/" + version + "#" + cve.Vector
	}
	return cve
}

// firstOfEach drops repeats and keeps the order. The result is never nil.
func firstOfEach(numbers []int) []int {
	kept := []int{}
	seen := map[int]bool{}
	for _, number := range numbers {
		if !seen[number] {
			seen[number] = true
			kept = append(kept, number)
		}
	}
	return kept
}
