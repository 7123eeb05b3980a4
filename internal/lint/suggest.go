package lint

import (
	"strings"

	"github.com/relnotes/relnotes/internal/warning"
	"github.com/relnotes/relnotes/notes"
)

// Suggest is the note's text as the rules that are on would correct it, or empty if they would change nothing.
func (r *Report) Suggest(note notes.Note) string {
	applies := func(code string, check func(string) (string, string)) bool {
		message, _ := check(note.Text)
		return message != "" && !r.isOff(code, note.MergedIn)
	}
	text := note.Text
	if applies(warning.Tense, tense) && !note.Urgent {
		_, fix := tense(text)
		at := openingWord.FindStringSubmatchIndex(text)
		text = text[:at[2]] + strings.Split(fix, `"`)[1] + text[at[3]:]
	}
	if applies(warning.UnquotedFlag, unquotedFlag) && prose(text) == text {
		text = flag.ReplaceAllStringFunc(text, func(found string) string { return strings.Replace(found, "--", "`--", 1) + "`" })
	}
	if applies(warning.FullStop, fullStop) {
		text += "."
	}
	if text == note.Text {
		return ""
	}
	return text
}
