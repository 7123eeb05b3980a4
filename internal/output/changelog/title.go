package changelog

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/relnotes/relnotes/internal/git/versions"
	"github.com/relnotes/relnotes/internal/markdown/outline"
)

// A title is a heading or bold line, cut into tokens.
type title struct {
	outline.Block
	// block is its index in the document.
	block  int
	tokens []token
	// version is the one that it names, and own that token's index.
	version versions.Version
	own     int
	// lead is the words before the version, and trailing counts those after it.
	lead     string
	trailing int
	// isPlain is set if the lead says no more than "version" does.
	isPlain bool
}

// A token is a part of a title's line. What lies between tokens is punctuation.
type token struct {
	kind  tokenKind
	start int
	text  string
}

type tokenKind int

const (
	wordToken tokenKind = iota
	versionToken
	dateToken
	// A linkToken is the "](URL)" or "][label]" of a link, or a bare URL.
	linkToken
	// A tagToken is HTML, an image, or an {#id}.
	tagToken
)

func (t token) end() int { return t.start + len(t.text) }

var (
	tagForm     = regexp.MustCompile(`</?[a-zA-Z!][^<>]*>|\{#[^{}]*\}|!\[[^\]]*\]\([^()]*\)`)
	linkForm    = regexp.MustCompile(`\]\((?:[^()]|\([^()]*\))*\)|\]\[[^\[\]]*\]|https?://[^\s)]+`)
	versionForm = regexp.MustCompile(`(?:@?[A-Za-z](?:[\w@/.\\-]*?[A-Za-z@/._-])??)?\d+(?:\.\d+)+(?:[.+-]?[A-Za-z\d]+)*`)
	// A single number is a version only if the title says so.
	majorForm = regexp.MustCompile(`(?i)(?:\bversion |\brelease )?\bv?\d{1,3}\b(?:\.x)?`)
	wordForm  = regexp.MustCompile(`:[a-z_]+:|&\w+;|@?[\pL\pN]+(?:[.'_-][\pL\pN]+)*|[\p{So}\pM\p{Cf}]+`)
	numbers   = regexp.MustCompile(`\d+(?:\.\d+)*`)
	letter    = regexp.MustCompile(`^\pL`)
	// These join the two ends of a range, of which the later is the release.
	rangeJoint = regexp.MustCompile(`(?i)^\W*(?:\b(?:and|to)\b.*|→|->|\.\.\.?|[-–~])\W*$`)
)

// No release has a longer title, and reading one would only cost time.
const longestTitle = 1000

func readTitle(b outline.Block) title {
	t := title{Block: b, own: -1}
	if len(b.Line) > longestTitle || !strings.ContainsAny(b.Line, "0123456789") {
		return t
	}
	unread := []byte(b.Line)
	take := func(kind tokenKind, spans [][]int) {
		for _, at := range spans {
			t.tokens = append(t.tokens, token{kind, at[0], b.Line[at[0]:at[1]]})
			copy(unread[at[0]:at[1]], strings.Repeat("\x00", at[1]-at[0]))
		}
	}
	take(tagToken, tagForm.FindAllIndex(unread, -1))
	take(linkToken, linkForm.FindAllIndex(unread, -1))
	take(dateToken, findDates(unread))
	dotted := versionForm.FindAllIndex(unread, -1)
	named, dates := splitDottedDates(b.Line, dotted)
	if len(dotted) == 0 {
		named = majorVersion(unread)
	}
	take(versionToken, named)
	take(dateToken, dates)
	take(wordToken, wordForm.FindAllIndex(unread, -1))
	slices.SortFunc(t.tokens, func(a, b token) int { return a.start - b.start })
	t.chooseVersion()
	return t
}

// splitDottedDates tells dates from versions. 2031.09.30 is a date, unless nothing else could be the version.
func splitDottedDates(line string, spans [][]int) (named, dates [][]int) {
	for _, at := range spans {
		if dottedDate.MatchString(line[at[0]:at[1]]) {
			dates = append(dates, at)
		} else {
			named = append(named, at)
		}
	}
	if len(named) == 0 && len(dates) > 0 {
		return dates[:1], dates[1:]
	}
	return named, dates
}

func majorVersion(line []byte) [][]int {
	at := majorForm.FindIndex(line)
	if at == nil || !letter.Match(line[at[0]:]) {
		return nil
	}
	at[0] += strings.IndexByte(string(line[at[0]:at[1]]), ' ') + 1
	return [][]int{at}
}

