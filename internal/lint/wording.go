package lint

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/markdown"
	"github.com/relnotes/relnotes/internal/warning"
)

// A wordingRule returns no message for a text that passes.
type wordingRule struct {
	code  string
	check func(text string) (message, fix string)
}

func wordingRules() []wordingRule {
	return []wordingRule{
		{warning.Placeholder, placeholder}, {warning.FullStop, fullStop}, {warning.Tense, tense}, {warning.UnquotedFlag, unquotedFlag},
	}
}

var (
	codeSpan     = regexp.MustCompile("``.+?``|`[^`]+`")
	placeholders = regexp.MustCompile(`(?:^|[\s(\[<])(?:TODO|TBD|FIXME|XXX)\b|^\[?WIP\b|(?i:^\PL*(?:todo|tbd|wip|yes)\PL*$|lorem ipsum|introduce a user-facing change|` +
		`(?:enter|write|add|insert|put) (?:your |the |a )?(?:extended )?(?:release[ -])?notes? (?:here|below|in the block)|your (?:release[ -])?note here)|^[^\pL\pN]*$|<!--`)
	sentenceEnd = regexp.MustCompile(`(?:[.!?。！？][)"'”*_]*|https?://\S+)$`)
	listItem    = regexp.MustCompile(`^(?:\s+|(?:[-+*|]|\d+[.)]) )`)
	openingWord = regexp.MustCompile(`^(?:\S+: +)?([A-Za-z]+) +(\S+)`)
	flag        = regexp.MustCompile(`(?:^|[\s("'])(--[a-z][\w-]*)`)
)

// prose replaces the code in a text with a word.
func prose(text string) string {
	var fence markdown.Fence
	var lines []string
	for line := range strings.SplitSeq(text, "\n") {
		isIndented := strings.HasPrefix(line, "    ") && len(lines) > 0 && (lines[len(lines)-1] == "" || lines[len(lines)-1] == "code.")
		if fence.Track(line) || isIndented {
			line = "code."
		}
		lines = append(lines, codeSpan.ReplaceAllString(line, "code"))
	}
	return strings.Join(lines, "\n")
}

func placeholder(text string) (message, fix string) {
	text = prose(text)
	if at := placeholders.FindStringIndex(text); at != nil {
		return fmt.Sprintf("the note has a placeholder or left-over template text: %.60q", text[at[0]:at[1]]), "replace it with the real note"
	}
	return "", ""
}

func fullStop(text string) (message, fix string) {
	text = prose(text)
	if last := text[strings.LastIndexByte(text, '\n')+1:]; sentenceEnd.MatchString(last) || listItem.MatchString(last) {
		return "", ""
	}
	return "the note does not end with a full stop", "add one"
}

// Each pair is a verb that notes often open with, and its past tense.
const verbs = "add:added allow:allowed avoid:avoided bump:bumped change:changed correct:corrected create:created delete:deleted " +
	"deprecate:deprecated disable:disabled drop:dropped enable:enabled ensure:ensured expose:exposed extend:extended fix:fixed " +
	"graduate:graduated handle:handled implement:implemented improve:improved increase:increased introduce:introduced make:made " +
	"migrate:migrated move:moved prevent:prevented promote:promoted reduce:reduced remove:removed rename:renamed replace:replaced " +
	"resolve:resolved restore:restored revert:reverted stop:stopped switch:switched update:updated upgrade:upgraded use:used"

func tense(text string) (message, fix string) {
	m := openingWord.FindStringSubmatch(text)
	// In "Updates to a pod" and "Use of the flag", the word is a noun.
	if m == nil || slices.Contains(strings.Fields("of for in on are is were was now will"), m[2]) || (m[2] == "to" && strings.HasSuffix(m[1], "s")) {
		return "", ""
	}
	word := strings.ToLower(m[1])
	for pair := range strings.FieldsSeq(verbs) {
		if verb, past, _ := strings.Cut(pair, ":"); word == verb || word == verb+"s" || word == verb+"es" {
			return fmt.Sprintf("the note opens with %q, in the present tense", m[1]), fmt.Sprintf("write %q", m[1][:1]+past[1:])
		}
	}
	return "", ""
}

func unquotedFlag(text string) (message, fix string) {
	if m := flag.FindStringSubmatch(prose(text)); m != nil {
		return "the flag " + m[1] + " is not marked as code", "put backticks around it"
	}
	return "", ""
}
