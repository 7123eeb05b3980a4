package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/failure/suggest"
	"github.com/relnotes/relnotes/internal/input/mapfile"
	"github.com/relnotes/relnotes/internal/warning"
	"github.com/relnotes/relnotes/notes"
)

// names are the kinds and SIGs that labels and sections have, sorted.
type names struct{ kinds, sigs []string }

func knownNames(pulls []snapshot.PullRequest, rules *notes.Rules) names {
	var kinds, sigs mapfile.Names
	has := func(label, prefix string) bool {
		return prefix != "" && strings.HasPrefix(strings.ToLower(label), strings.ToLower(prefix))
	}
	for _, section := range rules.Sections {
		kinds = slices.Concat(kinds, section.Kinds, section.Labels)
	}
	for _, pr := range pulls {
		for _, label := range pr.Labels {
			if has(label, rules.KindPrefix) {
				kinds = append(kinds, label)
			}
			if has(label, rules.SIGPrefix) {
				sigs = append(sigs, label)
			}
		}
	}
	return names{kinds.Plain(rules.KindPrefix), sigs.Plain(rules.SIGPrefix)}
}

// mistypedIn passes a name that is like no other, since a map may bring in a new one.
func (known names) mistypedIn(m mapfile.Map, rules *notes.Rules) []Finding {
	var findings []Finding
	check := func(what string, given *mapfile.Names, prefix string, inUse []string) {
		if given == nil {
			return
		}
		for _, name := range given.Plain(prefix) {
			if meant := nearMiss(name, inUse); meant != "" {
				message := fmt.Sprintf("%s has the %s %q; did you mean %q?", m.Where(), what, name, meant)
				fix := "correct it, or give the map ignore_warnings: [" + warning.MistypedName + "]"
				findings = append(findings, aboutMap(m, warning.MistypedName, message, fix))
			}
		}
	}
	for _, item := range append([]mapfile.Item{{Kinds: m.Note.Kinds, SIGs: m.Note.SIGs}}, m.Note.Notes...) {
		check("kind", item.Kinds, rules.KindPrefix, known.kinds)
		check(rules.SIGName, item.SIGs, rules.SIGPrefix, known.sigs)
	}
	return findings
}

// nearMiss is empty if the name is in use, or like none that is.
func nearMiss(name string, inUse []string) string {
	if slices.Contains(inUse, name) {
		return ""
	}
	for _, isLike := range []func(a, b string) bool{isSlipFor, isShortOrLongFor} {
		for _, other := range inUse {
			if isLike(suggest.Fold(name), suggest.Fold(other)) {
				return other
			}
		}
	}
	return ""
}

// isSlipFor allows one wrong letter or two swapped ones, and in a long name any two slips.
// Short names such as "api" and "cli" are too alike for more.
func isSlipFor(a, b string) bool {
	const short, long = 3, 8
	shorter := min(len(a), len(b))
	if shorter < short || max(len(a), len(b)) > shorter+2 {
		return a == b
	}
	distance := levenshtein.ComputeDistance(a, b)
	sameLetters := slices.Equal(slices.Sorted(slices.Values([]rune(a))), slices.Sorted(slices.Values([]rune(b))))
	return distance <= 1 || (distance == 2 && (sameLetters || shorter >= long))
}

// isShortOrLongFor finds "feat" for "feature", and "bugfix" for "bug".
func isShortOrLongFor(a, b string) bool {
	const short, longestEnding = 3, 4
	if len(a) > len(b) {
		a, b = b, a
	}
	return len(a) >= short && len(b)-len(a) <= longestEnding && strings.HasPrefix(b, a)
}