func (t *title) chooseVersion() {
	for i, tok := range t.tokens {
		if tok.kind != versionToken {
			continue
		}
		v, ok := readVersion(tok.text)
		endsRange := ok && t.namesVersion() && versions.Compare(v, t.version) > 0 &&
			rangeJoint.MatchString(t.Line[t.tokens[t.own].end():tok.start])
		if ok && (!t.namesVersion() || endsRange) {
			t.version = v
			t.own = i
		}
	}
	t.readStage()
	var lead []string
	for i, tok := range t.tokens {
		switch {
		case tok.kind != wordToken || !letter.MatchString(tok.text):
		case i < t.own:
			lead = append(lead, strings.ToLower(tok.text))
		default:
			t.trailing++
		}
	}
	t.lead = strings.Join(lead, " ")
	t.isPlain = packageName(t.lead) == ""
}

const stageWord = `alpha|beta|rc|candidate|preview|pre-?release|milestone|snapshot`

var stageInWords = regexp.MustCompile(`(?i)^[^\pL\d]*(?:release )?(` + stageWord + `)` +
	`(?:[ .#-]{0,2}(\d{1,3})\b|(?: release)? *(?:$|[^\pL\d ]))`)

// readStage adds a stage that is written in words to the version: "1.2.0 Beta 2" is 1.2.0-beta.2.
func (t *title) readStage() {
	if !t.namesVersion() || t.version.IsPrerelease() {
		return
	}
	rest := t.Line[t.tokens[t.own].end():]
	for _, tok := range t.tokens[t.own+1:] {
		if tok.kind != wordToken {
			rest = strings.Replace(rest, tok.text, "()", 1)
		}
	}
	m := stageInWords.FindStringSubmatch(strings.ToLower(rest))
	if m == nil {
		return
	}
	stage := strings.TrimSuffix(strings.Replace(m[1], "candidate", "rc", 1)+"."+m[2], ".")
	if v, ok := versions.ParseName(t.version.Tag + "-" + stage); ok {
		t.version = v
	}
}

// written is the version as its token has it, with no stage in words.
func (t title) written() versions.Version {
	v, _ := readVersion(t.tokens[t.own].text)
	return v
}

var listJoint = regexp.MustCompile(`(?i)(?:[,&]| /|[\w\]]/|\band)\W*$|\d \($`)

// listed gives the versions of a title such as "1.2.0, 1.1.5 and 1.0.9", and nothing for any other.
func (t title) listed() []versions.Version {
	if count(t.tokens, func(tok token) bool { return tok.kind == versionToken }) < 2 {
		return nil
	}
	var list []versions.Version
	for _, tok := range t.tokens {
		v, ok := readVersion(tok.text)
		if tok.kind == versionToken && ok && (len(list) == 0 || listJoint.MatchString(t.Line[:tok.start])) {
			list = append(list, v)
		}
	}
	if len(list) < 2 || strings.Contains(t.lead, "between") {
		return nil
	}
	return list
}

var (
	wildcard     = regexp.MustCompile(`(?i)\.x\b`)
	letterSuffix = regexp.MustCompile(`^(\D*\d+(?:\.\d+)+)[.]?([A-Za-z][A-Za-z\d.-]*)$`)
)

// readVersion gives a heading's version its place in the order, even one that no tag could be, such as v5 or 1.1.1a.
func readVersion(text string) (versions.Version, bool) {
	if wildcard.MatchString(text) {
		return versions.Version{}, false
	}
	text = strings.ReplaceAll(text, `\`, "")
	v, ok := versions.ParseName(text)
	switch {
	case ok:
		return v, true
	case strings.Contains(text, "."):
		return versions.ParseName(letterSuffix.ReplaceAllString(text, "$1+$2"))
	}
	return versions.ParseName(text + ".0")
}

func (t title) namesVersion() bool { return t.own >= 0 && t.own < len(t.tokens) }

func (t title) first(kind tokenKind) string {
	for _, tok := range t.tokens {
		if tok.kind == kind {
			return tok.text
		}
	}
	return ""
}

// key is what a marker calls the release that the title names.
func (t title) key() string {
	switch {
	case t.namesVersion():
		return strings.ToLower(t.version.Prefix + t.version.Bare())
	case t.mayMeanUnreleased():
		return unreleased
	}
	return t.words()
}

// words is equal for titles that differ only in markup.
func (t title) words() string { return outline.Anchor(strings.Trim(t.Line, "#*_ ")) }

// fillers say only that a version follows.
var fillers = []string{"v", "r", "ver", "version", "versions", "rel", "release", "released", "tag", "patch", "hotfix"}

// packageName is what a version's prefix or a title's lead says beyond fillers: "api" for api/, nothing for release-.
func packageName(text string) string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N) })
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return slices.Contains(fillers, word) }), " ")
}

// spell writes a version with the prefix and "v" of another.
func spell(v, like versions.Version) string {
	return strings.TrimSuffix(like.Tag, like.Bare()) + v.Bare()
}
