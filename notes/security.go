package notes

import (
	"maps"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/description"
	"github.com/relnotes/relnotes/internal/mapfile"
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
			fixes := func(number mapfile.Number) bool { return b.carried[int(number)] }
			if fixes(m.PR) || slices.ContainsFunc(given.LinkedPRs, fixes) {
				byID[given.ID] = newCVE(given, byID[given.ID].LinkedPRs)
			}
		}
	}
	return append([]CVE{}, slices.SortedFunc(maps.Values(byID), func(x, y CVE) int {
		if len(x.ID) != len(y.ID) && x.ID[:len("CVE-2025")] == y.ID[:len("CVE-2025")] {
			return len(x.ID) - len(y.ID)
		}
		return strings.Compare(x.ID, y.ID)
	})...)
}

func newCVE(given mapfile.CVE, linked []int) CVE {
	cve := CVE{
		ID: given.ID, Title: description.Clean(given.Title), Description: strings.TrimSpace(description.Clean(given.Description)),
		Issue: given.Issue, Vector: given.Vector, Rating: given.Rating, LinkedPRs: append([]int{}, linked...),
	}
	if given.Score != nil {
		cve.Score = *given.Score
	}
	if version, _, ok := strings.Cut(strings.TrimPrefix(given.Vector, "CVSS:"), "/"); ok {
		cve.CalculatorURL = "https://www.first.org/cvss/calculator/" + version + "#" + given.Vector
	}
	for _, number := range given.LinkedPRs {
		if !slices.Contains(cve.LinkedPRs, int(number)) {
			cve.LinkedPRs = append(cve.LinkedPRs, int(number))
		}
	}
	return cve
}
