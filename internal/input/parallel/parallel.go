// Package parallel spreads the reading of many descriptions over the processors. That is half the work of a cached run.
package parallel

import (
	"runtime"
	"sync"
)

// Map keeps the order. The function must be safe for concurrent use.
func Map[In, Out any](items []In, read func(*In) Out) []Out {
	const leastPerWorker = 64
	results := make([]Out, len(items))
	workers := min(runtime.GOMAXPROCS(0), len(items)/leastPerWorker+1)
	var group sync.WaitGroup
	for worker := range workers {
		group.Go(func() {
			for i := worker; i < len(items); i += workers {
				results[i] = read(&items[i])
			}
		})
	}
	group.Wait()
	return results
}
