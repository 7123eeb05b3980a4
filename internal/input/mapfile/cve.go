package mapfile

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/files/yamlfile"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

// A CVE is a security notice. Only ID and Title are required.
type CVE struct {
	ID          string           `json:"id"`
	Title       string           `json:"title"`
	Description string           `json:"description"`
	Issue       string           `json:"issue"`
	Vector      string           `json:"vector"`
	Score       *float64         `json:"score"`
	Rating      string           `json:"rating"`
	LinkedPRs   []pullref.Number `json:"linkedPRs"`
}

var (
	cveID  = regexp.MustCompile(`^CVE-\d{4}-\d{4,}$`)
	webURL = regexp.MustCompile(`^https?://[^\s<>]+$`)
)

func (c *CVE) check(d *yamlfile.Decoder, keys yamlfile.Keys) {
	c.ID, c.Title = strings.ToUpper(strings.TrimSpace(c.ID)), strings.Join(strings.Fields(c.Title), " ")
	c.Vector, c.Issue = strings.TrimSpace(c.Vector), strings.TrimSpace(c.Issue)
	if !cveID.MatchString(c.ID) {
		d.Errorf(keys.At("id"), "the CVE's id must look like CVE-2025-0001, not %q", c.ID)
	}
	if c.Title == "" {
		d.Errorf(keys.At("title"), "the CVE needs a title")
	}
	if c.Issue != "" && !webURL.MatchString(c.Issue) {
		d.Errorf(keys.At("issue"), "the CVE's issue must be a URL, not %q", c.Issue)
	}
	if err := checkVector(c.Vector); err != nil && c.Vector != "" {
		d.Errorf(keys.At("vector"), "the CVE's vector %v", err)
	}
	c.checkRating(d, keys)
}

func (c *CVE) checkRating(d *yamlfile.Decoder, keys yamlfile.Keys) {
	ratings, floors := []string{"None", "Low", "Medium", "High", "Critical"}, []float64{0, 0.1, 4, 7, 9}
	c.Rating = strings.TrimSpace(c.Rating)
	if c.Rating != "" {
		at := slices.IndexFunc(ratings, func(r string) bool { return strings.EqualFold(r, c.Rating) })
		if at < 0 {
			d.Errorf(keys.At("rating"), "the CVE's rating must be one of %s, not %q", strings.Join(ratings, ", "), c.Rating)
			c.Rating = ""
		} else {
			c.Rating = ratings[at]
		}
	}
	if c.Score == nil {
		return
	}
	band := ""
	for i, floor := range floors {
		if *c.Score >= floor && *c.Score <= 10 {
			band = ratings[i]
		}
	}
	switch {
	case band == "":
		d.Errorf(keys.At("score"), "the CVE's score must be from 0 to 10, not %v", *c.Score)
	case c.Rating == "":
		c.Rating = band
	case c.Rating != band:
		d.Warnf(keys.At("rating"), "the CVE's rating is %s, but a score of %.1f is %s", c.Rating, *c.Score, band)
	}
}

// Each metric of a CVSS version, with the values that it takes.
const (
	cvss3Required = "AV:N,A,L,P AC:L,H PR:N,L,H UI:N,R S:U,C C:H,L,N I:H,L,N A:H,L,N"
	cvss3Optional = "E:X,H,F,P,U RL:X,U,W,T,O RC:X,C,R,U CR:X,H,M,L IR:X,H,M,L AR:X,H,M,L " +
		"MAV:X,N,A,L,P MAC:X,L,H MPR:X,N,L,H MUI:X,N,R MS:X,U,C MC:X,H,L,N MI:X,H,L,N MA:X,H,L,N"
	cvss4Required = "AV:N,A,L,P AC:L,H AT:N,P PR:N,L,H UI:N,P,A VC:H,L,N VI:H,L,N VA:H,L,N SC:H,L,N SI:H,L,N SA:H,L,N"
	cvss4Optional = "E:X,A,P,U CR:X,H,M,L IR:X,H,M,L AR:X,H,M,L MAV:X,N,A,L,P MAC:X,L,H MAT:X,N,P MPR:X,N,L,H MUI:X,N,P,A " +
		"MVC:X,H,L,N MVI:X,H,L,N MVA:X,H,L,N MSC:X,H,L,N MSI:X,S,H,L,N MSA:X,S,H,L,N " +
		"S:X,N,P AU:X,N,Y R:X,A,U,I V:X,D,C RE:X,L,M,H U:X,Clear,Green,Amber,Red"
)

func checkVector(vector string) error {
	parts := strings.Split(vector, "/")
	required, optional := cvss3Required, cvss3Optional
	switch parts[0] {
	case "CVSS:3.0", "CVSS:3.1":
	case "CVSS:4.0":
		required, optional = cvss4Required, cvss4Optional
	default:
		return fmt.Errorf("must start with CVSS:3.0/, CVSS:3.1/ or CVSS:4.0/, not %q", parts[0])
	}
	unused := strings.Fields(required + " " + optional)
	for _, part := range parts[1:] {
		name, value, _ := strings.Cut(part, ":")
		at := slices.IndexFunc(unused, func(metric string) bool { return strings.HasPrefix(metric, name+":") })
		if at < 0 || !slices.Contains(strings.Split(unused[at][len(name)+1:], ","), value) {
			return fmt.Errorf("has the unknown or repeated metric %q", part)
		}
		unused = slices.Delete(unused, at, at+1)
	}
	if len(unused) > 0 && slices.Contains(strings.Fields(required), unused[0]) {
		name, _, _ := strings.Cut(unused[0], ":")
		return fmt.Errorf("lacks the metric %s", name)
	}
	return nil
}
