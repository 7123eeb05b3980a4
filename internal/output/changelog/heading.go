package changelog

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/relnotes/relnotes/internal/git/versions"
	"github.com/relnotes/relnotes/internal/markdown"
	"github.com/relnotes/relnotes/internal/markdown/outline"
)

// A heading is the title of a new section.
type heading struct {
	line  string
	level int
	// underline is its character, if it has one.
	underline string
}

// templateHeading is the template's own, at a level.
func (u *update) templateHeading(level int) heading {
	level = cmp.Or(level, u.name.Level)
	if level == outline.BoldLevel {
		return heading{line: "**" + u.name.Line + "**", level: level}
	}
	return heading{line: strings.Repeat("#", level) + " " + u.name.Line, level: level}
}

// headingLike writes the heading that most of the models would have, were they this release. It also gives one of those.
func (u *update) headingLike(models, siblings []release) (heading, release) {
	if len(models) == 0 {
		level := 0
		if len(u.releases) > 0 {
			level = u.releases[0].Level
		}
		return u.templateHeading(level), release{}
	}
	var options []heading
	for _, model := range models {
		h := u.templateHeading(model.Level)
		if u.name.isVersion() && !u.OwnHeading {
			h = u.imitate(model, siblings)
		}
		options = append(options, h)
	}
	best := commonest(options)
	return best, models[slices.Index(options, best)]
}

// headingText is the heading as the file has it, with no line end. An underline is as long as the line, unless the model's is not.
func (d *Document) headingText(h heading, model release) string {
	if h.underline == "" {
		return h.line
	}
	length := len(d.underlineOf(model))
	if length == utf8.RuneCountInString(model.Line) {
		length = utf8.RuneCountInString(h.line)
	}
	return h.line + "\n" + strings.Repeat(h.underline, length)
}

func (d *Document) underlineOf(r release) string {
	return strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(d.text[r.Start:r.End]), r.Line))
}

// gap stands for a token that is left out, until the punctuation around it has been tidied.
const gap = "\x00"

// rewrite translates the model's title token by token. What belongs to the model's release alone is left out.
func (u *update) rewrite(model release, siblings []release) string {
	line := ""
	copied := 0
	for i, tok := range model.tokens {
		line += model.Line[copied:tok.start]
		copied = tok.end()
		text := u.translate(model, i, siblings)
		if open := strings.LastIndex(line, "["); text == "" && strings.HasPrefix(tok.text, "]") && open >= 0 {
			line = line[:open] + line[open+1:] // the link's text stays
			continue
		}
		line += cmp.Or(text, gap)
	}
	return closeGaps(line + model.Line[copied:])
}

func (u *update) imitate(model release, siblings []release) heading {
	line := u.rewrite(model, siblings)
	if text := strings.TrimLeft(line, "#"); text != line {
		line = strings.Repeat("#", model.Level) + text
	}
	underline := u.underlineOf(model)
	h := heading{line: line, level: model.Level, underline: underline[:min(1, len(underline))]}
	// The next run must find it again.
	blocks, _ := outline.Read(u.headingText(h, model))
	isBalanced := strings.Count(line, "(") == strings.Count(line, ")")
	if !isBalanced || len(blocks) != 1 || blocks[0].Level != h.level || !u.isNamedBy(readTitle(blocks[0])) {
		return u.templateHeading(model.Level)
	}
	return h
}

func (u *update) isNamedBy(t title) bool {
	return t.couldBeRelease() && versions.Compare(t.version, u.name.version) == 0
}

// translate gives what stands for one of the model's tokens in the new heading, or nothing.
func (u *update) translate(model release, index int, siblings []release) string {
	tok := model.tokens[index]
	switch tok.kind {
	case versionToken:
		previous, isVersion := versions.ParseName(u.From)
		written, _ := readVersion(tok.text)
		switch {
		case index == model.own:
			return u.spellLike(model, siblings)
		case index < model.own && isVersion && written.Numbers() > 0: // the start of a range
			return spell(previous, written)
		}
		return ""
	case dateToken:
		if u.Date.IsZero() {
			return ""
		}
		return formatLike(u.Date, tok.text, datesOf(u.neighbours(u.at)))
	case linkToken:
		return u.translateLink(model, tok.text, siblings)
	case tagToken:
		return u.translateTag(model, tok.text)
	}
	// A name in quotes is that of a major version at most.
	isCodeName := strings.HasSuffix(model.Line[:tok.start], "'") || strings.HasSuffix(model.Line[:tok.start], `"`)
	if isShared(model, index, siblings) && (!isCodeName || model.version.Major == u.name.version.Major) {
		return tok.text
	}
	return ""
}

