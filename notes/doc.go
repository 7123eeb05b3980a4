// Package notes turns a snapshot into a release: its notes, their sections, and the account of every change.
// It uses neither the network nor the clock, so the same input always gives the same release.
//
// Each pull request of the snapshot becomes a change, and is read by itself: its blocks, labels and maps (change.go).
// The timeline then places the range's changes among its commits, and works out which were undone (timeline.go).
//
// The changes are decided in the order in which they were merged (build.go). One starts with the notes that it has
// written or inherits from its originals (backports.go), and the first of these that applies takes them away:
//
//  1. It was reverted.
//  2. A filter leaves it out (filters.go).
//  3. It is a revert, and only repeats the note that it undoes or restores (reverts.go).
//  4. It is a backport, and the range already has its entries (backports.go).
//
// What is left goes under its heading (sections.go). Each outcome, with its reason, goes into the account (account.go).
package notes
