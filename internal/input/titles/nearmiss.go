package titles

import (
	"regexp"
	"strings"

	"github.com/relnotes/relnotes/internal/input/description"
)

var (
	nearFooter = regexp.MustCompile(`(?i)^(?:(?:[^\pL\pN\s\[>"'\x60]+ *|:\w+: *)*breaking(?:[ _-]changes?)?\**(?: ?:\**)|` +
		`(?:#+ |\*\*)(?:\PL|:\w+:)*breaking(?:[ _-]changes?)?\PL*$)\s*(.*)`)
	tickedBox = regexp.MustCompile(`(?im)^[-*] \[x\] (\PL*breaking[ -]change.*)`)
)

// NearlyBreaking finds the words that may announce a breaking change without being a footer:
// those after "Breaking change:" in any letter case, under such a heading, in a block quote, or beside a ticked box.
func NearlyBreaking(text string) []string {
	if !strings.Contains(strings.ToLower(text), "breaking") {
		return nil
	}
	words := footers(unquoted(text), nearFooter, endsInDescription)
	if box := tickedBox.FindString(description.WithoutComments(text)); box != "" {
		words = append(words, box)
	}
	return words
}
