package notes

import "github.com/relnotes/relnotes/internal/input/titles"

// readCommit reads a commit without a pull request like a title, if the rules say so.
func (r *reading) readCommit() {
	r.base.Author = Author{}
	r.alone = without(NoNote, "has no pull request")
	r.lacksNote = true
	if !r.rules.DirectCommits {
		return
	}
	r.title = r.rules.readTitle(r.Pull.Title, r.Pull.Body)
	switch {
	case len(r.commits) > 0 && r.commits[0].IsMerge:
		r.title.silence = "is a merge"
	case r.title.text == "" || titles.OnlyReleases(r.Pull.Title):
		r.title.silence = "only makes a release"
	}
	r.title.describe(&r.base)
}

// titleNotes is what a pull request gives if neither it nor an original has a block.
func (r *reading) titleNotes() []Note {
	if r.title.text == "" || r.title.silence != "" {
		return nil
	}
	return []Note{r.base.withText(r.title.text)}
}

func (r *reading) publishTitle(notes []Note) verdict {
	v := publish("its subject is used", notes...)
	if r.IsPullRequest() {
		r.explain("Text: from the title of %s, since it has no note.", r.ID)
		v.reason = "has no note, so its title is used"
	}
	v.fromTitle = true
	return v
}
