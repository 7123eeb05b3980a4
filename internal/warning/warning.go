// Package warning names each kind of warning. A code is stable, since people put it in their configuration.
package warning

// The codes.
const (
	OpenBlock        = "open-block"
	LabelConflict    = "label-conflict"
	UnclearNone      = "unclear-none"
	UnclearBreaking  = "unclear-breaking"
	NothingRead      = "nothing-read"
	PartialRevert    = "partial-revert"
	UnclearRevert    = "unclear-revert"
	LostRevert       = "lost-revert"
	SilentRevert     = "silent-revert"
	RevertedOriginal = "reverted-original"
	UnclearBackport  = "unclear-backport"
	LostOriginal     = "lost-original"
	LongChain        = "long-chain"
	UrgentBackport   = "urgent-backport"
	UnclearLanding   = "unclear-landing"
	PartialPick      = "partial-pick"
	RewrittenBranch  = "rewritten-branch"
	NoMergeCommit    = "no-merge-commit"
	UnlistedFiles    = "unlisted-files"
	UnrelatedHistory = "unrelated-history"
	ReleaseInRange   = "release-in-range"
	Map              = "map"
	UnknownType      = "unknown-type"
	StaleMap         = "stale-map"
	Manifest         = "manifest"
	HandEdit         = "hand-edit"
	UnclearChangelog = "unclear-changelog"
	Uncited          = "uncited"
	LeftBehind       = "left-behind"
	Encoding         = "encoding"
	MisplacedTag     = "misplaced-tag"
	Twin             = "twin"
	StaleAsset       = "stale-asset"

	NoKind       = "no-kind"
	Placeholder  = "placeholder"
	FullStop     = "full-stop"
	Tense        = "tense"
	UnquotedFlag = "unquoted-flag"
	MapConflict  = "map-conflict"
	MistypedName = "mistyped-name"
	MapOverLabel = "map-over-label"

	// No run gives this one, but configurations may name it.
	DroppedPart = "dropped-part"

	// These name suggestions, and never a warning.
	UnquotedCode = "unquoted-code"
	Capital      = "capital"
)

// A Kind is a row of the manual's table. Fix completes "To settle it,".
type Kind struct{ Code, Meaning, Fix string }

const keepOrHide = "give it a map with do_not_publish: true, or with ignore_warnings if the note is right"

// OfAccount lists the warnings that any run can give.
func OfAccount() []Kind {
	return []Kind{
		{OpenBlock, "A block is never closed, or may end at the wrong fence", "end the block with a line of three backticks"},
		{UnknownType, "A block's category or audience, or a line's tag, is not one that the project uses", "correct its spelling, or word the note in a map"},
		{LabelConflict, "A label says otherwise than the block", "remove the label, or make the block agree with it"},
		{UnclearNone, "A block may only mean NONE", "leave only NONE or only the note, in the block or in a map's text"},
		{UnclearBreaking, "Words may or may not announce a breaking change",
			"put ⚠️ in its title if it is one, or give it a map with ignore_warnings if not"},
		{NothingRead, "The range has commits, but no note and no NONE", "add notes, or configure how this project writes them"},
		{PartialRevert, "Part of a change was reverted", "reword the note in a map, or give the revert a map with reverts: [N] or reverts: []"},
		{UnclearRevert, "Words or a branch's name may or may not say that a change was reverted",
			"give the revert a map with reverts: [N] or reverts: []"},
		{LostRevert, "What a revert undoes was not found", "give it a map with reverts: [N] or reverts: []"},
		{SilentRevert, "A revert with no note undoes work that had one in an earlier release", "give it a note, or a map with text or ignore_warnings"},
		{RevertedOriginal, "A backport's original is reverted in the range", keepOrHide},
		{UnclearBackport, "Words or a title may or may not name a backport's original, " +
			"or a backport may have brought only part of it or more than it names",
			"give it a map with backport_of: [N] or backport_of: []"},
		{LostOriginal, "A backport's original is missing, has no note, or names it in turn", "give it a map with text or backport_of: [N]"},
		{LongChain, "A backport has more than 1,000 originals, counting theirs", "give it a map with backport_of: [N]"},
		{UrgentBackport, "An urgent backport's entry comes from a change that is not urgent", "give that change a map with action_required: true"},
		{UnclearLanding, "A commit without a pull request only mentions one whose work it may contain",
			"give it a map with do_not_publish: false if it was, or true if not"},
		{PartialPick, "Only some of a pull request's commits were cherry-picked. upgrade lists it as lost if FROM has it all", keepOrHide},
		{RewrittenBranch, "A pull request was merged into a squashed branch, but is not among its commits",
			"add that note to the outer pull request's in a map, or give it ignore_warnings"},
		{NoMergeCommit, "GitHub records no merge commit for a pull request", keepOrHide},
		{UnlistedFiles, "A path filter cannot see all of a pull request's files", keepOrHide},
		{UnrelatedHistory, "FROM and TO share no commit", "choose another FROM, or pass --from-start"},
		{ReleaseInRange, "A tag that looks like a release lies inside a range whose start relnotes chose",
			"give FROM, or say which tags are releases with --tag-pattern"},
		{Map, "A map has an unknown key, or another fault that does not stop it loading", ""},
		{StaleMap, "A note has changed since its map was written", "check the map with relnotes edit, and change or confirm it there"},
		{Manifest, "A manifest is missing, or its dependencies were not compared", "correct the file or its path, name the manifest that has the list, or pass --dependencies=false"},
		{HandEdit, "Text that was edited by hand may be out of date", ""},
		{UnclearChangelog, "A CHANGELOG file has entries under no release that relnotes recognises",
			"check where the new section is, and give each release a heading with its version"},
		{Uncited, "A CHANGELOG section that relnotes did not write lacks some notes", "add them to it, or replace it with --force"},
		{LeftBehind, "Text outside a new section of a CHANGELOG file may belong to its release",
			"move it into the section, or delete it"},
		{Encoding, "A CHANGELOG file has bytes that are not UTF-8", "save the file as UTF-8"},
		{MisplacedTag, "The release's tag is not where its notes end", "end the range at the tag"},
		{Twin, "A release has a second draft, which someone has edited", "move what you need out of it, and delete it"},
		{StaleAsset, "A release has assets that relnotes uploaded for another commit", "run again with --upload, or delete them"},
	}
}

// Fix is the usual way to settle a warning. It is empty if the message says so itself.
func Fix(code string) string {
	for _, kind := range OfAccount() {
		if kind.Code == code {
			return kind.Fix
		}
	}
	return ""
}

// Codes has those that only check gives too.
func Codes() []string {
	codes := []string{NoKind, Placeholder, FullStop, Tense, UnquotedFlag, UnquotedCode, Capital, MapConflict, MistypedName, MapOverLabel,
		DroppedPart}
	for _, kind := range OfAccount() {
		codes = append(codes, kind.Code)
	}
	return codes
}
