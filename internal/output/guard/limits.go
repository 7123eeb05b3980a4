package guard

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"strings"
)

const (
	sizeLimit  = 256 << 20
	stepLimit  = 10_000_000
	depthLimit = 100
	// itemSize is what an item of a list or dict counts for, beside any text, list or dict that it holds.
	itemSize = 16
)

type limitError string

func (e limitError) Error() string { return string(e) }

const (
	errSize  limitError = "the template's output, or one of its values, passes the limit of 256 MB"
	errSteps limitError = "the template passes the limit of 10 million steps"
	errDepth limitError = "a value of the template contains itself, or passes the limit of 100 levels"
)

type output struct{ text strings.Builder }

func (o *output) Write(p []byte) (int, error) {
	if o.text.Len()+len(p) > sizeLimit {
		return 0, errSize
	}
	o.text.Grow(len(p)) // this doubles the buffer, which leaves less garbage than Write's small steps
	return o.text.Write(p)
}

// stepCounter returns the function that a template calls at each step.
func stepCounter(ctx context.Context) func() (string, error) {
	steps := 0
	return func() (string, error) {
		steps++
		if steps > stepLimit {
			return "", errSteps
		}
		return "", ctx.Err()
	}
}

// checkValue passes on a value that is within the limits.
func checkValue(value any) (any, error) {
	_, err := measure(value, 0)
	return value, err
}

// printValue also makes a missing value nothing, rather than "<no value>".
func printValue(value any) (any, error) {
	if value == nil {
		return "", nil
	}
	return checkValue(value)
}

// measure sizes a value as if it were printed, so a list that holds another twice counts it twice.
// It does not enter the data model, which does not grow.
func measure(value any, depth int) (int, error) {
	if depth > depthLimit {
		return 0, errDepth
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
	case map[string]any:
		size = len(v) * itemSize
		items = slices.AppendSeq(make([]any, 0, len(v)), maps.Values(v))
	}
	for i := 0; i < len(items) && size <= sizeLimit; i++ {
		inner, err := measure(items[i], depth+1)
		if err != nil {
			return 0, err
		}
		size += inner
	}
	if size > sizeLimit {
		return 0, errSize
	}
	return size, nil
}

// listLength is zero for anything but a list.
func listLength(value any) int {
	if list := reflect.ValueOf(value); list.Kind() == reflect.Slice {
		return list.Len()
	}
	return 0
}
