package snapshot

// Details say what was fetched of pull requests beyond what their notes are made from.
type Details struct {
	Milestones bool `json:"milestones,omitempty"`
	Issues     bool `json:"issues,omitempty"`
}

// An Issue is one that a pull request closes.
type Issue struct {
	// Repository is OWNER/NAME. It need not be the pull request's.
	Repository string `json:"repository"`
	Number     int    `json:"number"`
	Title      string `json:"title"`
	URL        string `json:"url"`
}
