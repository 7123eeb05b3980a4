package notes

import "strings"

// OtherRepository is the OWNER/NAME that must stand before a note's number or commit. It is empty for our own notes.
func (r *Release) OtherRepository(note Note) string {
	if strings.EqualFold(note.Repository, r.Repository.Name) {
		return ""
	}
	return note.Repository
}
