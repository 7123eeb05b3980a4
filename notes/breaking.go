package notes

import (
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/input/description"
	"github.com/relnotes/relnotes/internal/input/titles"
)

func (r *reading) findBreakingChange() {
	if r.quotesOthers() {
		return
	}
	bodies := []string{r.Pull.Body}
	for _, commit := range slices.Backward(r.commits) {
		_, body, _ := strings.Cut(commit.Message, "\n")
		bodies = append(bodies, body)
	}
	for _, body := range slices.DeleteFunc(bodies, r.templates.hasOnlyTheirFooter) {
		if words, found := titles.Breaking(description.Clean(body)); found {
			r.title.addFooter(words, found)
			return
		}
	}
}
