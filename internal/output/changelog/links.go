package changelog

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/relnotes/relnotes/internal/git/refurl"
	"github.com/relnotes/relnotes/internal/git/versions"
	"github.com/relnotes/relnotes/internal/markdown/outline"
)

// tag is the ref that links lead to: the release's tag, or the one that it will get.
func (u *update) tag() string {
	previous, isVersion := versions.ParseName(u.From)
	switch {
	case u.Tag != "":
		return u.Tag
	case !u.name.isVersion():
		return cmp.Or(u.Branch, "HEAD")
	case isVersion:
		return spell(u.name.version, previous)
	}
	return u.name.version.Tag
}

var (
	pageOfTag = regexp.MustCompile(`/(releases/tag|releases|tree|commits)/[^/\s]*\d\.\d[^/\s]*/?$|/(releases/tag)/`)
	address   = regexp.MustCompile(`[^\s<>()\]][^\s<>()]*`)
)

// pageLike gives this release's counterpart of a comparison or a tag's page, and nothing for any other address.
func (u *update) pageLike(url string) string {
	page := pageOfTag.FindStringSubmatch(url)
	switch {
	case strings.Contains(url, "/compare/"):
		return refurl.Range(u.Repository.URL, u.From, u.tag())
	case page != nil && strings.Contains(url, "github"):
		return u.Repository.URL + "/" + cmp.Or(page[1], page[2]) + "/" + refurl.Escape(u.tag())
	}
	return ""
}

func (u *update) translateLink(model release, link string, siblings []release) string {
	if link == "][]" {
		return link
	}
	if strings.HasPrefix(link, "][") {
		own, hasVersion := u.withOwnVersion(model, link)
		if !hasVersion {
			return ""
		}
		return own
	}
	url := u.pageLike(address.FindString(link))
	// An address that two releases would give alike holds nothing of theirs but the version.
	own, hasVersion := u.withOwnVersion(model, address.FindString(link))
	givesOwn := func(r release) bool {
		line, _ := u.withOwnVersion(r, r.Line)
		return strings.Contains(line, own)
	}
	if url == "" && hasVersion && count(siblings, givesOwn) > 1 {
		url = own
	}
	if url == "" || !strings.HasPrefix(link, "](") {
		return url
	}
	return "](" + url + ")"
}

var reference = regexp.MustCompile(`\[([^\[\]]+)\](?:\[([^\[\]]*)\])?(?:[^(]|$)`)

// labelOf is the label by which a title refers to a link definition, or nothing.
func labelOf(line string) string {
	for _, m := range reference.FindAllStringSubmatch(line, -1) {
		label := cmp.Or(m[2], m[1])
		if strings.EqualFold(label, unreleased) || (numbers.MatchString(label) && !dateForm.MatchString(label)) {
			return label
		}
	}
	return ""
}

func (d *Document) findDefinitions() {
	d.definitions = map[string][]outline.Block{}
	for i, b := range d.blocks {
		if b.Kind != outline.Definition {
			continue
		}
		label, _, _ := strings.Cut(b.Line[1:], "]:")
		d.definitions[strings.ToLower(label)] = append(d.definitions[strings.ToLower(label)], b)
		isAtEnd := len(d.releases) > 0 && i > d.releases[len(d.releases)-1].block
		if v, ok := versions.ParseName(label); ok && isAtEnd {
			d.definedVersions = append(d.definedVersions, release{title: title{Block: b, version: v}})
		}
	}
}

func (d *Document) definition(label string) (outline.Block, bool) {
	if all := d.definitions[strings.ToLower(label)]; len(all) > 0 {
		return all[0], true
	}
	return outline.Block{}, false
}

func urlOf(definition string) string {
	_, rest, _ := strings.Cut(definition, "]:")
	return address.FindString(rest)
}

// cutDefinition takes the definition of the heading's link off the end of the template's text.
func cutDefinition(headingLine, body string) (rest, url string) {
	trimmed := strings.TrimRight(body, "\n")
	lastLine := strings.LastIndex(trimmed, "\n") + 1
	if !strings.HasPrefix(strings.ToLower(trimmed[lastLine:]), "["+strings.ToLower(labelOf(headingLine))+"]:") {
		return body, ""
	}
	return body[:lastLine], urlOf(trimmed[lastLine:])
}

