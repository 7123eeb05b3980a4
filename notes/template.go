package notes

import (
	"slices"
	"strings"
	"unicode"

	"github.com/relnotes/relnotes/internal/input/description"
	"github.com/relnotes/relnotes/internal/input/titles"
)

// pullRequestTemplates know the words that an author may have left in a description without meaning them.
type pullRequestTemplates struct {
	// lines are those of the note blocks, unless a block says NONE.
	lines   map[string]bool
	footers [][]string
	// allLines are those of the whole templates.
	allLines map[string]bool
}

func (r *Rules) readTemplates(texts []string) *pullRequestTemplates {
	t := &pullRequestTemplates{lines: map[string]bool{}, allLines: map[string]bool{}}
	for _, text := range texts {
		if words := titles.Breaking(description.Clean(text)); len(words) > 0 {
			t.footers = append(t.footers, words)
		}
		for line := range strings.Lines(text) {
			t.allLines[oneLine(line)] = true
			t.allLines[oneLine(description.WithoutComments(description.Clean(line)))] = true // as a block would have it
		}
		for _, words := range titles.NearlyBreaking(description.Clean(text)) {
			first, _, _ := strings.Cut(words, "\n") // it may start in the middle of a line
			t.allLines[oneLine(first)] = true
		}
		for _, block := range description.Scan(text, r.BlockNames...).Blocks {
			if r.readNone(block.Text) == isNone {
				continue
			}
			for line := range strings.Lines(block.Text) {
				t.allLines[oneLine(line)] = true // it may share a line with its fence
				t.lines[oneLine(line)] = strings.ContainsFunc(line, unicode.IsLetter)
			}
		}
	}
	return t
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// hasOnlyTheirFooter is true if a text's footer says just what a template does.
func (t *pullRequestTemplates) hasOnlyTheirFooter(body string) bool {
	if len(t.footers) == 0 {
		return false
	}
	words := titles.Breaking(description.Clean(body))
	return slices.ContainsFunc(t.footers, func(unfilled []string) bool { return slices.Equal(words, unfilled) })
}

// hasEveryLine is true of a text to which its author has added nothing.
func (t *pullRequestTemplates) hasEveryLine(text string) bool {
	return !slices.ContainsFunc(strings.Split(text, "\n"), func(line string) bool {
		return oneLine(line) != "" && !t.allLines[oneLine(line)]
	})
}

// A templateTextRemover takes the template's own lines out of the blocks.
type templateTextRemover struct{}

func (templateTextRemover) read(pull *reading, found *findings) {
	for i, block := range found.Blocks {
		if own := pull.withoutTemplateLines(block.Text); own != block.Text {
			found.whyNoNote = "its block has only the words of the pull request template"
			found.Blocks[i].Text = own
		}
	}
}

// withoutTemplateLines is what an author meant by a block. Lines from outside the template's block
// may be part of a real note, so they go only if there is nothing else. A NONE among them stays.
func (r *reading) withoutTemplateLines(text string) string {
	lines := strings.Split(text, "\n")
	isTemplates := func(line string) bool { return r.templates.allLines[oneLine(line)] && oneLine(line) != "" }
	if !slices.ContainsFunc(lines, isTemplates) {
		return text
	}
	isNoneLine := func(line string) bool { return r.rules.readNone(line) == isNone }
	isAuthorsNote := func(line string) bool { return !r.templates.hasEveryLine(line) && !isNoneLine(line) }
	if slices.ContainsFunc(lines, isAuthorsNote) {
		isOfTheirBlock := func(line string) bool { return r.templates.lines[oneLine(line)] }
		return strings.TrimSpace(strings.Join(slices.DeleteFunc(lines, isOfTheirBlock), "\n"))
	}
	if at := slices.IndexFunc(lines, isNoneLine); at >= 0 {
		return lines[at]
	}
	return ""
}
