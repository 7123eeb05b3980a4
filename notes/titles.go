package notes

import (
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/input/description"
	"github.com/relnotes/relnotes/internal/input/titles"
)

// A titleReading is what a title, with its description or message, says.
type titleReading struct {
	// text is empty if there is no note in it, and silence then says why.
	text, silence string
	kinds, areas  []string
	// breach says where the change is called breaking, if it is.
	breach string
}

// readTitle reads a title, and the footer of the first of some longer texts that has one.
func (r *Rules) readTitle(title string, bodies ...string) titleReading {
	title = oneLine(description.Clean(title))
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

// A titleReader comes before the blocks are read, which take their details from it.
type titleReader struct{}

func (titleReader) read(pull *reading, _ *findings) {
	var bodies []string
	if pull.rules.Reads(ConventionalTitles) && !pull.quotesOthers() {
		bodies = []string{pull.Pull.Body}
		for _, commit := range slices.Backward(pull.commits) {
			_, body, _ := strings.Cut(commit.Message, "\n")
			bodies = append(bodies, body)
		}
		bodies = slices.DeleteFunc(bodies, pull.templates.hasOnlyTheirFooter)
	}
	pull.title = pull.rules.readTitle(pull.Pull.Title, bodies...)
	if len(pull.base.Kinds) == 0 && len(pull.title.kinds) > 0 {
		pull.explain("Kind: %s, from the title of %s.", pull.title.kinds[0], pull.ID)
	}
	if pull.title.breach != "" {
		pull.explain("Urgent: %s says so.", pull.title.breach)
	}
	pull.title.describe(&pull.base)
}
