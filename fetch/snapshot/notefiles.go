package snapshot

// A NoteFolder is what one commit has of the folder .changelog, where the file N.txt holds the notes of pull request N.
type NoteFolder struct {
	Commit string `json:"commit"`
	Exists bool   `json:"exists"`
	// Files has the texts that were looked for, by the pull request's number. The text is nil where there is no file.
	Files map[string]*string `json:"files,omitempty"`
}
