package notes

import (
	"slices"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/refurl"
)

// An Upstream is another repository that a release ships, between the two versions that the release moved it.
type Upstream struct {
	// Repository is OWNER/NAME.
	Repository string  `json:"repository"`
	From       string  `json:"from"`
	To         string  `json:"to"`
	CompareURL string  `json:"compare_url"`
	Account    Account `json:"account"`
}

// An UpstreamRelease is the upgrade between two versions of an upstream, as its own conventions make it.
type UpstreamRelease struct {
	*Release
	// OnlyUrgent keeps its urgent notes, deprecations and security notices, and no more.
	OnlyUrgent bool
	// IncludeLabels keep only the notes that have one of them, unless they are empty.
	IncludeLabels []string
	// Commits are those whose bare SHAs get the repository's name in its notes.
	Commits []snapshot.Commit
}

func (u UpstreamRelease) home() home {
	return home{name: u.Repository.Name, url: u.Repository.URL, ref: u.To.Ref, commits: u.Commits}
}

// addUpstreams puts their notes under our headings. It follows the suggestion of a version, which goes by our own notes.
func (r *Range) addUpstreams(release *Release) {
	release.Upstreams = []Upstream{}
	h := r.history
	if h.opts.Upstreams == nil {
		return
	}
	// One of our blocks may already give an upstream's note, with its credit.
	ours := release.Notes
	isCarriedOver := func(theirs Note) bool {
		return slices.ContainsFunc(ours, func(own Note) bool {
			return own.URL == theirs.URL && own.Text == theirs.Text && own.Urgent == theirs.Urgent
		})
	}
	for _, upstream := range h.opts.Upstreams(r.ends) {
		release.Upstreams = append(release.Upstreams, Upstream{
			Repository: upstream.Repository.Name, From: upstream.From.Ref, To: upstream.To.Ref, Account: upstream.Account,
			CompareURL: refurl.Range(upstream.Repository.URL, upstream.From.Ref, upstream.To.Ref),
		})
		release.Notes = append(release.Notes, slices.DeleteFunc(h.adopt(upstream, upstream.Notes), isCarriedOver)...)
		release.Lost = append(release.Lost, h.adopt(upstream, upstream.Lost)...)
		for _, cve := range upstream.CVEs {
			if !slices.ContainsFunc(release.CVEs, func(own CVE) bool { return own.ID == cve.ID }) {
				cve.Title = upstream.home().qualify(cve.Title)
				cve.Description = upstream.home().qualify(cve.Description)
				cve.LinkedPRs = []int{} // as bare numbers they would be taken for ours
				release.CVEs = append(release.CVEs, cve)
			}
		}
	}
}

// adopt gives an upstream's notes our headings, and words that lead to its repository from our document.
func (h *History) adopt(upstream UpstreamRelease, notes []Note) []Note {
	var adopted []Note
	for _, note := range notes {
		isPressing := note.Urgent || slices.Contains(note.Kinds, "deprecation") || note.fixesVulnerability
		lacksLabel := len(upstream.IncludeLabels) > 0 && firstAmong(upstream.IncludeLabels, h.rules.labelsOf(note)) == ""
		if lacksLabel || (upstream.OnlyUrgent && !isPressing) {
			continue
		}
		note.Text = upstream.home().qualify(note.Text)
		note.Release = ""
		adopted = append(adopted, h.rules.classify(note))
	}
	return adopted
}

// upstreamVersion names the version of an upstream that has its note, as in "acme/engine v2.1.0". It is empty for our own.
func (r *Release) upstreamVersion(note Note) string {
	for _, upstream := range r.Upstreams {
		if upstream.Repository == note.origin.Repo {
			return upstream.Repository + " " + upstream.To
		}
	}
	return ""
}
