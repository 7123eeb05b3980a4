package fetch_test

import (
	"testing"

	"github.com/relnotes/relnotes/fetch"
	"github.com/relnotes/relnotes/internal/dev/golden"
)

func TestASessionCutsOrdinarySnapshotsAndReadsNothingTwice(t *testing.T) {
	server, opts := serve(t, parse(t, `[{tag: v1.0.0}, {pr: 1}, {tag: v1.1.0}, {pr: 2}, {tag: v1.2.0}]`))
	session, err := fetch.Open(opts)
	must(t, err)
	defer session.Close()
	opts.From = "v1.0.0"
	_, err = session.Range(t.Context(), opts)
	must(t, err)

	server.ResetStats()
	opts.From, opts.To = "", "v1.2.0"
	previous, err := session.PreviousRelease(t.Context(), opts)
	must(t, err)
	if stats := server.Stats(); previous != "v1.1.0" || stats.REST > 0 {
		t.Errorf("the previous release is %q, at the cost of %+v", previous, stats)
	}
	snap, err := session.Range(t.Context(), opts)
	must(t, err)
	if bodies := server.Stats().Bodies; bodies > 0 {
		t.Errorf("%d pull requests were read again", bodies)
	}
	golden.Same(t, text(t, snap), text(t, mustFetch(t, opts)))
}
