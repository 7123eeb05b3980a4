package guard

import (
	"context"
	"maps"
	"reflect"
	"runtime"
	"runtime/metrics"
	"slices"
	"time"
)

const (
	sizeLimit = 256 << 20
	// argumentLimit leaves room in memory for a function that needs several times what it is given.
	argumentLimit = 64 << 20
	memoryLimit   = 400 << 20
	timeLimit     = 20 * time.Second
	depthLimit    = 100
	// itemSize is what an item of a list or dict counts for, beside any text, list or dict that it holds.
	itemSize = 16
)

type limitError string

func (e limitError) Error() string { return string(e) }

const (
	errSize      limitError = "the template's output, or one of its values, passes the limit of 256 MB"
	errArguments limitError = "what the template gives one function passes the limit of 64 MB"
	errMemory    limitError = "the template passes the limit of 400 MB of memory"
	errTime      limitError = "the template passes the limit of 20 seconds"
	errDepth     limitError = "a value of the template contains itself, or passes the limit of 100 levels"
)

// watch returns the result of run, or gives up on it once it has taken too much time or memory.
// It does not wait for a run that it gives up on, which may be deep inside one function.
func watch(ctx context.Context, run func(context.Context) error) error {
	ctx, cancel := context.WithTimeoutCause(ctx, timeLimit, errTime)
	defer cancel()
	ceiling := memoryInUse() + memoryLimit
	done := make(chan error, 1)
	go func() { done <- run(ctx) }()
	for {
		select {
		case err := <-done:
			return err
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(5 * time.Millisecond):
			if memoryPasses(ceiling) {
				return errMemory
			}
		}
	}
}

// memoryPasses does not count garbage, unless there is so much in use that waiting for the collector is a risk.
func memoryPasses(ceiling uint64) bool {
	if used := memoryInUse(); used > ceiling && used <= ceiling+memoryLimit {
		runtime.GC()
	}
	return memoryInUse() > ceiling
}

func memoryInUse() uint64 {
	samples := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64() + samples[1].Value.Uint64()
}

// An output keeps its text in pieces, because one growing buffer would need twice the memory.
type output struct {
	pieces []string
	size   int
}

func (o *output) Write(p []byte) (int, error) {
	if o.size += len(p); o.size > sizeLimit {
		return 0, errSize
	}
	o.pieces = append(o.pieces, string(p))
	return len(p), nil
}

// measure sizes a value as if it were printed, so a list that holds another twice counts it twice.
// It does not enter the data model, which does not grow. Past a limit it panics, which text/template makes an error.
func measure(value any, depth int) int {
	if depth > depthLimit {
		panic(errDepth)
	}
	size := listLength(value) * itemSize
	var items []any
	switch v := value.(type) {
	case string:
		size = len(v)
	case []string:
		for _, text := range v {
			size += len(text)
		}
	case []any:
		items = v
	case []map[string]any:
		for _, dict := range v {
			items = append(items, dict)
		}
	case map[string]any:
		size = len(v) * itemSize
		items = slices.Collect(maps.Values(v))
	}
	for i := 0; i < len(items) && size <= sizeLimit; i++ {
		size += measure(items[i], depth+1)
	}
	if size > sizeLimit {
		panic(errSize)
	}
	return size
}

// listLength is zero for anything but a list.
func listLength(value any) int {
	if list := reflect.ValueOf(value); list.Kind() == reflect.Slice {
		return list.Len()
	}
	return 0
}
