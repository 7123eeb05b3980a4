package fetch_test

import (
	"strings"
	"sync"
	"testing"

	"github.com/relnotes/relnotes/internal/github/githubtest"
)

// Each different query costs a type, which is never freed.
func TestBatchesOfOneSizeShareTheirQuery(t *testing.T) {
	server, opts := serve(t, manyPulls(200))
	var mu sync.Mutex
	timesSent := map[string]int{}
	server.SetFaults(func(req githubtest.Request) githubtest.Fault {
		mu.Lock()
		defer mu.Unlock()
		if strings.Count(req.Query, "labels(first:100)") == 50 {
			timesSent[req.Query]++
		}
		return githubtest.NoFault
	})
	mustFetch(t, opts)
	if len(timesSent) != 1 {
		t.Errorf("full batches of pull requests took %d different queries, want 1", len(timesSent))
	}
}
