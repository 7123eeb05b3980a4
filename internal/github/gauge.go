package github

import (
	"slices"
	"time"
)

const (
	// GitHub allows 60 s of work in a minute, and gauges it by summed response time. The rest is a margin.
	allowedWork = 56 * time.Second
	// GitHub ends a request after this long, so any further time was spent in the network.
	longestWork = 10 * time.Second
)

// A gauge sums the response times of the last minute, as GitHub's secondary limit does.
type gauge struct {
	// Until GitHub objects, the gauge only measures: most runs end within one burst, and some hosts have no limit.
	isObeyed bool
	recent   []work // oldest first
	longest  time.Duration
}

type work struct {
	expires time.Time
	took    time.Duration
}

func (g *gauge) add(took time.Duration) {
	took = min(took, longestWork)
	g.longest = max(g.longest, took)
	g.recent = slices.DeleteFunc(g.recent, func(w work) bool { return w.expires.Before(time.Now()) })
	g.recent = append(g.recent, work{time.Now().Add(time.Minute), took})
}

// delay is how long another request must wait, if those in flight take as long as any has.
func (g *gauge) delay(inFlight int) time.Duration {
	if !g.isObeyed {
		return 0
	}
	sum := time.Duration(inFlight) * g.longest
	if sum >= allowedWork {
		return g.longest
	}
	for _, w := range slices.Backward(g.recent) {
		sum += w.took
		if sum >= allowedWork {
			return time.Until(w.expires)
		}
	}
	return 0
}
