package notes

import (
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/input/description"
	"github.com/relnotes/relnotes/internal/input/titles"
	"github.com/relnotes/relnotes/internal/warning"
)

// A passage is a description or a commit message, without what it quotes from elsewhere.
type passage struct {
	subject, body string
	isCommit      bool
}

func (p passage) footer() []string {
	if p.isCommit {
		return titles.BreakingInCommit(p.body)
	}
	return titles.Breaking(p.body)
}

// passages lists a pull request's description, and then its commits' messages in order.
func (r *reading) passages() []passage {
	if r.onlyReleases() { // it repeats the changelog
		return nil
	}
	isUpdate := r.quotesOthers() || titles.IsAboutUpdate(r.Pull.Title)
	ownWords := func(text string) string {
		if !strings.Contains(text, "!") && !strings.Contains(strings.ToLower(text), "breaking") {
			return ""
		}
		return titles.OwnWords(description.Clean(text), isUpdate)
	}
	all := []passage{{body: ownWords(r.Pull.Body)}}
	for _, commit := range slices.Backward(r.commits) {
		subject, body, _ := strings.Cut(commit.Message, "\n")
		all = append(all, passage{subject: description.Clean(subject), body: ownWords(body), isCommit: true})
	}
	return all
}

// findBreakingChange looks beyond the title, and warns where it cannot tell.
func (r *reading) findBreakingChange() {
	passages := r.passages()
	var doubts []string
	for _, p := range passages {
		words := p.footer()
		switch {
		case len(words) == 0 || r.templates.hasOnlyTheirFooter(p.body):
			doubts = append(doubts, slices.DeleteFunc(titles.NearlyBreaking(p.body), r.templates.hasEveryLine)...)
		case r.quotesOthers(): // the bot may have copied it, or a person added it
			doubts = append(doubts, words...)
		default:
			r.title.addFooter(words)
			return
		}
	}
	isSettled := r.title.breach != "" || r.title.ruling.urgent != nil
	if isSettled || r.findBreakingCommit(passages) {
		return
	}
	isLabelled := r.base.Urgent || firstAmong(r.Pull.Labels, r.rules.MajorBump) != ""
	if len(doubts) > 0 && !isLabelled {
		r.warn(warning.UnclearBreaking, "it may be a breaking change, but is not treated as one: %.60q", oneLine(doubts[0]))
	}
}

// findBreakingCommit looks for a "!" in the commits' subjects, and in those that a squash commit lists.
func (r *reading) findBreakingCommit(passages []passage) (found bool) {
	for _, p := range passages {
		if !p.isCommit {
			continue
		}
		for _, subject := range append([]string{p.subject}, titles.SquashedSubjects(p.body)...) {
			parsed, _ := titles.Parse(subject)
			if !parsed.IsBreaking {
				continue
			}
			r.title.breach, r.title.silence = "the subject of one of its commits", ""
			if text := titles.WithoutNumber(parsed.Text); !strings.Contains(strings.ToLower(r.title.text), strings.ToLower(text)) {
				r.title.text += "\n\n" + capitalize(text)
			}
			found = true
		}
	}
	return found
}
