package handedit

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/relnotes/relnotes/notes"
)

// facts are what a release says about the sources of passages. A source is a pull request's number, or else "x" and
// the checksum of a commit or of another repository's pull request.
type facts struct {
	*notes.Release
	// texts has the words of each source's notes, and byStart the sources by a note's first words.
	texts   map[string][]string
	byStart map[string][]string
	// withdrawn has the changes that are reverted or hidden, and titles those of all changes.
	withdrawn map[string]notes.Outcome
	titles    map[string]string
	// names has what a message calls the pull requests of other repositories.
	names    map[string]string
	usedMaps bool
}

const startWords = 3

func factsOf(release *notes.Release) facts {
	f := facts{
		Release: release, texts: map[string][]string{}, byStart: map[string][]string{},
		withdrawn: map[string]notes.Outcome{}, titles: map[string]string{}, names: map[string]string{},
		usedMaps: len(release.CVEs) > 0,
	}
	for _, note := range slices.Concat(release.Notes, release.Lost) {
		source := f.sourceOf(note)
		firstLine, _, _ := strings.Cut(note.Text, "\n")
		text := words(firstLine)
		start := strings.Join(text[:min(startWords, len(text))], " ")
		f.texts[source] = append(f.texts[source], strings.Join(text, " "))
		f.byStart[start] = append(f.byStart[start], source)
		f.usedMaps = f.usedMaps || note.Mapped
	}
	account := func(source, title string, outcome notes.Outcome) {
		f.titles[source] = title
		if outcome == notes.Reverted || outcome == notes.Hidden {
			f.withdrawn[source] = outcome
		}
		f.usedMaps = f.usedMaps || outcome == notes.Hidden
	}
	own := notes.Upstream{Repository: release.Repository.Name, Account: release.Account}
	for _, each := range append(slices.Clone(release.Upstreams), own) {
		for _, pull := range each.Account.PullRequests {
			number := strconv.Itoa(pull.Number)
			source := f.pullSource(each.Repository, number)
			f.names[source] = each.Repository + "#" + number
			account(source, pull.Title, pull.Outcome)
		}
		for _, commit := range each.Account.CommitsWithoutPullRequest {
			account(commitSource(commit.SHA), commit.Subject, commit.Outcome)
		}
	}
	for _, pull := range release.Account.PullRequests {
		for _, carried := range release.CarriedBy(pull.Number) {
			if source := f.sourceOf(carried); len(f.texts[source]) == 0 {
				account(source, pull.Title, pull.Outcome)
			}
		}
	}
	return f
}

func (f facts) sourceOf(note notes.Note) string {
	if note.Number == 0 {
		return commitSource(note.Commit)
	}
	return f.pullSource(note.Repository, strconv.Itoa(note.Number))
}

// pullSource counts a number without a repository as ours.
func (f facts) pullSource(repository, number string) string {
	if repository == "" || strings.EqualFold(repository, f.Repository.Name) {
		return number
	}
	return "x" + shortSum(strings.ToLower(repository)+"#"+number)
}

func commitSource(sha string) string { return "x" + shortSum(sha[:min(7, len(sha))]) }

// nameOf is what a message calls a source.
func (f facts) nameOf(source string) string {
	if _, err := strconv.Atoi(source); err != nil {
		return cmp.Or(f.names[source], "a change")
	}
	return "#" + source
}

// repositoryName matches OWNER/NAME in markdown, where an underscore may be escaped.
const repositoryName = `[\w.-]+/[\w.\\-]+`

var (
	// numberLink matches a link whose text is a bare number. Its groups are the address and the repository there.
	numberLink = regexp.MustCompile(`\[\\?#\d+\]\((\S+?/([\w.-]+/[\w.-]+)/(?:pull|issues)/\d+)`)
	citation   = regexp.MustCompile(`\(\[?(?:(?:` + repositoryName + `)?\\?#\d+|(?:` + repositoryName + `@)?[0-9a-f]{7,40}\b)` +
		`(?:\]\(\S+?\)|[^()])*\)`)
	sha512Sum = regexp.MustCompile(`\b[0-9a-f]{128}\b`)
)

