package markdown

import (
	"html"
	"regexp"
	"strings"
	"unicode"
)

const (
	atSign         = `(?:@|&#0*64;|&#[xX]0*40;|&commat;)`
	invisibleSpace = "&#8203;"
)

var (
	plainTeam = regexp.MustCompile(`^@[A-Za-z0-9][A-Za-z0-9-]*/[A-Za-z0-9](?:[\w./-]*[A-Za-z0-9])?`)
	// GitHub looks for mentions in the rendered text, so escapes and entities do not hide one.
	disguisedTeam = regexp.MustCompile(`^(` + atSign + `)(?:[A-Za-z0-9\\-]{1,80}/|[A-Za-z0-9\\-]{0,80}&#?\w{1,10};)`)
)

var link = regexp.MustCompile(`(?:^|[\s(<])(?:https?://|www\.)[A-Za-z0-9][A-Za-z0-9.-]*/[\w./@%?=#:~+-]*`)

// links are the places of a text's URLs, in which nothing is a mention.
type links [][]int

func newLinks(text string) *links {
	var found links
	if strings.Contains(text, "@") {
		found = link.FindAllStringIndex(text, -1)
	}
	return &found
}

// cover must be called with rising positions.
func (l *links) cover(at int) bool {
	for len(*l) > 0 && (*l)[0][1] <= at {
		*l = (*l)[1:]
	}
	return len(*l) > 0 && (*l)[0][0] <= at
}

// quietTeam rewrites the mention of a team that starts at text[at], so that it notifies nobody. The length is zero if
// there is none. Code is the better form, since @scope/package looks the same; else an invisible space breaks it.
func quietTeam(text string, at int, mayAddCode bool) (quiet string, length int) {
	rest := text[at:]
	if rest[0] != '@' && rest[0] != '&' {
		return "", 0
	}
	before := rune(' ')
	if at > 0 {
		before = rune(text[at-1])
	}
	if before < unicode.MaxASCII && (unicode.IsLetter(before) || unicode.IsDigit(before)) {
		return "", 0
	}
	name := plainTeam.FindString(rest)
	after := rest[len(name):]
	// Backticks that touch would pair differently, and so would those of a second mention.
	standsAlone := before != '`' && before != '\\' && !strings.HasPrefix(after, "`") && !strings.HasPrefix(after, "@")
	if name != "" && mayAddCode && standsAlone && !strings.HasPrefix(after, "://") {
		return "`" + name + "`", len(name)
	}
	if match := disguisedTeam.FindStringSubmatch(rest); match != nil && !strings.HasPrefix(rest[len(match[1]):], invisibleSpace) {
		return match[1] + invisibleSpace, len(match[1])
	}
	return "", 0
}

// IsDirectionControl is true of the characters that make text read in another order than it is written.
func IsDirectionControl(r rune) bool {
	return ('\u202a' <= r && r <= '\u202e') || ('\u2066' <= r && r <= '\u2069')
}

func isDirectionEntity(text string) bool {
	return text[0] == '&' && strings.ContainsFunc(html.UnescapeString(entity.FindString(text)), IsDirectionControl)
}
