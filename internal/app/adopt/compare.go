package adopt

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/input/titles"
	"github.com/relnotes/relnotes/internal/output/handedit"
	"github.com/relnotes/relnotes/notes"
)

// A change is a pull request, or else a commit without one.
type change struct {
	number int
	commit string
}

// A Past release has the project's own entries beside the changes that they were written from.
type Past struct {
	snap *snapshot.Snapshot
	// entries has the changes that each stands for. One that cites only issues, or work outside the range, has none.
	entries [][]change
	// untraced counts the entries that neither cite nor quote anything.
	untraced int
}

// NewPast traces a release's entries to the changes in its snapshot. A change that is listed twice counts once.
func NewPast(published Published, snap *snapshot.Snapshot) Past {
	past := Past{snap: snap}
	quotable := quotableTitles(snap)
	for _, e := range published.entries {
		changes := citedChanges(e, snap)
		if len(changes) == 0 {
			changes = quotable.quotedIn(e.text)
		}
		isRepeat := slices.ContainsFunc(past.entries, func(other []change) bool { return slices.Equal(other, changes) })
		switch {
		case len(changes) == 0 && !e.cites():
			past.untraced++
		case len(changes) == 0 || !isRepeat:
			past.entries = append(past.entries, changes)
		}
	}
	return past
}

func citedChanges(e entry, snap *snapshot.Snapshot) []change {
	var changes []change
	for _, r := range e.references {
		number, _ := strconv.Atoi(r.Number) // no pull request has the number that a failure gives
		isOurs := r.Repository == "" || strings.EqualFold(r.Repository, snap.Repository.Name)
		if isOurs && snap.PullRequest(number) != nil {
			changes = append(changes, change{number: number})
		}
	}
	for _, commit := range snap.Range.Commits {
		names := func(r handedit.Reference) bool { return history.IsAbbreviation(r.Commit, commit.SHA) }
		if slices.ContainsFunc(e.references, names) {
			changes = append(changes, changeOf(commit))
		}
	}
	return changes
}

func changeOf(commit snapshot.Commit) change {
	if len(commit.PullRequests) > 0 {
		return change{number: commit.PullRequests[0]}
	}
	return change{commit: commit.SHA}
}

// titleIndex finds changes by the words of their titles.
type titleIndex map[string][]change

var notLetters = regexp.MustCompile(`[^\pL\pN]+`)

func wordsOf(text string) string {
	return strings.TrimSpace(notLetters.ReplaceAllString(strings.ToLower(text), " "))
}

func quotableTitles(snap *snapshot.Snapshot) titleIndex {
	index := titleIndex{}
	add := func(title string, c change) {
		if parsed, isTyped := titles.Parse(title); isTyped {
			title = parsed.Text
		}
		if words := wordsOf(title); strings.Contains(words, " ") {
			index[words] = append(index[words], c)
		}
	}
	for _, number := range snap.Range.PullRequests {
		add(snap.PullRequest(number).Title, change{number: number})
	}
	for _, commit := range snap.Range.Commits {
		add(history.Subject(commit.Message), changeOf(commit))
	}
	return index
}

// quotedIn gives the changes with the longest title that the text holds.
func (index titleIndex) quotedIn(text string) []change {
	text = " " + wordsOf(text) + " "
	longest := ""
	for words := range index {
		isBetter := len(words) > len(longest) || (len(words) == len(longest) && words < longest)
		if isBetter && strings.Contains(text, " "+words+" ") {
			longest = words
		}
	}
	return index[longest]
}

// A score says how near drafts came to a project's own entries.
type score struct {
	// found and missed are the project's entries, and extra are those that only the drafts have.
	found, missed, extra int
}

func (s *score) add(past Past, draft *notes.Release) {
	cited, drafted := map[change]bool{}, map[change]bool{}
	for _, c := range slices.Concat(past.entries...) {
		cited[c] = true
	}
	for _, note := range draft.Notes {
		changes := changesOf(note)
		for _, c := range changes {
			drafted[c] = true
		}
		if !hasAny(cited, changes) {
			s.extra++
		}
	}
	for _, changes := range past.entries {
		if hasAny(drafted, changes) {
			s.found++
		} else {
			s.missed++
		}
	}
}

func hasAny(set map[change]bool, changes []change) bool {
	return slices.ContainsFunc(changes, func(c change) bool { return set[c] })
}

func changesOf(note notes.Note) []change {
	changes := []change{{number: note.Number}, {number: note.MergedIn}, {commit: note.Commit}}
	for _, folded := range note.Folded {
		changes = append(changes, change{number: folded.Number}, change{commit: path.Base(folded.URL)})
	}
	return changes
}

// cost weighs a missing entry as two spare ones, since a spare one is easier to notice.
func (s score) cost() int { return 2*s.missed + s.extra }

func (s score) String() string {
	return fmt.Sprintf("%d of your %d entries, and %d more", s.found, s.found+s.missed, s.extra)
}