// mentioned lists the sources that a text refers to.
func (f facts) mentioned(text string) []string {
	var sources []string
	for _, r := range References(f.withoutUpstreamNumbers(text)) {
		if r.Commit != "" {
			sources = append(sources, commitSource(r.Commit))
		} else {
			sources = append(sources, f.pullSource(r.Repository, r.Number))
		}
	}
	return sources
}

// withoutUpstreamNumbers leaves only the address of a link to an upstream whose text, such as "#12", looks like ours.
func (f facts) withoutUpstreamNumbers(text string) string {
	if len(f.Upstreams) == 0 {
		return text
	}
	return numberLink.ReplaceAllStringFunc(text, func(link string) string {
		m := numberLink.FindStringSubmatch(link)
		address, repository := m[1], m[2]
		isLinked := func(upstream notes.Upstream) bool { return strings.EqualFold(upstream.Repository, repository) }
		if slices.ContainsFunc(f.Upstreams, isLinked) {
			return "(" + address
		}
		return link
	})
}

// cited lists the sources that a text names as an entry does, in parentheses.
func (f facts) cited(text string) []string {
	return f.mentioned(strings.Join(citation.FindAllString(text, -1), " "))
}

// attribute completes the identities of generated passages.
func (f facts) attribute(generated []*passage, handwritten []string) {
	isHandwritten := map[string]bool{}
	for _, text := range handwritten {
		for _, p := range passages(text) {
			isHandwritten[p.sum] = true
		}
	}
	for _, p := range generated {
		switch {
		case isHandwritten[p.sum]:
			p.part = sectionPart
		case hasHexRun(p.text, 128) && sha512Sum.MatchString(p.text) && len(f.cited(p.text)) == 0:
			p.part = artifactsPart
		case p.heading != nil && p.heading.source != "":
			p.source = p.heading.source
		default:
			if p.source = f.entrySource(p); p.source != "" {
				continue
			}
			p.source = f.noticeSource(p)
		}
		p.opening = openingOf(p.text)
	}
}

// entrySource finds the change whose note the passage shows, whether or not the template cites it.
func (f facts) entrySource(p *passage) string {
	text := words(p.text)
	candidates := f.mentioned(p.text)
	slices.Reverse(candidates) // a citation follows what the note itself mentions
	if !p.isHeading() && !citation.MatchString(p.text) {
		for i := range text {
			for end := i + 1; end <= min(i+startWords, len(text)); end++ {
				candidates = append(candidates, f.byStart[strings.Join(text[i:end], " ")]...)
			}
		}
	}
	shown := " " + strings.Join(text, " ") + " "
	best, longest := "", 0
	for _, source := range candidates {
		for _, note := range f.texts[source] {
			if len(note) > longest && strings.Contains(shown, " "+note+" ") {
				best, longest = source, len(note)
			}
		}
	}
	if best == "" {
		return f.lastCited(p.text)
	}
	return best
}

// lastCited is the source of the citation that ends an entry, or nothing.
func (f facts) lastCited(text string) string {
	cited := f.cited(text)
	if len(cited) == 0 {
		return ""
	}
	return cited[len(cited)-1]
}

// noticeSource finds the change whose map gives the security notice that the passage starts.
func (f facts) noticeSource(p *passage) string {
	for _, cve := range f.CVEs {
		if !strings.Contains(p.text, cve.ID) {
			continue
		}
		for _, note := range f.Notes {
			if data := note.Data["cve"]; data != nil && strings.Contains(fmt.Sprint(data), cve.ID) {
				return f.sourceOf(note)
			}
		}
		if len(cve.LinkedPRs) > 0 {
			return strconv.Itoa(cve.LinkedPRs[0])
		}
	}
	return ""
}

// Uncited names the pull requests and commits that have a note in the release, and that a text does not refer to.
func Uncited(text string, release *notes.Release) []string {
	f := facts{Release: release}
	seen := map[string]bool{}
	for _, source := range f.mentioned(text) {
		seen[source] = true
	}
	var names []string
	for _, note := range release.Notes {
		source := f.sourceOf(note)
		repository := release.OtherRepository(note)
		switch {
		case seen[source]:
		case note.Number == 0:
			names = append(names, onlyIf(repository+"@", repository != "")+fmt.Sprintf("%.7s", note.Commit))
		default:
			names = append(names, fmt.Sprintf("%s#%d", repository, note.Number))
		}
		seen[source] = true
	}
	return names
}
