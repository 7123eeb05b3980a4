package markdown

import (
	"regexp"
	"strings"
)

var (
	autolink = regexp.MustCompile("^<(?:[A-Za-z][A-Za-z0-9+.-]{1,31}:[^\\x00-\\x20<>`]*|" +
		"[A-Za-z0-9][\\w.%+-]*@[A-Za-z0-9]+(?:[.-][A-Za-z0-9]+)*)>")
	entity = regexp.MustCompile(`^&#?[A-Za-z0-9]+;`)
	// A label may run over lines. It holds no bracket, which keeps matching linear.
	linkDefinition = regexp.MustCompile(`^\[(?:[^\[\]\\]|\\[\s\S])+\]:`)
	// A destination or title with none of these characters cannot hide a backtick.
	plainDestination = regexp.MustCompile("^\\]\\((?:[^`()<\"'\\\\]|\\(\\w*\\))*(?:\"[^`()\"\\\\]*\")?\\)")
)

// opensTag reports whether s starts with a "<" that could begin a tag or comment.
func opensTag(s string) bool {
	if len(s) < 2 || s[0] != '<' {
		return false
	}
	letter := ('a' <= s[1] && s[1] <= 'z') || ('A' <= s[1] && s[1] <= 'Z')
	return (letter || strings.IndexByte("/!?", s[1]) >= 0) && !autolink.MatchString(s)
}

// escapeInline escapes the tags, link definitions and team mentions of a paragraph, except in code spans.
// Where renderers could disagree on what is code, nothing counts as code.
func escapeInline(text string, isTable bool) string {
	if !strings.ContainsAny(text, "<[@&") {
		return text
	}
	var out strings.Builder
	spans := NewSpans(text)
	trustSpans, inURL := true, false
	hasBareTick := false
	links := newLinks(text)
	for i := 0; i < len(text); {
		rest, end := text[i:], i+1
		if isDirectionEntity(rest) {
			out.WriteByte('\\')
		} else if !links.cover(i) {
			if quiet, length := quietTeam(text, i, trustSpans && !hasBareTick && !inURL); length > 0 {
				out.WriteString(quiet)
				i += length
				continue
			}
		}
		switch c := text[i]; {
		case c == '\\' && len(rest) > 1 && strings.IndexByte("\\`<[]&", rest[1]) >= 0:
			end++
			trustSpans = trustSpans && (!inURL || rest[1] != '`')
		case c == '`':
			after, isCode := spans.Skip(i)
			// A bare URL swallows a backtick, and a table's cells are split before spans are paired.
			trustSpans = trustSpans && !inURL && (!isTable || (isCode && !strings.ContainsAny(text[i:after], "|\n")))
			hasBareTick = hasBareTick || !isCode
			end = i + RunLength(rest)
			if trustSpans {
				end = after
			}
		case opensTag(rest), i == 0 && linkDefinition.MatchString(rest):
			out.WriteByte('\\')
		case strings.HasPrefix(rest, "]("):
			trustSpans = trustSpans && plainDestination.MatchString(rest)
		case c == ' ', c == '\t', c == '\n':
			inURL = false
		case strings.HasPrefix(rest, "://"), strings.HasPrefix(rest, "www."):
			inURL = true
		}
		out.WriteString(text[i:end])
		i = end
	}
	return out.String()
}

// Literal makes one line of plain text, such as a title or a label, safe to place in markdown.
func Literal(text string) string {
	var out strings.Builder
	text = strings.Join(strings.Fields(text), " ")
	marker := listMarker.FindStringSubmatchIndex(text)
	copied := 0
	hasURL := strings.Contains(text, "://") || strings.Contains(text, "www.")
	links := newLinks(text)
	for i, r := range text {
		if i < copied {
			continue
		}
		if quiet, length := quietTeam(text, i, !hasURL); length > 0 && r == '@' && !links.cover(i) {
			out.WriteString(quiet)
			copied = i + length
			continue
		}
		startsBlock := (i == 0 && strings.ContainsRune("#-+", r)) || (marker != nil && i == marker[3]-1)
		if startsBlock || strings.ContainsRune("\\`*_[]<>~|", r) || (r == '&' && entity.MatchString(text[i:])) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

// Destination makes a URL safe between the parentheses of a link.
func Destination(url string) string {
	return destinationEscaper.Replace(url)
}

var destinationEscaper = strings.NewReplacer(
	" ", "%20", "(", "%28", ")", "%29", "<", "%3C", ">", "%3E", `\`, "%5C",
	"`", "%60", "|", "%7C", "\n", "%0A", "\r", "%0D", "\t", "%09")
