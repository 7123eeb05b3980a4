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
	ruling ruling
}

// readTitle reads the subject and the body of a commit.
func (r *Rules) readTitle(subject, body string) titleReading {
	reading := r.readChange(Note{Title: description.Clean(subject)})
	if r.Reads(Titles) {
		ownWords := titles.OwnWords(description.Clean(body), titles.IsAboutUpdate(subject))
		reading.addFooter(titles.BreakingInCommit(ownWords))
	}
	return reading
}

// readChange reads a title in the light of the rules, which also look at the labels and the author.
func (r *Rules) readChange(change Note) titleReading {
	ruled := r.rule(change)
	var reading titleReading
	if r.Reads(Titles) {
		reading.text = titles.WithoutWarningSign(ruled.title)
		if r.Reads(ConventionalTitles) {
			reading = r.readType(reading.text)
		}
		if reading.breach == "" && (titles.MarksBreaking(change.Title) || titles.MarksBreaking(ruled.title)) {
			reading.breach = "its title"
		}
	}
	reading = ruled.overrule(reading)
	if reading.breach != "" || change.Urgent {
		reading.silence = ""
	}
	return reading
}

// addFooter makes the change a breaking one, with the footer's words below its text.
func (t *titleReading) addFooter(words []string) {
	if len(words) > 0 {
		t.text = strings.Join(slices.Insert(words, 0, t.text), "\n\n")
		t.breach, t.silence = "its BREAKING CHANGE footer", ""
	}
}

func (r *Rules) readType(title string) titleReading {
	if words := titles.Breaking(title); len(words) > 0 {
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
	switch {
	case parsed.Type == "breaking":
		reading.breach = "its title"
	case parsed.IsBreaking:
		reading.breach = `the "!" in its title`
	case isSilent && kind != "dependencies":
		reading.silence = "its title has the type " + parsed.Type
	}
	return reading
}

// describe gives a note the details that its labels have not. A rule's kind outranks theirs.
func (t titleReading) describe(note *Note) {
	if t.ruling.kind != nil || (len(note.Kinds) == 0 && len(t.kinds) > 0) {
		note.Kinds = t.kinds
	}
	note.Areas = nameSet(slices.Concat(note.Areas, t.areas))
	note.Urgent = note.Urgent || t.breach != ""
}

// A titleReader comes before the blocks are read, which take their details from it.
type titleReader struct{}

func (titleReader) read(pull *reading, _ *findings) {
	pull.title = pull.rules.readChange(pull.base)
	if pull.rules.Reads(Titles) {
		pull.findBreakingChange()
	}
	pull.explainRuling(pull.title.ruling)
	if len(pull.base.Kinds) == 0 && len(pull.title.kinds) > 0 && pull.title.ruling.kind == nil {
		pull.explain("Kind: %s, from the title of %s.", pull.title.kinds[0], pull.ID)
	}
	if pull.title.breach != "" {
		pull.explain("Urgent: %s says so.", pull.title.breach)
	}
	pull.title.describe(&pull.base)
}
