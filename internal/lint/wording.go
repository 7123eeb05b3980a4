package lint

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/relnotes/relnotes/internal/markdown"
	"github.com/relnotes/relnotes/internal/warning"
)

// A slip is a place where a text departs from a rule. The correction puts better in place of text[start:end].
// A slip with no message is only suggested: what warns is fixed, so that a note that passes goes on passing.
type slip struct {
	start, end   int
	better       string
	message, fix string
}

// A wordingRule finds slips in the order of the text. They do not overlap.
type wordingRule struct {
	code string
	find func(text string) []slip
}

// wordingRules are in the order of their corrections. None makes work for an earlier one.
func wordingRules(isUrgent bool) []wordingRule {
	rules := []wordingRule{{warning.Placeholder, placeholder}, {warning.FullStop, fullStop}}
	if !isUrgent { // an urgent note is often an instruction, which has no past tense
		rules = append(rules, wordingRule{warning.Tense, tense})
	}
	return append(rules,
		wordingRule{warning.UnquotedFlag, unquotedFlags},
		wordingRule{warning.UnquotedCode, unquotedCode},
		wordingRule{warning.Capital, capital},
	)
}

// firstWarning is false if the slips are all mere suggestions.
func firstWarning(slips []slip) (slip, bool) {
	for _, s := range slips {
		if s.message != "" {
			return s, true
		}
	}
	return slip{}, false
}

var (
	placeholders = regexp.MustCompile(`(?:^|[\s(\[<])(?:TODO|TBD|FIXME|XXX)\b|^\[?WIP\b|` +
		`(?i:^\PL*(?:todo|tbd|wip|yes)\PL*$|lorem ipsum|introduce a user-facing change|` +
		`(?:enter|write|add|insert|put) (?:your |the |a )?(?:extended )?(?:release[ -])?notes? (?:here|below|in the block)|` +
		`your (?:release[ -])?note here)|^[^\pL\pN]*$|<!--`)
	sentenceEnd = regexp.MustCompile(`(?:[.!?。！？][)"'”*_]*|https?://\S+)$`)
	listItem    = regexp.MustCompile(`^(?:\s+|(?:[-+*|]|\d+[.)]) )`)
	// A heading, a quote, a row of a table, or a line that stops short of its sentence's end.
	takesNoStop  = regexp.MustCompile(`^(?:#+ |>|[=_*~ -]*$)|(?:[:;,…|\\>\s]|[.!?]\])$`)
	endsWithLink = regexp.MustCompile(`[\pL\pN]\]\(https?://[^\s()]+\)$`)
	afterPrefix  = regexp.MustCompile(`^(?:[-+*] )?[^\s:]+: +([a-z]+),? `)
)

// prose is markdown.WithoutCode, and also takes indented lines for code, so that no rule warns of what may be some.
func prose(text string) string {
	var blocks codeBlocks
	var lines []string
	for line := range strings.SplitSeq(text, "\n") {
		if blocks.has(line) {
			line = "code."
		}
		lines = append(lines, line)
	}
	return markdown.WithoutCode(strings.Join(lines, "\n"))
}

// codeBlocks follows fenced and indented code from line to line.
type codeBlocks struct {
	fence     markdown.Fence
	mayIndent bool
}

func (c *codeBlocks) has(line string) bool {
	isCode := c.fence.Track(line) || (c.mayIndent && strings.HasPrefix(line, "    "))
	c.mayIndent = isCode || line == ""
	return isCode
}

func placeholder(text string) []slip {
	text = prose(text)
	at := placeholders.FindStringIndex(text)
	if at == nil {
		return nil
	}
	message := fmt.Sprintf("the note has a placeholder or left-over template text: %.60q", text[at[0]:at[1]])
	return []slip{{message: message, fix: "replace it with the real note"}}
}

func fullStop(text string) []slip {
	plain := prose(text)
	last := plain[strings.LastIndexByte(plain, '\n')+1:]
	stop := slip{start: len(text), end: len(text), better: "."}
	switch {
	case listItem.MatchString(last):
		return nil
	case !sentenceEnd.MatchString(last):
		stop.message = "the note does not end with a full stop"
		stop.fix = "add one"
	case !endsWithLink.MatchString(last):
		return nil
	}
	final, _ := utf8.DecodeLastRuneInString(last)
	switch {
	case takesNoStop.MatchString(last):
		stop.better = ""
	case unicode.In(final, unicode.Han, unicode.Hiragana, unicode.Katakana):
		stop.better = "。"
	}
	return []slip{stop}
}

// capital starts the sentence after "component:" as every other note starts.
// It takes only words that it knows, since a name such as "etcd" keeps its case.
func capital(text string) []slip {
	at := afterPrefix.FindStringSubmatchIndex(text)
	if at == nil {
		return nil
	}
	start, end := at[2], at[3]
	word := text[start:end]
	isEnglish := sentenceOpeners[word] || pastForms[word] || presentForms[word].isPlain || strings.HasSuffix(word, "ing")
	if !isEnglish || mask(text)[start] == masked {
		return nil
	}
	return []slip{{start: start, end: start + 1, better: strings.ToUpper(word[:1])}}
}

var sentenceOpeners = setOf(`a an the this these all any some each no new it you we users there if when while during
	after before for in on with without by to as since from now only also do does`)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
