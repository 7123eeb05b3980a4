package changelog

import (
	"strings"

	"github.com/relnotes/relnotes/internal/files/textfile"
	"github.com/relnotes/relnotes/internal/git/versions"
	"github.com/relnotes/relnotes/internal/markdown/outline"
)

// A Document is a CHANGELOG file, with its releases found.
type Document struct {
	text     string
	eol      string
	blocks   []outline.Block
	headings []outline.Heading
	// titles leaves out those between relnotes:keep lines.
	titles   []title
	releases []release
	// byLine saves cutting a title into tokens twice, which is half of the time of reading a file.
	byLine map[string]title
	// orphans are the end markers whose section has no title.
	orphans []endMarker
	// parts counts the releases that have each subheading.
	parts map[string]int

	// The rest is worked out once, so that placing a section does not mean going through the whole file.

	// versions are the releases that have one, untagged those for work without a tag, and byKey all of them.
	versions, untagged []release
	byKey              map[string][]release
	families           map[familyKey]*family
	// groupsOf has the groups that each release stands in, by its block.
	groupsOf map[int][]*group
	// definitions has the link definitions by their label in lower case.
	definitions map[string][]outline.Block
	// definedVersions are those after the last release whose label is a version.
	definedVersions []release
	isOldestFirst   bool
	// separator is the thematic break between releases, if the file has that habit.
	separator string
}

// A release is a section of the file. Its version is its marker's, if that differs from its title's.
type release struct {
	title
	key    string
	marker endMarker
	// end is the offset after its text, and limit the index of the first block that cannot be its own.
	end, limit int
}

func (r release) isVersion() bool { return r.version.Numbers() > 0 }
func (r release) isMarked() bool  { return r.marker.format > 0 }

// Read finds the releases of a file.
func Read(text string) *Document { return read(text, map[string]title{}) }

func read(text string, byLine map[string]title) *Document {
	d := &Document{text: text, eol: lineEndOf(text), byLine: byLine}
	d.blocks, d.headings = outline.Read(text)
	d.releases = d.recognise(d.withoutNamesakes(d.candidates()))
	d.findEnds()
	d.versions = filter(d.releases, release.isVersion)
	d.untagged = filter(d.releases, func(r release) bool { return r.marker.firstCommit != "" })
	d.byKey = map[string][]release{}
	for _, r := range d.releases {
		d.byKey[r.key] = append(d.byKey[r.key], r)
	}
	d.groupsOf = d.findGroups()
	d.families = map[familyKey]*family{}
	d.findDefinitions()
	d.isOldestFirst = mostlyRises(d.versions)
	d.separator = d.findSeparator()
	return d
}

// A Described version has a section in the file.
type Described struct {
	Version versions.Version
	// Text is what stands below the title.
	Text string
}

// Versions lists the releases that have one, in the file's order.
func (d *Document) Versions() []Described {
	var all []Described
	for _, r := range d.versions {
		all = append(all, Described{r.version, d.text[r.End:max(r.End, d.endOf(r, true))]})
	}
	return all
}

func lineEndOf(text string) string {
	crlf := strings.Count(text, "\r\n")
	lf := strings.Count(text, "\n") - crlf
	cr := strings.Count(text, "\r") - crlf
	switch {
	case crlf > lf && crlf >= cr:
		return "\r\n"
	case cr > lf:
		return "\r"
	}
	return "\n"
}

// candidates lists the sections with an end marker, and the titles outside them that could be releases.
func (d *Document) candidates() []release {
	var found []release
	add := func(titles []title) {
		for _, t := range titles {
			if t.couldBeRelease() || t.mayMeanUnreleased() {
				found = append(found, release{title: t, key: t.key()})
			}
		}
	}
	firstOpen := 0
	isKept := false
	for i, b := range d.blocks {
		switch {
		case b.Kind == outline.Title && !isKept:
			d.titles = append(d.titles, d.titleAt(i))
		case strings.HasPrefix(b.Line, "<!-- relnotes:keep"):
			isKept = true
		case strings.HasPrefix(b.Line, "<!-- /relnotes:keep"):
			isKept = false
		case strings.HasPrefix(d.text[b.Start:], endMarkerStart):
			marker := readEndMarker(b)
			open := d.titles[firstOpen:]
			firstOpen = len(d.titles)
			isKept = false
			own := d.titleClosedBy(marker, open)
			if own < 0 {
				add(open)
				d.orphans = append(d.orphans, marker)
				continue
			}
			add(open[:own])
			found = append(found, markedRelease(open[own], marker, i))
		}
	}
	add(d.titles[firstOpen:])
	return found
}

// titleAt reads a block's first line as a title.
func (d *Document) titleAt(index int) title {
	b := d.blocks[index]
	t, isKnown := d.byLine[b.Line]
	if !isKnown {
		t = readTitle(b)
		d.byLine[b.Line] = t
	}
	t.Block = b
	t.block = index
	return t
}

func markedRelease(t title, marker endMarker, markerBlock int) release {
	r := release{title: t, key: t.key(), marker: marker, end: marker.end, limit: markerBlock + 1}
	if marker.names(t) {
		return r
	}
	r.key = marker.release
	if !marker.hasNumbersOf(t) || marker.version().Prefix != "" {
		r.version = marker.version()
	}
	return r
}

func (d *Document) lineNumber(offset int) int {
	return strings.Count(textfile.NormalizeLines(d.text[:offset]), "\n") + 1
}

func (d *Document) withLineEnds(text string) string { return strings.ReplaceAll(text, "\n", d.eol) }
