// Package benchmark measures whole runs, from the first request to the document, against the fake GitHub.
// docs/performance.md has the figures.
package benchmark
