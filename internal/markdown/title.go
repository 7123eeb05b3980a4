package markdown

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	// titleToken finds what is copied or rewritten whole: a URL, a name after an at sign, a run of underscores, or one character.
	titleToken = regexp.MustCompile("^(?s:https?://[^\\s<>`\\[\\]\\\\]+|@[A-Za-z0-9](?:[\\w./-]*[A-Za-z0-9])?|_+|.)")
	// linkOrTask finds the brackets that mean something. Those of "[api] Add a dial" do not.
	linkOrTask = regexp.MustCompile(`\][(\[]|\[\^|^\[[ xX]\] `)
)

// Title makes markdown that reads as a pull request's title does on GitHub: plain text with code spans.
// It mentions nobody. Unlike Literal it escapes only what would be markup, since people read a changelog's source too.
func Title(text string) string {
	var out strings.Builder
	spans := NewSpans(text)
	marks := marksIn(text)
	blockMark := blockMarkAt(text)
	for i := 0; i < len(text); {
		token := titleToken.FindString(text[i:])
		written := token
		before, _ := utf8.DecodeLastRuneInString(text[:i])
		after, _ := utf8.DecodeRuneInString(text[i+len(token):])
		switch {
		case token == "`":
			end, isCode := spans.Skip(i)
			token = text[i:end]
			written = token
			if !isCode {
				written = strings.Repeat("\\`", len(token))
			}
		case token[0] == '@' && len(token) > 1:
			written = quietName(token, before, after)
		case token[0] == '_':
			if !isAlphanumeric(before) || !isAlphanumeric(after) {
				written = strings.Repeat(`\_`, len(token))
			}
		case i == blockMark, strings.Contains(marks, token), token == "&" && entity.MatchString(text[i:]),
			token == "<" && after != ' ' && after != '=':
			written = `\` + token
		}
		out.WriteString(written)
		i += len(token)
	}
	return out.String()
}

// marksIn lists the characters that are markup wherever they stand in a text. Some are so only in pairs.
func marksIn(text string) string {
	marks := `\`
	for _, paired := range []string{"*", "~", "$"} {
		if strings.Count(text, paired) > 1 {
			marks += paired
		}
	}
	if linkOrTask.MatchString(text) {
		marks += "[]"
	}
	return marks
}

// blockMarkAt finds the character that would make a heading, quote, rule or list of a line. Like strings.Index, it may give -1.
func blockMarkAt(line string) int {
	if marker := listMarker.FindStringSubmatchIndex(line); marker != nil {
		return marker[3] - 1
	}
	for _, start := range []string{"# ", "##", ">", "---"} {
		if strings.HasPrefix(line, start) {
			return 0
		}
	}
	return -1
}

// quietName writes "@name" so that it notifies nobody: as code or, where backticks would touch, with an invisible space.
func quietName(name string, before, after rune) string {
	isInWord := before < unicode.MaxASCII && isAlphanumeric(before)
	switch {
	case isInWord:
		return "@" + Title(name[1:])
	case before == '`' || after == '`':
		return "@" + invisibleSpace + Title(name[1:])
	}
	return "`" + name + "`"
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
