// Package warning names each kind of warning. A code is stable, since people put it in their configuration.
package warning

// Warnings of the account.
const (
	OpenBlock        = "open-block"
	LabelConflict    = "label-conflict"
	NoMergeCommit    = "no-merge-commit"
	PartialRevert    = "partial-revert"
	RevertedOriginal = "reverted-original"
	LostOriginal     = "lost-original"
	UrgentBackport   = "urgent-backport"
	UnlistedFiles    = "unlisted-files"
	Map              = "map"
	StaleMap         = "stale-map"
	Manifest         = "manifest"
	UnrelatedHistory = "unrelated-history"
	HandEdit         = "hand-edit"
	Encoding         = "encoding"
	MisplacedTag     = "misplaced-tag"
)

// Warnings that only check gives.
const (
	NoKind       = "no-kind"
	Placeholder  = "placeholder"
	FullStop     = "full-stop"
	Tense        = "tense"
	UnquotedFlag = "unquoted-flag"
)

// Optional lists the codes that the configuration can turn off.
func Optional() []string {
	return []string{NoKind, OpenBlock, LabelConflict, Placeholder, FullStop, Tense, UnquotedFlag}
}
