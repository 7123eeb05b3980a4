package description

import (
	"regexp"
	"strings"
)

var docsLine = regexp.MustCompile(`^(?:[\s+-]|\*\s)*(.*?)[\s:<(\x60-]*(https?://[^\s<>\x60]+)`)

var markdownLink = regexp.MustCompile(`\[([^\[\]]*)\]\((https?://[^\s()]+)\)`)

func links(block string) []Link {
	var found []Link
	for line := range strings.Lines(block) {
		line = markdownLink.ReplaceAllStringFunc(line, func(link string) string {
			m := markdownLink.FindStringSubmatch(link)
			if strings.Contains(m[1], "://") {
				return m[2]
			}
			return m[1] + " " + m[2]
		})
		if m := docsLine.FindStringSubmatch(line); m != nil {
			url := strings.TrimRight(m[2], ".,;")
			if strings.Count(url, ")") > strings.Count(url, "(") {
				url = strings.TrimSuffix(url, ")")
			}
			found = append(found, Link{m[1], url})
		}
	}
	return found
}
