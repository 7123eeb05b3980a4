package lint

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var (
	// What may stand before the opening verb: a bullet, tags in brackets, components, and an adverb.
	beforeVerb = regexp.MustCompile(`^(?:[-+*] )?(?:\[[^\[\]\n]+\]:? +)*(?:(?:\S+ ){0,2}?\S+: +){0,2}?` +
		`(?:(?i:also|always|only|properly|correctly|automatically|explicitly|gracefully|fully) )?$`)
	// Only here does an opening verb give a warning.
	beforeWarnedVerb = regexp.MustCompile(`^(?:\S+: +)?$`)

	// Follows "Use" where a note tells its reader what to do.
	advice = regexp.MustCompile(`(?i)\b(?:instead[.,;]|instead$|you|your)`)

	followsNoun   = setOf("of for in on are is were was now will has have can may should must that which with from and or")
	marksSubject  = setOf("are is were was now will has have can cannot may should must no")
	startsObject  = setOf("a an the all any every each some more its their up out off back")
	startsClause  = setOf("to can cannot will would should may must not that which who when where if while so now")
	takesClause   = setOf("ensure fix make verify validate")
	ordinaryWords = regexp.MustCompile(`^[A-Za-z][a-z-]+$`)
)

// A word is what stands between spaces.
type word struct {
	start, end int
	// text is masked.
	text string
}

var nonSpace = regexp.MustCompile(`\S+`)

func wordsOf(maskedText string) []word {
	var words []word
	for _, at := range nonSpace.FindAllStringIndex(maskedText, -1) {
		words = append(words, word{at[0], at[1], maskedText[at[0]:at[1]]})
	}
	return words
}

// wordAt is in lower case, and empty beyond either end.
func wordAt(words []word, i int) string {
	if i < 0 || i >= len(words) {
		return ""
	}
	return strings.ToLower(words[i].text)
}

// tense puts the opening verb in the past, and with it the verbs that go on in the same way.
func tense(text string) []slip {
	words := wordsOf(mask(text))
	first := openingVerb(text, words)
	if first < 0 {
		return nil
	}
	if wordAt(words, first) == "use" && advice.MatchString(text) {
		return nil
	}
	opening := inPast(words[first])
	before := text[:opening.start]
	if presentForms[wordAt(words, first)].isCommon && beforeWarnedVerb.MatchString(before) && text[opening.end] == ' ' {
		opening.message = fmt.Sprintf("the note opens with %q, in the present tense", words[first].text)
		opening.fix = fmt.Sprintf("write %q", opening.better)
	}
	return append([]slip{opening}, laterVerbs(text, words, first)...)
}

// openingVerb is the index of the word, or -1 if the note opens with no verb in the present tense.
func openingVerb(text string, words []word) int {
	const furthest = 8
	for i, w := range words[:min(len(words), furthest)] {
		if !beforeVerb.MatchString(text[:w.start]) {
			continue
		}
		name := wordAt(words, i)
		if pastForms[name] && presentForms[name].base == "" {
			return -1
		}
		if isVerb(words, i) {
			return i
		}
	}
	return -1
}

// isVerb tells "Updates the pod" from "Updates to a pod" and "Update events are".
func isVerb(words []word, i int) bool {
	name, next := wordAt(words, i), wordAt(words, i+1)
	form, isKnown := presentForms[name]
	switch {
	case !isKnown || next == "" || form.past == name || !ordinaryWords.MatchString(words[i].text):
		return false
	case startsObject[next]:
		return true
	case next == "and": // "Add and remove"
		return form.isPlain && presentForms[wordAt(words, i+2)].isPlain && startsObject[wordAt(words, i+3)]
	case next == "that":
		return takesClause[form.base] && form.base != "fix"
	case !form.isPlain || followsNoun[next] || (next == "to" && name != form.base):
		return false
	}
	return takesClause[form.base] || !marksSubject[wordAt(words, i+2)]
}

func inPast(w word) slip {
	past := presentForms[strings.ToLower(w.text)].past
	return slip{start: w.start, end: w.end, better: w.text[:1] + past[1:]}
}

// laterVerbs finds those after "and" in the verb's own clause, and those that open a sentence or an item.
func laterVerbs(text string, words []word, first int) []slip {
	opening := wordAt(words, first)
	isThirdPerson := func(name string) bool { return presentForms[name].base != name }
	var slips []slip
	inClause := true
	for i := first + 1; i < len(words); i++ {
		name, previous := wordAt(words, i), wordAt(words, i-1)
		isBullet := slices.Contains([]string{"-", "*", "+"}, previous) && text[max(0, words[i-1].start-1)] == '\n'
		opensSentence := isBullet || (strings.HasSuffix(previous, ".") && name != words[i].text)
		isAlike := presentForms[name].isPlain && isThirdPerson(name) == isThirdPerson(opening) && isVerb(words, i)
		switch {
		case opensSentence:
			// Another bare verb may be advice, as in "Use the new flag instead."
			inClause = isAlike && (name == opening || isThirdPerson(name))
			if inClause {
				slips = append(slips, inPast(words[i]))
			}
		case inClause && previous == "and" && isAlike && !isPairOfNouns(words, i, first):
			slips = append(slips, inPast(words[i]))
		case startsClause[name] && (name != "to" || !isThirdPerson(opening)):
			inClause = false
		}
	}
	return slips
}

// isPairOfNouns finds "create and delete events".
func isPairOfNouns(words []word, i, first int) bool {
	return i-2 > first && presentForms[wordAt(words, i-2)].base != "" && !startsObject[wordAt(words, i+1)]
}
