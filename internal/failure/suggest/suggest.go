// Package suggest finds what a mistyped name was meant to be.
package suggest

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// DidYouMean is a clause to end a message with, naming the known name most like the typed one.
// It is empty if none is close.
func DidYouMean(typed string, known []string) string {
	best, bestDistance := "", max(2, len(typed)/3)+1
	for _, name := range known {
		a, b := Fold(typed), Fold(name)
		distance := levenshtein.ComputeDistance(a[:min(len(a), 100)], b)
		if min(len(a), len(b)) >= 4 && (strings.Contains(a, b) || strings.Contains(b, a)) {
			distance = min(distance, 2)
		}
		if distance < bestDistance && distance < len(b) {
			best, bestDistance = name, distance
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
}

// Fold makes names equal that differ only in letter case, hyphens and underscores.
func Fold(name string) string {
	return strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(name), "-", ""), "_", "")
}