func (u *update) spellLike(model release, siblings []release) string {
	if !u.family.has(model) {
		return markdown.Literal(u.name.version.Tag)
	}
	// The release's own heading shows best how many numbers to write. A patch has three in any file.
	own := u.family.withVersion(u.name.version)
	others := filter(slices.Concat(own, []release{model}, siblings), func(r release) bool {
		return r.namesVersion() && !r.version.IsPatch() && !r.version.IsPrerelease()
	})
	if len(others) > 0 && others[0].written().Numbers() == 2 {
		return spell(withTwoNumbers(u.name.version), model.written())
	}
	return spell(u.name.version, model.written())
}

// withTwoNumbers is 1.2 for 1.2.0. Any other version stays as it is.
func withTwoNumbers(v versions.Version) versions.Version {
	short, ok := versions.ParseName(v.UpToMinor())
	if ok && v.Tag == short.Tag+".0" {
		return short
	}
	return v
}

// These are true of a release for a time, however many have them.
var passingWord = regexp.MustCompile(`(?i)^(?:@.*|\d+|unreleased|yanked|tb[acd]|initial|first|(?:` + stageWord + `)[.\d]*)$`)

// isShared is true of a word before the version that most siblings have, and of one after it that all have.
func isShared(model release, index int, siblings []release) bool {
	word := model.tokens[index].text
	others := filter(siblings, func(r release) bool { return r.block != model.block })
	sharing := count(others, func(r release) bool {
		return slices.ContainsFunc(r.tokens, func(tok token) bool { return strings.EqualFold(tok.text, word) })
	})
	labelsDate := index+1 < len(model.tokens) && model.tokens[index+1].kind == dateToken
	switch {
	case passingWord.MatchString(word):
		return false
	case index < model.own || labelsDate:
		return 2*sharing >= len(others) || (sharing >= voters-1 && len(others) > voters)
	}
	return len(others) > 0 && sharing == len(others)
}

// withOwnVersion puts the new version in place of the model's, as an anchor or a URL spells it.
func (u *update) withOwnVersion(model release, text string) (string, bool) {
	old := model.version.Bare()
	own := u.name.version.Bare()
	if model.version.Numbers() == 2 {
		if strings.Contains(text, old+".0") {
			old += ".0"
		} else {
			own = withTwoNumbers(u.name.version).Bare()
		}
	}
	for _, dot := range []string{".", "-", "_", ""} {
		if spelled := strings.ReplaceAll(old, ".", dot); strings.Contains(text, spelled) {
			return strings.ReplaceAll(text, spelled, strings.ReplaceAll(own, ".", dot)), true
		}
	}
	return text, false
}

var (
	identifies = regexp.MustCompile(`(?i)\b(?:id|name|href|datetime)=|^\{#`)
	tagName    = regexp.MustCompile(`^<\w+`)
)

// translateTag keeps markup, but no anchor or address that is the model's.
func (u *update) translateTag(model release, tag string) string {
	own, hasVersion := u.withOwnVersion(model, tag)
	hasOtherNumbers := len(versionForm.FindAllString(tag, 2)) > 1 || dateForm.MatchString(tag)
	switch {
	case hasVersion && !hasOtherNumbers:
		return own
	case !hasVersion && !identifies.MatchString(tag):
		return tag
	case tagName.MatchString(tag):
		return tagName.FindString(tag) + ">"
	}
	return ""
}

// anchorLike is the line of HTML above the model's title, for this release.
func (u *update) anchorLike(model release) string {
	if !model.namesVersion() || !u.name.isVersion() {
		return ""
	}
	above := strings.ReplaceAll(u.text[u.startOf(model.Block):model.Start], u.eol, "\n")
	own, hasVersion := u.withOwnVersion(model, above)
	if !hasVersion || strings.Contains(above, "<details") || dateForm.MatchString(above) {
		return ""
	}
	return own
}

const separators = `[ \t,:;/|&+~·•–—-]*`

var (
	// aroundGap matches a gap with what was there only for its sake: another gap, punctuation, brackets or an empty link.
	aroundGap = regexp.MustCompile(gap + separators + gap + `|` + gap + `[.!?]+|\[` + gap + `\]\([^()]*\)|<a></a>|` +
		`[(\["'“‘«\x60] ?` + gap + ` ?[)\]"'”’»\x60]|\*` + gap + `\*|_` + gap + `_`)
	gapAtStart = regexp.MustCompile(`(^|^#+ |^\*\*|[(\[])` + gap + separators)
	otherGap   = regexp.MustCompile(separators + gap)
)

// closeGaps tidies a heading that has lost some of its tokens.
func closeGaps(line string) string {
	for aroundGap.MatchString(line) {
		line = aroundGap.ReplaceAllString(line, gap)
	}
	return otherGap.ReplaceAllString(gapAtStart.ReplaceAllString(line, "$1"), "")
}
