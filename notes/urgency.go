package notes

import "strings"

// BecomesUrgent reports whether an edit of a note's text adds the words that make a note urgent,
// as "ACTION REQUIRED:" does.
func BecomesUrgent(before, after string) bool {
	after = strings.TrimSpace(after)
	hasMarker := withoutUrgentMarker(after) != after
	return hasMarker || (saysUrgent(after) && !saysUrgent(before))
}
