package lint

import (
	"regexp"
	"strings"
)

var (
	flagInWord = regexp.MustCompile(`(?:^|[("'])(--[a-z][\w-]*)`)
	wholeFlag  = regexp.MustCompile(`^--[A-Za-z][\w.-]*(?:/--?[\w-]+)*(?:=(?:[\w.,:/=+%-]+|"[\w.,:/=+%-]*"))?$`)
	// A command in quotes. A word follows the first, and none is more than an argument could be.
	quotedCommand = regexp.MustCompile(`(?:^|[\s(])('[a-z-][\w./=-]*(?: [\w./=,:-]+){1,8}'|"[a-z-][\w./=-]*(?: [\w./=,:-]+){1,8}")`)
	opensQuote    = regexp.MustCompile(`^[(*]*["'“]`)
	closesQuote   = regexp.MustCompile(`["'”][.,;:!?)*]*$`)
	wordGoesOn    = regexp.MustCompile(`^[^\s.,;:!?)]`)
)

// unquotedFlags takes a quoted command with a flag in it as a whole.
func unquotedFlags(text string) []slip {
	hidden := mask(text)
	commands := quotedCommands(hidden, func(command string) bool { return strings.Contains(" "+command, " --") })
	words := wordsOf(hidden)
	var slips []slip
	for _, w := range words {
		found := flagInWord.FindStringSubmatch(w.text)
		if found == nil {
			continue
		}
		for len(commands) > 0 && commands[0].end <= w.start {
			commands = commands[1:]
		}
		s := slip{start: w.start, end: w.start}
		name := trimmed(w)
		switch {
		case len(commands) > 0 && commands[0].start < w.end:
			s = commands[0]
		case wholeFlag.MatchString(name.text) && !strings.ContainsRune(w.text, masked):
			s = asCode(hidden, name)
		}
		s.message = "the flag " + found[1] + " is not marked as code"
		s.fix = "put backticks around it"
		if len(slips) == 0 || slips[len(slips)-1].end <= s.start {
			slips = append(slips, s)
		}
	}
	return slips
}

func quotedCommands(hidden string, isCommand func(string) bool) []slip {
	var slips []slip
	for _, at := range quotedCommand.FindAllStringSubmatchIndex(hidden, -1) {
		start, end := at[2], at[3]
		command := hidden[start+1 : end-1]
		if isCommand(command) && !wordGoesOn.MatchString(hidden[end:min(len(hidden), end+1)]) {
			slips = append(slips, slip{start: start, end: end, better: "`" + command + "`"})
		}
	}
	return slips
}

// unquotedCode leaves alone what stands within a longer quotation, which is someone's exact words.
func unquotedCode(text string) []slip {
	words := wordsOf(mask(text))
	var slips []slip
	quoteLeft := 0
	for i, w := range words {
		const longestQuote = 20
		opens := opensQuote.MatchString(w.text)
		closes := closesQuote.MatchString(w.text)
		if opens && !closes {
			quoteLeft = longestQuote
		}
		name := trimmed(w)
		if quoteLeft == 0 && !strings.ContainsRune(w.text, masked) && isCode(name.text, isCalledCode(words, i)) {
			slips = append(slips, asCode(text, name))
		}
		quoteLeft = max(0, quoteLeft-1)
		if closes {
			quoteLeft = 0
		}
	}
	return slips
}

// trimmed is the word without the sentence's punctuation.
func trimmed(w word) word {
	text := strings.TrimLeft(w.text, `("'*`)
	start := w.end - len(text)
	bare := strings.TrimRight(text, `.,;:!?)"'*`)
	rest := text[len(bare):]
	isWildcard := strings.HasPrefix(rest, "*") && !strings.Contains(w.text[:start-w.start], "*") && !strings.HasPrefix(rest, "**")
	switch {
	case isWildcard && (strings.HasSuffix(bare, "/") || strings.HasSuffix(bare, "_")),
		strings.Count(bare, "(") == strings.Count(bare, ")")+1 && strings.HasPrefix(rest, ")"),
		strings.Count(bare, `"`) == 1 && strings.HasPrefix(rest, `"`):
		bare = text[:len(bare)+1]
	default:
		bare = strings.TrimSuffix(bare, "'s")
	}
	return word{start, start + len(bare), bare}
}

// asCode puts backticks around a name, in place of its quotes if it has any.
func asCode(text string, name word) slip {
	s := slip{start: name.start, end: name.end, better: "`" + name.text + "`"}
	if s.start > 0 && s.end < len(text) && text[s.start-1] == text[s.end] && strings.IndexByte(`"'`, text[s.end]) >= 0 {
		s.start--
		s.end++
	}
	return s
}

var codeNouns = setOf(`flag option field function method struct type interface parameter argument variable setting key
	annotation label metric gate feature attribute property class package module command subcommand header condition`)

// isCalledCode is true of the name in "the Name field" and "the field Name".
func isCalledCode(words []word, i int) bool {
	next := strings.TrimSuffix(strings.TrimRight(wordAt(words, i+1), ".,;:)"), "s")
	return codeNouns[next] || codeNouns[wordAt(words, i-1)]
}
