package guard

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"reflect"
	"runtime"
	"runtime/metrics"
	"slices"
	"strings"
	"text/template"
)

const (
	sizeLimit = 256 << 20
	chunkSize = 1 << 20
	stepLimit = 10_000_000
	// workLimit bounds the bytes that all function calls together may read and return.
	workLimit = 4 << 30
	// itemSize is what one item of a list or dict counts for.
	itemSize = 16
	// The data model is not walked: a struct counts for about a note, and a pointer for the whole document.
	structSize, documentSize = 1 << 10, 16 << 20
	// memoryLimit bounds what the template's variables hold together. It is checked after each memoryPeriod of work.
	memoryLimit, memoryPeriod = 640 << 20, 32 << 20
)

type limitError string

func (e limitError) Error() string { return string(e) }

const (
	errSize   limitError = "the template's output, or one of its values, passes the limit of 256 MB"
	errSteps  limitError = "the template passes the limit of 10 million steps"
	errWork   limitError = "the template's functions pass the limit of 4 GB of data in all"
	errMemory limitError = "the template's variables pass the limit of 640 MB"
	errDepth  limitError = "a value of the template contains itself, or passes the limit of 100 levels"
)

type budget struct {
	ctx         context.Context
	steps, work int64
	// heapAtStart and workAtCheck serve checkMemory.
	heapAtStart, workAtCheck int64
	output                   output
}

// output grows by chunks, so that a runaway template needs no more memory than the limit.
type output struct {
	chunks []string
	last   strings.Builder
	size   int
}

func (o *output) Write(p []byte) (int, error) {
	if o.size += len(p); o.size > sizeLimit {
		return 0, errSize
	}
	if o.size > chunkSize && o.last.Len()+len(p) > o.last.Cap() {
		o.chunks = append(o.chunks, o.last.String())
		o.last.Reset()
		o.last.Grow(max(chunkSize, len(p)))
	}
	return o.last.Write(p)
}

func (b *budget) step() (string, error) {
	if b.steps++; b.steps > stepLimit {
		return "", errSteps
	}
	return "", cmp.Or(b.ctx.Err(), b.checkMemory())
}

// checkMemory asks the runtime, which alone knows what the template's variables still hold.
func (b *budget) checkMemory() error {
	if b.work-b.workAtCheck < memoryPeriod {
		return nil
	}
	if b.workAtCheck = b.work; heapSize()-b.heapAtStart > memoryLimit {
		if runtime.GC(); heapSize()-b.heapAtStart > memoryLimit {
			return errMemory
		}
	}
	return nil
}

func heapSize() int64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}

// print also makes a missing value nothing, rather than "<no value>".
func (b *budget) print(value any) (any, error) {
	if value == nil {
		return "", nil
	}
	_, err := b.measure(value, 0)
	return value, err
}

// metered wraps each function so that what it reads and returns is counted. A panic in one becomes the template's error.
func (b *budget) metered(funcs template.FuncMap) template.FuncMap {
	all := template.FuncMap{
		"print": fmt.Sprint, "printf": fmt.Sprintf, "println": fmt.Sprintln,
		"html": template.HTMLEscaper, "js": template.JSEscaper, "urlquery": template.URLQueryEscaper,
	}
	maps.Copy(all, funcs)
	for name, function := range all {
		inner := reflect.ValueOf(function)
		call := inner.Call
		if inner.Type().IsVariadic() {
			call = inner.CallSlice
		}
		all[name] = reflect.MakeFunc(inner.Type(), func(args []reflect.Value) []reflect.Value {
			if err := b.admit(name, args); err != nil {
				panic(err)
			}
			results := call(args)
			if kind := results[0].Kind(); kind == reflect.String || kind == reflect.Slice {
				b.work += int64(results[0].Len())
			}
			return results
		}).Interface()
	}
	all[stepFunction], all[printFunction] = b.step, b.print
	return all
}

func (b *budget) admit(name string, args []reflect.Value) error {
	if slices.Contains([]string{"get", "set", "unset", "hasKey"}, name) {
		args = args[1:] // these do not read the whole dict
	}
	var total float64
	sizes := make([]float64, len(args))
	for i, arg := range args {
		size, err := b.measure(arg.Interface(), 0)
		if err != nil {
			return err
		}
		sizes[i], total = float64(size), total+float64(size)
	}
	switch {
	case max(total, growth(name, args, sizes)) > sizeLimit:
		return errSize
	case b.work > workLimit:
		return errWork
	}
	_, err := b.step()
	return err
}

// measure sizes a value as if it were printed, so a list that holds another twice counts it twice.
func (b *budget) measure(value any, depth int) (size int64, err error) {
	var items []any
	switch v := value.(type) {
	case string:
		size = int64(len(v))
	case []string:
		for _, text := range v {
			size += itemSize + int64(len(text))
		}
	case []any:
		items = v
	case map[string]any:
		items = slices.AppendSeq(items, maps.Values(v))
	default:
		switch other := reflect.ValueOf(value); other.Kind() {
		case reflect.Pointer:
			return documentSize, nil
		case reflect.Struct:
			return structSize, nil
		case reflect.Slice:
			size = int64(other.Len()) * max(itemSize, int64(other.Type().Elem().Size())*2)
		}
	}
	if b.work += size + int64(len(items))*itemSize; depth > 100 {
		return 0, errDepth
	}
	for _, item := range items {
		inner, err := b.measure(item, depth+1)
		if size += inner + itemSize; err != nil {
			return 0, err
		}
		if size > sizeLimit {
			return 0, errSize
		}
	}
	return size, nil
}
