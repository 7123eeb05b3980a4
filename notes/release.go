package notes

import (
	"slices"
	"time"

	"github.com/relnotes/relnotes/internal/input/mapfile"
	"github.com/relnotes/relnotes/internal/ledger"
)

// A Release is everything that a document can say about a range.
type Release struct {
	// Name is the version being released, the dates of a digest, or the ref that the range ends at.
	Name string `json:"name"`
	// NextVersion is the version that the notes suggest. It is empty once the work has a tag.
	NextVersion string     `json:"next_version"`
	Repository  Repository `json:"repository"`
	// From is zero when the range starts at the first commit.
	From Ref `json:"from"`
	To   Ref `json:"to"`
	// Period is nil except in a digest, which is no release.
	Period *Period `json:"period,omitempty"`
	// SIGName is what the project calls its groups.
	SIGName string `json:"sig_name"`
	// UrgentTitle is the heading of Urgent. ShowAreas asks for a note's areas after its entry.
	UrgentTitle string `json:"urgent_title"`
	ShowAreas   bool   `json:"show_areas"`
	// PlainLayout asks for one heading for each section, without Kubernetes' headings above them or empty lists.
	PlainLayout bool `json:"plain_layout,omitempty"`
	// OnlySIGs are those that a filter has narrowed the release to, if it has.
	OnlySIGs []string `json:"only_sigs"`
	// Notes holds every note, the newest merge first, and then those of commits.
	Notes []Note `json:"notes"`
	// Urgent and Sections hold each note once between them.
	Urgent   []Note    `json:"urgent"`
	Sections []Section `json:"sections"`
	// Lost is what an upgrade would lose. In any other document it has only what upstreams lose, or is nil.
	Lost []Note `json:"lost,omitzero"`
	// Contributors wrote the changes that were not reverted or filtered out. Apps are not among them.
	Contributors    []Author         `json:"contributors"`
	NewContributors []NewContributor `json:"new_contributors"`
	CVEs            []CVE            `json:"cves"`
	// Dependencies has an item for each manifest that exists at either end.
	Dependencies []Module `json:"dependencies"`
	Account      Account  `json:"account"`
	// Upstreams are the other repositories whose notes stand among these.
	Upstreams []Upstream `json:"upstreams"`

	// carried has, for each pull request, the notes of its blocks that name another as their source.
	carried   map[int][]Note
	spellings []string
	ignored   ignoredWarnings
	isUpgrade bool
}

// A Repository is the one that the release belongs to.
type Repository struct {
	// Name is OWNER/NAME.
	Name string `json:"name"`
	URL  string `json:"url"`
}

// A Ref is one end of the range.
type Ref struct {
	Ref   string    `json:"ref"`
	SHA   string    `json:"sha"`
	IsTag bool      `json:"is_tag,omitempty"`
	Date  time.Time `json:"date,omitzero"`
}

// A Section is the notes under one heading.
type Section struct {
	Title string `json:"title"`
	// Kind is the first kind that the heading takes. It is empty for the heading that takes what is left.
	Kind  string `json:"kind"`
	Notes []Note `json:"notes"`
}

// A Note is one entry of the document. A backport that inherits its note has the original's details here.
type Note struct {
	// Text is tidied markdown, without its citation, that cannot leave a list item.
	Text string `json:"text"`
	// RawText is as it was written. Like Title and the labels, it is not escaped.
	RawText string `json:"raw_text"`
	// Repository is the OWNER/NAME that Number and Commit belong to.
	Repository string `json:"repository"`
	// Number is zero for the note of a commit, which has no Author either. URL then leads to the commit.
	Number int `json:"number"`
	// Folded are the earlier updates of the same dependency that the entry stands for too.
	Folded []Citation `json:"folded"`
	// Index counts the notes of that pull request from 1. With Number, it identifies the note.
	Index  int    `json:"index"`
	URL    string `json:"url"`
	Title  string `json:"title"`
	Author Author `json:"author"`
	Urgent bool   `json:"urgent"`
	// Section is the heading that the note's kinds give, even if the note is urgent.
	Section string   `json:"section"`
	Labels  []string `json:"labels"`
	// Kinds, SIGs and Areas are labels in lower case without their prefix, sorted.
	Kinds []string `json:"kinds"`
	SIGs  []string `json:"sigs"`
	Areas []string `json:"areas"`
	// SIGNames are the SIGs as people write them.
	SIGNames      []string `json:"sig_names"`
	Documentation []Link   `json:"documentation"`
	// Body, Milestone and Issues are empty unless Options.Details asks for them. They are not escaped.
	Body      string  `json:"body,omitempty"`
	Milestone string  `json:"milestone,omitempty"`
	Issues    []Issue `json:"issues,omitzero"`
	// MergedIn is the pull request of the range that brought the note. It differs from Number for an inherited one.
	MergedIn int `json:"merged_in"`
	// MergedAt and Commit are those of MergedIn.
	MergedAt time.Time `json:"merged_at"`
	Commit   string    `json:"commit"`
	// Release is set in an upgrade. It brought the note or, for a lost one, has it again.
	Release string `json:"release,omitempty"`
	// Feature is true of a note of that kind, unless a map says otherwise.
	Feature bool `json:"feature"`
	// Mapped is set if a map applies to the note. Data holds the map's free-form datafields.
	Mapped bool           `json:"mapped"`
	Data   map[string]any `json:"data"`

	mappedFeature  *bool
	hasMappedKinds bool
	// fixesVulnerability is set on a lost note that a security notice names.
	fixesVulnerability bool
	// source is the pull request that the note is from while its release is being built, and origin afterwards.
	source   *reading
	origin   ledger.ID
	lossRank int
	// wordedBy is the map that gave the text, in that item.
	wordedBy *mapfile.Map
	item     *mapfile.Item
	place    place
}

// An Author is "ghost" for a deleted account. An app's login ends in "[bot]".
type Author struct {
	Login string `json:"login"`
	URL   string `json:"url"`
}

// String is what a template prints for an author.
func (a Author) String() string { return a.Login }

// A Link leads to documentation.
type Link struct {
	Description string `json:"description"`
	URL         string `json:"url"`
	// Type is "KEP", "official" or "external", unless a map says otherwise.
	Type string `json:"type"`
}

// IsUpgrade is true of a document for a reader who runs FROM and has seen no notes since.
func (r *Release) IsUpgrade() bool { return r.isUpgrade }

// Heading is the one that a note stands under.
func (r *Release) Heading(note Note) string {
	if note.Urgent {
		return r.UrgentTitle
	}
	return note.Section
}

// Headings lists the Section of every note once, in the document's order.
func (r *Release) Headings() []string {
	sorted := slices.SortedStableFunc(slices.Values(r.Notes), func(a, b Note) int { return a.place.compare(b.place) })
	var headings []string
	for _, note := range sorted {
		if !slices.Contains(headings, note.Section) {
			headings = append(headings, note.Section)
		}
	}
	return headings
}

// DisplayName spells a kind, SIG or area as the project does: "api-machinery" gives "API Machinery".
func (r *Release) DisplayName(label string) string {
	return displayName(label, r.spellings)
}
