package snapshot

// A Project holds the configuration and the files that it names, as the default branch had them.
type Project struct {
	Branch string `json:"branch"`
	Commit string `json:"commit"`
	// Files are keyed by their path in the repository.
	Files map[string][]byte `json:"files"`
}
