package app

import (
	"strings"

	"github.com/relnotes/relnotes/internal/output/handedit"
)

// handEditRun says what a draft's text is made from, for merging it with people's edits.
func (o DocumentOptions) handEditRun(d draft) handedit.Run {
	return handedit.Run{
		Release: d.release, Handwritten: d.options.Handwritten,
		NamesMaps: strings.Join(o.Maps, "") != "", NamesSections: len(o.Sections) > 0, NamesArtifacts: o.Artifacts != "",
	}
}
