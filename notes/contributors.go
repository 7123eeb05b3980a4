package notes

import (
	"regexp"
	"slices"
	"strings"
)

// A NewContributor is someone whose first merged pull request is in the range.
type NewContributor struct {
	Author
	First Citation `json:"first"`
}

// Only GitHub's private addresses give a login.
var coAuthor = regexp.MustCompile(`(?im)^co-authored-by:[^<\n]*<(?:\d+\+)?([a-z\d][a-z\d_-]*(?:\[bot\])?)@users\.noreply\.[\w.-]+>`)

func (r *Range) contributors() []Author {
	h := r.history
	authors := []Author{}
	for _, d := range r.decisions {
		if !d.final.leavesChangeOut() {
			authors = append(authors, d.base.Author)
		}
		for _, note := range d.final.notes {
			if note.Repository == "" || note.Repository == h.repository.Name { // not carried over from another repository
				authors = append(authors, note.Author)
			}
		}
	}
	for _, at := range r.commits {
		commit := h.ledger.Commit(at)
		owner := r.byItem[commit.Owner.Item]
		if owner == nil || owner.final.leavesChangeOut() || !strings.Contains(commit.Message, "@users.noreply.") {
			continue
		}
		for _, m := range coAuthor.FindAllStringSubmatch(commit.Message, -1) {
			if firstAmong(m[1:], h.opts.Filters.ExcludeAuthors) == "" && !strings.EqualFold(m[1], "copilot") {
				authors = append(authors, h.authorNamed(m[1]))
			}
		}
	}
	authors = slices.DeleteFunc(authors, func(a Author) bool { return a.Login == "" || a.Login == ghost || h.rules.IsBot(a.Login) })
	slices.SortStableFunc(authors, func(x, y Author) int { return strings.Compare(strings.ToLower(x.Login), strings.ToLower(y.Login)) })
	return slices.CompactFunc(authors, func(x, y Author) bool { return strings.EqualFold(x.Login, y.Login) })
}

// newContributors are in the order in which they came, each with their first pull request that is part of the release.
func (r *Range) newContributors() []NewContributor {
	found := []NewContributor{}
	if !r.history.opts.NewContributors || r.ends.FirstTimers == nil {
		return found
	}
	isNew := map[string]bool{}
	for _, login := range *r.ends.FirstTimers {
		isNew[login] = !r.history.rules.IsBot(login)
	}
	for _, d := range r.decisions {
		if author := d.Pull.Author; isNew[author.Login] && !d.final.leavesChangeOut() {
			isNew[author.Login] = false
			found = append(found, NewContributor{d.author(author), Citation{d.Number, d.Pull.URL}})
		}
	}
	return found
}
