package notes

import (
	"regexp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/git/history"
)

// A NewContributor is someone whose first merged pull request is in the range.
type NewContributor struct {
	Author
	First Citation `json:"first"`
}

// Only GitHub's private addresses give a login.
var coAuthor = regexp.MustCompile(`(?im)^co-authored-by:[^<\n]*<(?:\d+\+)?([a-z\d][a-z\d_-]*(?:\[bot\])?)@users\.noreply\.[\w.-]+>`)

func (b *builder) contributors() []Author {
	authors := []Author{}
	for _, c := range b.inRange {
		if !c.final.leavesChangeOut() && c.Author.Login != "" {
			authors = append(authors, c.base.Author)
		}
		for _, note := range c.final.notes {
			authors = append(authors, note.Author)
		}
	}
	for at, commit := range b.timeline.graph.Commits {
		owner := b.timeline.owner(history.Position(at))
		isLeftOut := owner != nil && (owner.final == nil || owner.final.leavesChangeOut())
		if isLeftOut || !b.timeline.stands(history.Position(at)) || !strings.Contains(commit.Message, "@users.noreply.") {
			continue
		}
		for _, m := range coAuthor.FindAllStringSubmatch(commit.Message, -1) {
			if firstAmong(m[1:], b.opts.Filters.ExcludeAuthors) == "" && !strings.EqualFold(m[1], "copilot") {
				authors = append(authors, b.authorNamed(m[1]))
			}
		}
	}
	authors = slices.DeleteFunc(authors, func(a Author) bool { return a.Login == ghost || b.rules.IsBot(a.Login) })
	slices.SortStableFunc(authors, func(x, y Author) int { return strings.Compare(strings.ToLower(x.Login), strings.ToLower(y.Login)) })
	return slices.CompactFunc(authors, func(x, y Author) bool { return strings.EqualFold(x.Login, y.Login) })
}

// newContributors are in the order in which they came, each with their first pull request that stands.
func (b *builder) newContributors() []NewContributor {
	found := []NewContributor{}
	if !b.opts.NewContributors || b.snap.FirstTimers == nil {
		return found
	}
	isNew := map[string]bool{}
	for _, login := range *b.snap.FirstTimers {
		isNew[login] = !b.rules.IsBot(login)
	}
	for _, c := range b.inRange {
		if isNew[c.Author.Login] && !c.final.leavesChangeOut() {
			isNew[c.Author.Login] = false
			found = append(found, NewContributor{b.author(c.Author), Citation{c.Number, c.URL}})
		}
	}
	return found
}
