// Package changelog adds or replaces one release's section in a CHANGELOG file, and leaves all other bytes alone.
package changelog

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/outline"
	"github.com/relnotes/relnotes/internal/textfile"
	"github.com/relnotes/relnotes/internal/versions"
)

// A Section is one release as its template wrote it.
type Section struct {
	// Text starts with the release's heading, and has LF line ends.
	Text string
	// Since is set, to the range's first commit, for work that has no tag yet.
	// A later section with the same start replaces it, whatever version the work is by then.
	Since      string
	Unreleased bool
}

// Options adjust an update.
type Options struct {
	// Contents adds a contents list to a file that has none. One that is there is always rebuilt.
	Contents bool
	// Discard drops a person's changes to the generated text, which are otherwise moved to the marked place.
	Discard bool
}

// Update returns the file with the section in place, and the hand-written passages that it had to move.
func Update(file string, section Section, opts Options) (updated string, moved []string, err error) {
	own := outline.Headings(section.Text)
	if len(own) == 0 || strings.TrimSpace(section.Text[:own[0].Start]) != "" {
		return "", nil, errors.New(`the template must start with a heading that names the release, as "changelog" and "keep-a-changelog" do`)
	}
	doc := newDocument(file)
	if start, end, found := doc.extent(section.Since, own[0]); found {
		updated, moved, err = doc.replace(start, end, section, opts)
	} else {
		updated = doc.insert(own[0], section)
	}
	if err != nil {
		return "", nil, err
	}
	if doc = newDocument(updated); doc.find(own[0]) < 0 {
		return "", nil, errors.New("a code fence or comment in the file is never closed, and would hide the new section")
	}
	updated, err = doc.withContents(own[0], opts.Contents)
	return updated, moved, err
}

type document struct {
	text     string
	eol      string
	headings []outline.Heading
}

func newDocument(text string) document {
	d := document{text: text, eol: "\n", headings: outline.Headings(text)}
	crlf := strings.Count(text, "\r\n")
	switch lf, cr := strings.Count(text, "\n")-crlf, strings.Count(text, "\r")-crlf; {
	case crlf > lf && crlf >= cr:
		d.eol = "\r\n"
	case cr > lf:
		d.eol = "\r"
	}
	return d
}

func (d document) withLineEnds(text string) string { return strings.ReplaceAll(text, "\n", d.eol) }

var twoNumbers = regexp.MustCompile(`^v?\d+\.\d+$`)

// releaseOf reads headings such as "v1.2.0", "[1.2.0] - 2025-01-01" and "Widget 1.2.0 (beta)".
func releaseOf(h outline.Heading) (v versions.Version, isVersion bool) {
	words := strings.FieldsFunc(h.Text, func(r rune) bool { return strings.ContainsRune(" []():,", r) })
	for i, word := range words[:min(len(words), 2)] {
		if twoNumbers.MatchString(word) && i == 0 {
			word += ".0"
		}
		// "Since v1.2.0" and "Upgrading v1.2.0" are parts of a release, not releases.
		named := i == 0 || h.Level == 1 || slices.Contains([]string{"version", "release"}, strings.ToLower(words[0]))
		if v, ok := versions.Parse(strings.Replace(word, "V", "v", 1)); ok && named && h.Level <= 3 && !h.Nested {
			return v, true
		}
	}
	return versions.Version{}, false
}

// releases lists the headings of versions, but not those that stand within another's section.
func (d document) releases() []outline.Heading {
	var found []outline.Heading
	sectionEnd := 0
	for i, h := range d.headings {
		if _, ok := releaseOf(h); ok && h.Start >= sectionEnd {
			found, sectionEnd = append(found, h), d.endOf(i)
		}
	}
	return found
}

// find returns the index of the heading that names the same release, or -1.
func (d document) find(own outline.Heading) int {
	version, isVersion := releaseOf(own)
	for _, h := range d.releases() {
		if other, _ := releaseOf(h); isVersion && versions.Compare(other, version) == 0 && strings.EqualFold(other.Prefix, version.Prefix) {
			return slices.Index(d.headings, h)
		}
	}
	return slices.IndexFunc(d.headings, func(h outline.Heading) bool {
		return !isVersion && !h.Nested && h.Level == own.Level && strings.EqualFold(h.Text, own.Text)
	})
}

