package notes

import (
	"regexp"
	"slices"
	"strings"
)

// A noneReading says whether a text only declares that no note is needed.
type noneReading int

const (
	isNote noneReading = iota
	isNone
	mayBeNone
)

const (
	aNote   = `(?:release[ -]?notes?|notes?|change ?logs?)(?: entry)?`
	needed  = `(?:needed|required|necessary|applicable|expected|warranted|relevant)`
	visible = `(?:(?:end[ -])?users?|customer|operator|externally|publicly)[ -]?(?:facing|visible)`
	// nonePhrase matches the ways to say it, the longest first.
	nonePhrase = `(?:(?:this (?:pr |change )?|there )?(?:is |are |has |needs |requires |introduces )?(?:` +
		`no ` + aNote + `(?: (?:is|are))?(?: ` + needed + `)?|no need (?:for|of) (?:an? )?` + aNote + `|` +
		`no (?:` + visible + `|user|functional|behaviou?r(?:al)?|visible) (?:changes?|impact|effects?)|no changes?(?: (?:for|to) (?:end[ -])?users)?|` +
		`(?:not|non|no)[ -](?:an? )?` + visible + `(?: changes?)?|not ` + needed + `|nothing ` + visible + `|` +
		`(?:does not|doesn't) (?:need|require|introduce|have) (?:an? |any )?(?:` + aNote + `|` + visible + ` changes?))|` +
		`no-release-note|release-note-none|` +
		aNote + `:? (?:none|n/a|(?:is |are )?not ` + needed + `)|nothing(?: to (?:note|report|add|mention|announce))?|` +
		`(?:none|n/?a|n\.a)(?: ` + needed + `)?|no|nope)(?: (?:here|for now|(?:is |are )?(?:introduced|expected)|for this (?:pr|change)|in this (?:pr|change)))?`
)

var (
	// A remark follows a mark, so that "None of the workers" and "No longer logs" are notes.
	saysNone = regexp.MustCompile(`(?is)^[^\pL\pN]*` + nonePhrase + "[*_`\"']*" + `(?:[^\pL\pN]*$|(?: *[,;:.!] +| *\(| +[-–—]+ +| *[–—] *|\.? *(\n)\s*| (?:as|since|because) )(.*))`)
	// These turn a remark into something that users should perhaps read.
	objection = regexp.MustCompile("(?i)`|CVE-|\\d%|" + actionRequired +
		`|\b(?:but|except|however|although|apart|unless|other than|now|new|deprecated?|removed|bumped|must)\b`)
	// "`none`: a new driver" is about a value.
	startsWithCode = regexp.MustCompile("^`[^`]+`.*\\pL")
	// These are the wide test.
	endsAsNone   = regexp.MustCompile(`(?i)^.{0,60}[,;.:-] +(?:so )?no ` + aNote + `(?: (?:is|are))?(?: ` + needed + `)?\.?$`)
	mayBeAScope  = regexp.MustCompile(`(?i)^(?:no|nope|na): \pL`)
	onlyASubject = regexp.MustCompile(`(?i)^\PL*(?:internal|tests?|docs?|ci|refactor\w*)(?: changes?)?[ -]only(?: changes?)?\PL*$`)
	// Old templates ask their question outside a block.
	noteHeading = regexp.MustCompile(`(?im)^[-#* ]*(?:release[ -]notes?|does this pr introduce a user-facing change\?)[*: ]*?(?::[* ]*|[* ]*$)\s*(.*)`)
)

func (r *Rules) readNone(text string) noneReading {
	const longestRemark = 12
	bare := func(text string) string {
		return strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !isWordCharacter(r) }), " ")
	}
	if slices.ContainsFunc(r.NonePhrases, func(phrase string) bool { return bare(phrase) == bare(text) }) {
		return isNone
	}
	match := saysNone.FindStringSubmatch(text[:min(len(text), 1000)])
	switch {
	case endsAsNone.MatchString(text) && !objection.MatchString(text):
		return isNone
	case onlyASubject.MatchString(text), mayBeAScope.MatchString(text):
		return mayBeNone
	case match == nil || startsWithCode.MatchString(text):
		return isNote
	}
	isBelow, remark := match[1] != "", match[2]
	if (isBelow && !strings.HasPrefix(remark, "(")) || objection.MatchString(remark) || len(strings.Fields(remark)) > longestRemark {
		return mayBeNone
	}
	return isNone
}

// isBlank is true of a bare bullet, and of what GitHub's forms put in an empty field.
func isBlank(text string) bool { return strings.Trim(text, "-*_. \n") == "" || text == "_No response_" }

// afterHeading is the line that answers a heading such as "**Release note**:".
func afterHeading(prose string) string {
	if match := noteHeading.FindStringSubmatch(prose); match != nil {
		return strings.TrimSpace(match[1])
	}
	return ""
}
