package notes

import (
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/input/description"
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

// withAudiences takes each block's name for its type, and the word after that for its group.
// A fence with no audience is just code.
func withAudiences(blocks []description.Block) []description.Block {
	var kept []description.Block
	for _, block := range blocks {
		audience, _, _ := strings.Cut(strings.ToLower(block.Heading), " ")
		switch {
		case slices.Contains([]string{"operator", "user", "developer", "dependency"}, audience):
			_, text, _ := strings.Cut(block.Text, "\n")
			block.Text = strings.TrimSpace(text)
			block.Type = block.Name
			block.Audience = audience
		case !strings.HasPrefix(block.Name, "release"):
			continue
		}
		kept = append(kept, block)
	}
	return kept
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
	title = strings.Join(strings.Fields(description.Clean(title)), " ")
	if !r.Reads(Titles) {
		return titleReading{}
	}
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

// addTitle comes before the blocks are read, which take their details from it.
func (b *builder) addTitle(c *change) {
	c.title = b.rules.readTitle(c.Title, c.Body, b.messages[c.MergeCommit])
	if _, isUpdate := b.updateOf(c); isUpdate || (slices.Contains(c.title.kinds, "dependencies") && b.isByBot(c)) {
		c.title = b.rules.readTitle(c.Title) // its description quotes another project's notes
	}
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
