package notes

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/markdown"
)

// A home is the repository that a text was written in, which its bare numbers, SHAs and relative links refer to.
type home struct {
	// name is OWNER/NAME.
	name, url string
	// ref is the version whose files a link leads to.
	ref string
	// commits tell a SHA from a word such as ed25519.
	commits []snapshot.Commit
}

// referenceOrLiteral matches a link, a bare number such as #12 or GH-12, a bare SHA, and whatever else may hold one that is none.
var referenceOrLiteral = regexp.MustCompile("``.*?``|`[^`]*`|" +
	`(?P<label>!?\[[^\]]*\]\()(?P<target>[^)\s]*)[^)]*\)|https?://\S+|&#\d+;|\\?(?:#|\bGH-)(?P<number>\d+)\b|` +
	`\b(?P<sha>[0-9a-f]{7,40})\b(?:#\d+)?|\w#\d+|[@/=.-][0-9a-f]{7,40}\b(?:#\d+)?`)

// qualify makes the references in markdown lead home from another repository's document.
func (h home) qualify(text string) string {
	return markdown.EditProse(text, func(line string) string {
		return referenceOrLiteral.ReplaceAllStringFunc(line, h.qualifyOne)
	})
}

func (h home) qualifyOne(match string) string {
	groups := referenceOrLiteral.FindStringSubmatch(match)
	group := func(name string) string { return groups[referenceOrLiteral.SubexpIndex(name)] }
	isNamed := func(commit snapshot.Commit) bool { return history.IsAbbreviation(match, commit.SHA) }
	switch label, target := group("label"), group("target"); {
	case group("number") != "":
		return h.name + "#" + group("number")
	case group("sha") != "" && slices.ContainsFunc(h.commits, isNamed):
		return h.name + "@" + match
	case target != "":
		return label + h.resolve(target, label[0] == '!') + match[len(label+target):]
	}
	return match
}

// resolve takes a path for that of a file, unless it only makes sense from a pull request's page, as ../issues/1 does.
func (h home) resolve(target string, isImage bool) string {
	link, err := url.Parse(target)
	if err != nil || link.Scheme != "" || link.Host != "" || link.Path == "" || target[0] == '<' {
		return target
	}
	page, err := url.Parse(h.url + "/pull/")
	if err == nil && (strings.HasPrefix(target, "../") || strings.HasPrefix(target, "/"+h.name+"/")) {
		return page.ResolveReference(link).String()
	}
	view := "/blob/"
	if isImage {
		view = "/raw/"
	}
	return h.url + view + markdown.Destination(h.ref) + "/" + strings.TrimPrefix(strings.TrimPrefix(target, "./"), "/")
}
