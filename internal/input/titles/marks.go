package titles

import (
	"regexp"
	"strings"

	"github.com/relnotes/relnotes/internal/input/description"
)

var (
	leadingBranch = regexp.MustCompile(
		`(?i)^(?:\[(?:[^\[\]]*\d\.[\dx][^\[\]]*|v\d+|main|master|next|(?:release|stable|backport|cherry.pick)[^\[\]]*)\]:? *)+`)
	// warningSign is one among the marks before a title's words or after them, and not one that the words speak of.
	warningSign     = regexp.MustCompile(`^(?:\[[^\]]*\]|:\w+:|[\w()/,.-]+:|[^\pL\pN])*(?:⚠|:warning:)|(?:⚠|:warning:)[^\pL]*$`)
	leadingSign     = regexp.MustCompile(`^(?:⚠|:warning:)\x{FE0F}?(?::? +)?`)
	squashedSubject = regexp.MustCompile(`(?m)^\* (.+)`)
	trailingNumber  = regexp.MustCompile(` \(#\d+\)$`)
	quotation       = regexp.MustCompile("\"[^\"]*\"|`[^`]*`")
)

// AfterBranch is a title without the "[release-1.2]" that a backport's starts with.
func AfterBranch(title string) string { return leadingBranch.ReplaceAllString(title, "") }

// MarksBreaking is true of a title with "type!:", "breaking:" or a warning sign that it does not just quote.
func MarksBreaking(title string) bool {
	if parsed, ok := Parse(title); ok && parsed.IsBreaking {
		return true
	}
	return warningSign.MatchString(quotation.ReplaceAllString(title, ""))
}

// WithoutWarningSign removes a sign that stands before the title's words.
func WithoutWarningSign(title string) string {
	rest := AfterBranch(title)
	if sign := leadingSign.FindString(rest); sign != "" && sign != rest {
		return strings.TrimPrefix(rest, sign)
	}
	return title
}

// SquashedSubjects lists the subjects that GitHub puts in the body of a squash commit.
func SquashedSubjects(body string) (subjects []string) {
	for _, m := range squashedSubject.FindAllStringSubmatch(description.WithoutComments(body), -1) {
		subjects = append(subjects, m[1])
	}
	return subjects
}

// WithoutNumber is a squash commit's subject without the "(#12)" that GitHub adds.
func WithoutNumber(subject string) string { return trailingNumber.ReplaceAllString(subject, "") }
