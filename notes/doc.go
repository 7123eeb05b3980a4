// Package notes turns a snapshot into a release: its notes, their sections, and the account of every change.
// It uses neither the network nor the clock, so the same input always gives the same release.
//
// Each pull request of the snapshot becomes a change, and is read by itself: its blocks, labels and maps (change.go,
// none.go), its title (readers.go), and its claims about other changes, which internal/input/claims reads. The timeline then places the
// range's changes among its commits, adds those that came by another road (arrivals.go), finds what the claims name
// (targets.go, revertclaims.go, originals.go), and works out what was undone (timeline.go). A sure claim is acted on.
// A doubtful one takes the course that loses no note, and becomes a warning.
//
// The changes are decided in the order in which they were merged (build.go). One starts with the notes that it has
// written, inherits from its originals (backports.go) or has from a map (wording.go), and the first of these that
// applies takes them away:
//
//  1. It was reverted.
//  2. A filter leaves it out (filters.go), or it has shipped (shipped.go).
//  3. It is a revert, and only repeats the note that it undoes or restores (reverts.go).
//  4. The range already has its entries, from its original or another copy (duplicates.go).
//
// What is left goes under its heading (sections.go). Each outcome, with its reason, goes into the account (account.go).
package notes
