package notes

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/input/description"
	"github.com/relnotes/relnotes/internal/input/mapfile"
	"github.com/relnotes/relnotes/internal/input/pullref"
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
}

// cves gathers the notices whose fix is in the range and stands, whether or not its note is shown.
func (b *builder) cves() []CVE {
	byID := map[string]CVE{}
	for _, m := range b.opts.Maps.loaded {
		for _, given := range m.CVEs {
			if b.bringsFix(m.PR) || slices.ContainsFunc(given.LinkedPRs, b.bringsFix) {
				byID[given.ID] = newCVE(given, byID[given.ID])
			}
		}
	}
	for id, cve := range byID {
		cve.LinkedPRs = firstOfEach(cve.LinkedPRs)
		byID[id] = cve
	}
	return append([]CVE{}, slices.SortedFunc(maps.Values(byID), func(x, y CVE) int {
		if len(x.ID) != len(y.ID) && x.ID[:len("CVE-2025")] == y.ID[:len("CVE-2025")] {
			return len(x.ID) - len(y.ID)
		}
		return strings.Compare(x.ID, y.ID)
	})...)
}

// bringsFix lets the notice of another line's backport count for its original, where an upgrade skips that line.
func (b *builder) bringsFix(number pullref.Number) bool {
	if c := b.changes[number]; c != nil && b.opts.IsUpgrade && !c.inRange {
		return slices.ContainsFunc(b.lineage(c), func(member pullref.Number) bool { return b.stands[member] })
	}
	return b.stands[number]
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
