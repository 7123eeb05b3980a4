package notes

import (
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/input/description"
	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/internal/input/titles"
)

// A Reader is a place that notes come from. Blocks are always read, and outrank a title.
type Reader string

// The readers.
const (
	Blocks             Reader = "blocks"              // a fenced block is a note
	TaggedLines        Reader = "tagged-lines"        // so is each of its lines that starts with [KIND]
	AudienceBlocks     Reader = "audience-blocks"     // its fence says KIND AUDIENCE
	Titles             Reader = "titles"              // a title is the note of a pull request that has none
	ConventionalTitles Reader = "conventional-titles" // and says its kind, as in "fix(api): text"
)

// Reads also honours LineTags and TitleFallback.
func (r *Rules) Reads(reader Reader) bool {
	isImplied := reader == Blocks || (reader == TaggedLines && r.LineTags) ||
		(reader == Titles && (r.TitleFallback || slices.Contains(r.Readers, ConventionalTitles)))
	return isImplied || slices.Contains(r.Readers, reader)
}

// A titleReading is what a title, with its description or message, says.
type titleReading struct {
	// text is empty if there is no note in it, and silence then says why.
	text, silence string
	kinds, areas  []string
	// breach says where the change is called breaking, if it is.
	breach string
}

// readTitle takes the longer texts that may have a footer, the first that has one counting.
func (r *Rules) readTitle(title string, bodies ...string) titleReading {
	if !r.Reads(Titles) {
		return titleReading{}
	}
	title = strings.Join(strings.Fields(description.Clean(title)), " ")
	if !r.Reads(ConventionalTitles) {
		return titleReading{text: title}
	}
	reading := r.readType(title)
	for _, body := range bodies {
		if words, found := titles.Breaking(description.Clean(body)); found {
			reading.breach = "its BREAKING CHANGE footer"
			reading.text = strings.Join(slices.Insert(words, 0, reading.text), "\n\n")
			break
		}
	}
	if reading.breach != "" {
		reading.silence = ""
	}
	return reading
}

func (r *Rules) readType(title string) titleReading {
	if words, found := titles.Breaking(title); found {
		return titleReading{text: words[0], breach: "its title"}
	}
	if inner := titles.Reverted(title); inner != "" && titles.Reverted(inner) == "" {
		undone := r.readType(inner)
		return titleReading{text: `Revert "` + undone.text + `"`, silence: undone.silence, kinds: []string{"revert"}, areas: undone.areas}
	}
	parsed, ok := titles.Parse(title)
	kind := parsed.Kind()
	isSilent := firstAmong([]string{parsed.Type}, r.SilentTypes) != ""
	isNamed := func(s SectionRule) bool { return firstAmong(s.Kinds, []string{parsed.Type}) != "" }
	if kind == "" && !isSilent && (slices.ContainsFunc(r.Sections, isNamed) || slices.Contains(titles.SilentTypes(), parsed.Type)) {
		kind = parsed.Type
	}
	if !ok || (kind == "" && !isSilent && !parsed.IsBreaking) {
		return titleReading{text: title}
	}
	reading := titleReading{text: parsed.Text, kinds: nameSet([]string{kind}), areas: nameSet(parsed.Scopes)}
	switch kind {
	case "dependencies":
		reading.areas = slices.DeleteFunc(reading.areas, func(area string) bool { return strings.HasPrefix(area, "dep") })
	case "revert":
		reading.text = `Revert "` + strings.Trim(r.readType(parsed.Text).text, `"`) + `"`
	}
	if parsed.IsBreaking {
		reading.breach = `the "!" in its title`
	} else if isSilent && kind != "dependencies" {
		reading.silence = "its title has the type " + parsed.Type
	}
	return reading
}

// describe gives a note the details that its labels have not.
func (t titleReading) describe(note *Note) {
	if len(note.Kinds) == 0 && len(t.kinds) > 0 {
		note.Kinds = t.kinds
	}
	note.Areas = nameSet(slices.Concat(note.Areas, t.areas))
	note.Urgent = note.Urgent || t.breach != ""
}

// hasOnlyTemplateFooter is true if the footer says just what the pull request template does.
func (b *builder) hasOnlyTemplateFooter(body string) bool {
	words, found := titles.Breaking(description.Clean(body))
	return found && slices.ContainsFunc(b.snap.PullRequestTemplates, func(template string) bool {
		unfilled, _ := titles.Breaking(description.Clean(template))
		return slices.Equal(words, unfilled)
	})
}

// readFooters gives each pull request the bodies of its commits' messages that may have one.
func (b *builder) readFooters() {
	if !b.rules.Reads(ConventionalTitles) {
		return
	}
	b.footers = map[pullref.Number][]string{}
	graph := history.New(b.snap.Range.Commits, b.snap.To.SHA)
	for at, commit := range graph.Commits {
		_, body, _ := strings.Cut(commit.Message, "\n")
		owners := commit.PullRequests
		if merge := graph.MergedBy[at]; len(owners) == 0 && merge != history.Mainline {
			owners = graph.Commits[merge].PullRequests
		}
		if len(owners) > 0 && strings.Contains(body, "BREAKING") {
			b.footers[pullref.Number(owners[0])] = append(b.footers[pullref.Number(owners[0])], body)
		}
	}
}

// addTitle comes before the blocks are read, which take their details from it.
func (b *builder) addTitle(c *change) {
	var bodies []string
	if b.rules.Reads(ConventionalTitles) && !b.quotesOthers(c) {
		bodies = append([]string{c.Body}, b.footers[c.number]...)
		bodies = slices.DeleteFunc(bodies, b.hasOnlyTemplateFooter)
	}
	c.title = b.rules.readTitle(c.Title, bodies...)
	if len(c.base.Kinds) == 0 && len(c.title.kinds) > 0 {
		c.explain("Kind: %s, from the title of %s.", c.title.kinds[0], c.number)
	}
	if c.title.breach != "" {
		c.explain("Urgent: %s says so.", c.title.breach)
	}
	c.title.describe(&c.base)
}

// titleNotes is what a change gives if neither it nor an original has a block.
func (c *change) titleNotes() []Note {
	if c.title.text == "" || c.title.silence != "" {
		return nil
	}
	return []Note{c.base.withText(c.title.text)}
}

// hasOwnNote is true of a change that would give an entry by itself.
func (c *change) hasOwnNote() bool {
	return c.alone.outcome == Published || (c.alone.outcome == NoNote && len(c.titleNotes()) > 0)
}
