package lines

import (
	"fmt"

	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/landing"
	"github.com/relnotes/relnotes/notes"
)

type (
	// A Landing is a pull request or a commit, with what it copies and reverts.
	Landing = landing.Landing[notes.Note]
	// A Target is one of those.
	Target = landing.Target
)

// An ID is the number of a pull request, or else the SHA of a commit.
type ID struct {
	Number int    `json:"number"`
	Commit string `json:"commit,omitempty"`
}

func (id ID) String() string {
	if id.Number == 0 {
		return history.Short(id.Commit)
	}
	return fmt.Sprintf("#%d", id.Number)
}

func idOf(l *Landing) ID {
	if l.Number == 0 {
		return ID{Commit: l.MergeCommit}
	}
	return ID{Number: l.Number}
}

// IDOf names what a note cites.
func IDOf(note notes.Note) ID {
	return idOf(&Landing{Number: note.Number, MergeCommit: note.Commit})
}

// carrierOf names what brought a note into its range.
func carrierOf(note notes.Note) ID {
	return idOf(&Landing{Number: note.MergedIn, MergeCommit: note.Commit})
}