// define gives the heading's link one definition, where the file keeps them: in an edit, or in a line for the section.
// What stands in the replaced stretch of the file does not count.
func (u *update) define(label string, model release, replaced edit) (edits []edit, inSection string) {
	theirs, hasModel := u.definition(labelOf(model.Line))
	url := u.templateURL
	if (url != "" && !u.OwnHeading) || u.name.key == unreleased {
		url = refurl.Range(u.Repository.URL, u.From, u.tag())
	}
	if hasModel && u.name.isVersion() {
		url = cmp.Or(u.pageLike(urlOf(theirs.Line)), refurl.Range(u.Repository.URL, u.From, u.tag()))
	}
	line := "[" + label + "]: " + url
	wasInSection := false
	for _, b := range u.definitions[strings.ToLower(label)] {
		switch {
		case b.Start >= replaced.start && b.Start < replaced.end:
			wasInSection = true
		case url != "" && !u.leadsHere(urlOf(b.Line)):
			return []edit{u.withURL(b, url)}, ""
		default:
			return nil, ""
		}
	}
	last := len(u.releases) - 1
	switch {
	case label == "" || url == "":
		return nil, ""
	case wasInSection, hasModel && theirs.Start < u.releases[last].end:
		return nil, line
	case !hasModel:
		return []edit{u.appendDefinition(line)}, ""
	}
	return []edit{u.besideDefinition(theirs, line)}, ""
}

// leadsHere is false of an address that was written before the release had its tag, or for an earlier range.
func (u *update) leadsHere(url string) bool {
	if u.name.key == unreleased {
		return !strings.Contains(url, "/compare/") || strings.Contains(url, "/"+refurl.Escape(u.From)+"..")
	}
	return !strings.Contains(url, "/compare/") || strings.HasSuffix(url, refurl.Escape(u.name.version.Bare()))
}

func (d *Document) withURL(definition outline.Block, url string) edit {
	old := urlOf(definition.Line)
	at := definition.Start + strings.LastIndex(d.text[definition.Start:definition.End], old)
	return edit{at, at + len(old), url}
}

// appendDefinition goes at the end of the file, after whatever else is put there.
func (u *update) appendDefinition(line string) edit {
	end := len(u.text)
	follows := len(u.blocks) > 0 && u.blocks[len(u.blocks)-1].Kind == outline.Definition
	switch {
	case u.at == end:
		line = u.eol + line
	case !strings.HasSuffix(u.text, u.eol) && !follows:
		line = u.eol + u.eol + line
	case !strings.HasSuffix(u.text, u.eol), !follows && !strings.HasSuffix(u.text, u.eol+u.eol):
		line = u.eol + line
	}
	return edit{end, end, line + u.eol}
}

// besideDefinition keeps the definitions in their order, which need not be that of the sections.
func (u *update) besideDefinition(theirs outline.Block, line string) edit {
	isRising := mostlyRises(u.definedVersions[:min(len(u.definedVersions), mostNeighbours)])
	for _, r := range u.definedVersions {
		theirs = r.Block
		isLower := !u.name.isVersion() || versions.Compare(r.version, u.name.version) < 0
		if isLower != isRising {
			return edit{r.Start, r.Start, line + u.eol}
		}
	}
	end := len(strings.TrimRight(u.text[:theirs.End], "\r\n"))
	return edit{end, end, u.eol + line}
}

var comparedFrom = regexp.MustCompile(`/compare/(.+?)\.\.\.?[^.]`)

// advanceUnreleased makes the link of [Unreleased] start at this release, if it started at an earlier one.
func (u *update) advanceUnreleased() []edit {
	b, found := u.definition(unreleased)
	url := urlOf(b.Line)
	at := comparedFrom.FindStringSubmatchIndex(url)
	if !found || at == nil || !u.isLatest() {
		return nil
	}
	from, isVersion := versions.ParseName(url[at[2]:at[3]])
	own, _ := versions.ParseName(u.tag())
	if !isVersion || from.Prefix != own.Prefix || versions.Compare(from, u.name.version) >= 0 {
		return nil
	}
	return []edit{u.withURL(b, url[:at[2]]+refurl.Escape(u.tag())+url[at[3]:])}
}
