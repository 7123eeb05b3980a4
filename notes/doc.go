// Package notes turns a snapshot into a release: its notes, their sections, and the account of every change.
// It uses neither the network nor the clock, so the same input always gives the same release.
//
// A History holds what is true of each pull request in any range. The pull request is read by itself (reading.go,
// readers.go), corrected by maps (maps.go, wording.go), and given the notes of its originals if it is a backport
// (inherit.go). What copies and reverts what is the work of internal/ledger.
//
// A Range is a view of the history between two refs. Its pull requests are decided in the order in which they were
// merged (decide.go). Each starts with the notes that it offers (offers.go), and the first of these that applies takes
// them away:
//
//  1. It was reverted.
//  2. A filter leaves it out (filters.go).
//  3. FROM has the change already.
//  4. It is a revert, and the reader never had what it undoes, or still has it.
//  5. The range already has its entries, from its original or another copy (duplicates.go).
//
// What is left goes under its heading (sections.go). Each outcome, with its reason, goes into the account (account.go).
// An upgrade is a range that also lists what is lost (losses.go), and a catalogue holds every upgrade at once.
package notes