// extent finds the release's own section or, failing that, the one that held its work before it had this name.
func (d document) extent(since string, own outline.Heading) (start, end int, found bool) {
	at := d.find(own)
	if marker := strings.Index(d.text, unreleasedField+since+" "); at < 0 && marker >= 0 && since != "" {
		at = slices.IndexFunc(d.headings, func(h outline.Heading) bool {
			return h.Level == own.Level && h.Start < marker && d.endOf(slices.Index(d.headings, h)) > marker
		})
	}
	if at < 0 {
		return 0, 0, false
	}
	return d.headings[at].Start, d.endOf(at), true
}

// endOf finds where a heading's section ends: after its end marker or, without one, at the next heading of its rank.
func (d document) endOf(index int) int {
	own, limit, nextRelease := d.headings[index], len(d.text), len(d.text)
	_, ownIsRelease := releaseOf(own)
	for _, h := range d.headings[index+1:] {
		_, isRelease := releaseOf(h)
		if isRelease && h.Level <= 2 {
			nextRelease = min(nextRelease, h.Start)
		}
		if !h.Nested && h.Level <= own.Level && !d.isKept(own.Start, h.Start) {
			limit = h.Start
			break
		}
	}
	// A title such as "Changelog" holds releases; a release may hold a hand-written heading that looks like one.
	if at := endMarker.FindStringIndex(d.text[own.Start:limit]); at != nil && (ownIsRelease || own.Start+at[0] < nextRelease) {
		return own.Start + at[1]
	}
	limit = min(limit, nextRelease)
	if at := strings.Index(d.text[own.Start:limit], outline.BeginContents); at >= 0 {
		limit = own.Start + at
	}
	return own.Start + len(strings.TrimRight(trailingDefinitions.ReplaceAllString(d.text[own.Start:limit], ""), " \t\r\n"))
}

// Link definitions at the end of a hand-made section usually serve the whole file.
var trailingDefinitions = regexp.MustCompile(`(?:[\r\n]+\[[^\]\r\n]+\]: [^\r\n]*)+\s*$`)

func (d document) isKept(from, at int) bool {
	return strings.LastIndex(d.text[from:at], keepBegin) > strings.LastIndex(d.text[from:at], keepEnd)
}

func (d document) replace(start, end int, section Section, opts Options) (string, []string, error) {
	old, err := parseSection(d.text[start:end])
	if err != nil {
		return "", nil, err
	}
	var moved []string
	if old.edited && !opts.Discard {
		moved = passagesLacking(old.generated, section.Text)
		old.rescue(d.withLineEnds(strings.Join(moved, "\n\n")), d.eol)
	}
	return d.text[:start] + d.compose(section, old.kept) + d.text[end:], moved, nil
}

// insert puts the section before the first lower release, else after the last one, else at the end.
func (d document) insert(own outline.Heading, section Section) string {
	text, releases := d.compose(section, nil), d.releases()
	version, isVersion := releaseOf(own)
	for _, h := range releases {
		if other, _ := releaseOf(h); !isVersion || versions.Compare(other, version) < 0 {
			return d.text[:h.Start] + text + d.eol + d.eol + d.text[h.Start:]
		}
	}
	at := len(d.text)
	if len(releases) > 0 {
		last := releases[len(releases)-1]
		next := func(h outline.Heading) bool {
			return h.Start > last.Start && h.Level <= last.Level && !h.Nested && !d.isKept(last.Start, h.Start)
		}
		if i := slices.IndexFunc(d.headings, next); i >= 0 {
			at = d.headings[i].Start
			text += d.eol
		}
	}
	return d.text[:at] + d.blankLineAfter(d.text[:at]) + text + d.eol + d.text[at:]
}

func (d document) blankLineAfter(text string) string {
	switch tail := textfile.NormalizeLines(text[max(0, len(text)-4):]); {
	case text == "", strings.HasSuffix(tail, "\n\n"):
		return ""
	case strings.HasSuffix(tail, "\n"):
		return d.eol
	}
	return d.eol + d.eol
}
