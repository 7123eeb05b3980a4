package guard

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/template"
)

const (
	sizeLimit = 256 << 20
	stepLimit = 10_000_000
	// workLimit bounds the bytes that all function calls together may read and return.
	workLimit = 4 << 30
	// itemSize is what one item of a list or dict counts for.
	itemSize = 16
)

type limitError string

func (e limitError) Error() string { return string(e) }

const (
	errSize  limitError = "the template's output, or one of its values, passes the limit of 256 MB"
	errSteps limitError = "the template passes the limit of 10 million steps"
	errWork  limitError = "the template's functions pass the limit of 4 GB of data in all"
	errDepth limitError = "a value of the template contains itself, or passes the limit of 100 levels"
)

type budget struct {
	ctx                 context.Context
	steps, work, stored int64
	output              output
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
	if o.last.Len() > 1<<20 {
		o.chunks = append(o.chunks, o.last.String())
		o.last.Reset()
	}
	return o.last.Write(p)
}

func (b *budget) step() (string, error) {
	if b.steps++; b.steps > stepLimit {
		return "", errSteps
	}
	return "", b.ctx.Err()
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
		if text, isText := arg.Interface().(string); isText && name == "set" {
			b.stored += int64(len(text))
		}
	}
	if name == "uniq" || name == "mustUniq" {
		b.work += int64(min(total*total/itemSize, workLimit+1)) // it compares every pair
	}
	switch {
	case max(total, growth(name, args, sizes), float64(b.stored)) > sizeLimit:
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
		if list := reflect.ValueOf(value); list.Kind() == reflect.Slice {
			size = int64(list.Len()) * itemSize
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

var number = regexp.MustCompile(`\d+`)

// growth foresees the result's size, for the functions that can make a vast one from small arguments.
func growth(name string, args []reflect.Value, sizes []float64) float64 {
	integer := func(i int) float64 { return float64(args[i].Int()) }
	span := func(from, to, step float64) float64 { return max(from-to, to-from) / max(step, -step, 1) * itemSize }
	switch name {
	case "repeat":
		return integer(0) * sizes[1]
	case "until":
		return span(0, integer(0), 1)
	case "untilStep":
		return span(integer(0), integer(1), integer(2))
	case "seq":
		ends, _ := reflect.TypeAssert[[]int](args[0])
		return 4 * span(float64(slices.Min(append([]int{1}, ends...))), float64(slices.Max(append([]int{1}, ends...))), 1)
	case "indent", "nindent":
		return integer(0) * float64(1+strings.Count(args[1].String(), "\n"))
	case "replace":
		return float64(strings.Count(args[2].String(), args[0].String())) * sizes[1]
	case "regexReplaceAll", "mustRegexReplaceAll", "regexReplaceAllLiteral", "mustRegexReplaceAllLiteral":
		return (1 + sizes[1]) * sizes[2] / 16 // most patterns match in few places
	case "split", "splitList", "splitn":
		return float64(strings.Count(args[len(args)-1].String(), args[0].String())) * itemSize * 4
	case "join":
		return sizes[0] * sizes[1] / itemSize
	case "wrapWith":
		return sizes[1] * sizes[2] / max(integer(0), 1)
	case "printf":
		format, widths := args[0].String(), 0.0
		for _, digits := range number.FindAllString(format, -1) {
			width, _ := strconv.ParseFloat(digits, 64)
			widths += min(width, 1e6) // fmt's own bound
		}
		return (widths+1e6*float64(strings.Count(format, "*")))*max(1, float64(args[1].Len())) + float64(strings.Count(format, "%["))*sizes[1]
	}
	return 0
}
