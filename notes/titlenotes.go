package notes

import "github.com/relnotes/relnotes/internal/input/titles"

// readCommit reads a commit without a pull request like a title, if the rules say so.
func (r *reading) readCommit() {
	r.base.Author = Author{}
	r.alone = without(NoNote, "has no pull request")
	r.lacksNote = true
	if !r.rules.DirectCommits && !r.rules.TypedCommits {
		return
	}
	title := r.rules.readTitle(r.Pull.Title, r.Pull.Body)
	switch {
	case len(r.commits) > 0 && r.commits[0].IsMerge:
		title.silence = "is a merge"
	case title.text == "" || titles.MakesRelease(r.Pull.Title):
		title.silence = onlyMakesRelease
	}
	if r.rules.DirectCommits || hasPublishedType(r.Pull.Title, title) {
		r.title = title
		r.title.describe(&r.base)
	}
}

// hasPublishedType is true of a breaking change too, whatever its type. A revert has the type of what it reverts.
func hasPublishedType(subject string, title titleReading) bool {
	isTyped := len(title.kinds) > 0
	if reverted := titles.Reverted(subject); reverted != "" {
		_, isTyped = titles.Parse(reverted)
	}
	return title.silence == "" && (isTyped || title.breach != "")
}

const onlyMakesRelease = "only makes a release"

// onlyReleases is true of a pull request whose title would be its note, but stands for a release and no change.
func (r *reading) onlyReleases() bool {
	return r.IsPullRequest() && r.rules.Reads(Titles) && titles.MakesRelease(r.Pull.Title)
}

// titleSilence says why its title is no note, if the title is read and is none.
func (r *reading) titleSilence() string {
	if r.onlyReleases() {
		return onlyMakesRelease
	}
	return r.title.silence
}

// titleNotes is what a pull request gives if neither it nor an original has a block.
func (r *reading) titleNotes() []Note {
	if r.title.text == "" || r.titleSilence() != "" {
		return nil
	}
	return []Note{r.base.withTitle(r.title.text)}
}

// withTitle is withText for a title, which is plain text.
func (n Note) withTitle(raw string) Note {
	n = n.withText(raw)
	n.Text = tidyTitle(raw)
	return n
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
