package fetch_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"time"

	"github.com/relnotes/relnotes/fetch"
	"github.com/relnotes/relnotes/internal/dev/golden"
	"github.com/relnotes/relnotes/internal/github/githubtest"
)

func always(fault githubtest.Fault) func(githubtest.Request) githubtest.Fault {
	return func(githubtest.Request) githubtest.Fault { return fault }
}

// quickFaults leaves out the one that makes a client wait for a minute.
func quickFaults() []githubtest.Fault {
	return slices.DeleteFunc(githubtest.Faults(), func(f githubtest.Fault) bool { return f == githubtest.FaultSecondaryBare })
}

func TestRecoversFromEachFaultAtEachStep(t *testing.T) {
	t.Parallel()
	together(t, quickFaults(), func(f githubtest.Fault) string { return string(f) }, func(t *testing.T, fault githubtest.Fault) {
		server, opts := serve(t, parse(t, awkwardHistory))
		want := text(t, mustFetch(t, opts))
		server.ResetStats()
		server.SetFaults(func(r githubtest.Request) githubtest.Fault {
			if r.Seq%2 == 1 && r.Seq < 8 {
				return fault
			}
			return githubtest.NoFault
		})
		if fault == githubtest.FaultHang {
			opts.RequestTimeout = 2 * time.Second
		}
		golden.Same(t, text(t, mustFetch(t, opts)), want)
	})
}

func TestRandomFaultsGiveTheCleanSnapshotOrAnError(t *testing.T) {
	t.Parallel()
	repo := manyPulls(120)
	repo.Land(githubtest.PR{Number: 121, By: githubtest.Rebase, Commits: 2, Contents: map[string]string{"go.mod": "module example.com/widget\n"}})
	_, opts := serve(t, repo)
	opts.Modules = []string{"go.mod"}
	want, succeeded := text(t, mustFetch(t, opts)), make([]bool, 24)
	seeds := rand.New(rand.NewPCG(1, 1)).Perm(len(succeeded))
	together(t, seeds, func(seed int) string { return fmt.Sprint("seed ", seed) }, func(t *testing.T, seed int) {
		server, opts := serve(t, repo)
		random, faults := rand.New(rand.NewPCG(uint64(seed), 0)), quickFaults()
		server.SetFaults(func(githubtest.Request) githubtest.Fault {
			if random.IntN(24) < seed/2 {
				return faults[random.IntN(len(faults))]
			}
			return githubtest.NoFault
		})
		opts.Modules, opts.CacheDir = []string{"go.mod"}, t.TempDir()
		if opts.Retries, opts.MaxWait = 1, 2*time.Second; seed/2 > 0 { // only a schedule with faults can hang
			opts.RequestTimeout = 2 * time.Second
		}
		if snap, err := fetch.Range(t.Context(), opts); err == nil {
			succeeded[seed] = true
			golden.Same(t, text(t, snap), want)
		}
		// Whatever the faults left in the cache must not spoil the next run.
		server.SetFaults(nil)
		opts.RequestTimeout = 0
		golden.Same(t, text(t, mustFetch(t, opts)), want)
	})
	if !slices.Contains(succeeded, true) {
		t.Error("every run failed")
	}
}

func TestHalvesABatchThatTimesOutAndKeepsItSmall(t *testing.T) {
	t.Parallel()
	server, opts := serve(t, manyPulls(200))
	server.MaxBodies(15)
	opts.Concurrency = 1
	if got := len(mustFetch(t, opts).Range.PullRequests); got != 200 {
		t.Errorf("%d pull requests", got)
	}
	// The opening query, 2 pages of commits, batches of 50 and 25 that fail, and 17 of 12.
	wantRequests(t, server, 22)
}

func TestWalksTheHistoryWhenOnlyCompareFails(t *testing.T) {
	server, opts := serve(t, manyPulls(3))
	server.SetFaults(func(r githubtest.Request) githubtest.Fault {
		if r.GraphQL {
			return githubtest.NoFault
		}
		return githubtest.Fault500
	})
	opts.Retries = -1
	wantPulls(t, mustFetch(t, opts), 1, 2, 3)
}

func TestGivesUp(t *testing.T) {
	t.Parallel()
	server, opts := serve(t, manyPulls(1))
	server.SetFaults(always(githubtest.Fault502HTML))
	opts.Retries = 2
	wantError(t, opts, false, "gave up after 3 attempts")
	wantRequests(t, server, 3)

	server.SetFaults(always(githubtest.FaultSecondaryBare))
	opts.MaxWait = 30 * time.Second
	wantError(t, opts, false, "waiting 1m0s more would pass --max-wait")
	wantRequests(t, server, 1)

	server.SetFaults(nil)
	opts.Token = "wrong"
	wantError(t, opts, false, "401")
	wantRequests(t, server, 1)
}

func TestCancellationEndsAWaitOrAHungRequest(t *testing.T) {
	for _, fault := range []githubtest.Fault{githubtest.FaultHang, githubtest.FaultSecondaryBare} {
		server, opts := serve(t, manyPulls(1))
		ctx, cancel := context.WithCancel(t.Context())
		server.SetFaults(func(githubtest.Request) githubtest.Fault {
			time.AfterFunc(50*time.Millisecond, cancel)
			return fault
		})
		if _, err := fetch.Range(ctx, opts); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", fault, err)
		}
		wantRequests(t, server, 1)
	}
}

func TestStaysWithinTheConcurrency(t *testing.T) {
	server, opts := serve(t, manyPulls(400))
	server.SetLatency(20 * time.Millisecond)
	opts.Concurrency = 3
	mustFetch(t, opts)
	if got := server.Stats().MaxInFlight; got < 2 || got > 3 {
		t.Errorf("%d requests in flight, want 2 or 3", got)
	}
}

func TestTheTokenStaysOnItsHost(t *testing.T) {
	other, opts := serve(t, manyPulls(1))
	redirector := httptest.NewServer(http.RedirectHandler(other.URL+"/graphql", http.StatusTemporaryRedirect))
	defer redirector.Close()
	opts.APIURL = redirector.URL
	wantError(t, opts, false, "refusing to follow a redirect")
	wantRequests(t, other, 0)

	echo := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.WriteHeader(http.StatusBadRequest)
		fmt.Fprintf(w, `{"message": %q}`, r.Header.Get("Authorization"))
	}))
	defer echo.Close()
	opts.APIURL = echo.URL
	wantError(t, opts, false, "Bearer ***")
}
