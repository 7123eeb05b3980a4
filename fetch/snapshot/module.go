package snapshot

// A Module is a manifest at both ends. The text is nil where the file does not exist.
type Module struct {
	Path string  `json:"path"`
	From *string `json:"from"`
	To   *string `json:"to"`
	// Companions are those that exist at either end. Older snapshots have none.
	Companions []Companion `json:"companions,omitempty"`
}

// A Companion is a file that a manifest is read with, such as its workspace's. Only what matters of its text is kept.
type Companion struct {
	Path string  `json:"path"`
	From *string `json:"from"`
	To   *string `json:"to"`
}

// Files gives the manifest and its companions as each end has them, by path.
func (m Module) Files() (from, to map[string]string) {
	from, to = map[string]string{}, map[string]string{}
	for _, file := range append([]Companion{{Path: m.Path, From: m.From, To: m.To}}, m.Companions...) {
		if file.From != nil {
			from[file.Path] = *file.From
		}
		if file.To != nil {
			to[file.Path] = *file.To
		}
	}
	return from, to
}
