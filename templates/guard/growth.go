package guard

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"text/template"
)

// resultSizes predicts the bytes that a function will make, from the same arguments. It lists the functions that
// multiply a size, for which a check of the result would come too late.
var resultSizes = template.FuncMap{
	"concat": func(lists ...any) float64 { return float64(measure(lists, 0)) },
	"printf": formattedSize,
	"repeat": times,
	"join":   func(separator string, list any) float64 { return times(listLength(list), separator) },
	"indent": paddingSize, "nindent": paddingSize,
	"wrapWith": func(width int, separator, text string) float64 { return times(len(text)/max(width, 1), separator) },
	"replace":  func(old, replacement, text string) float64 { return times(strings.Count(text, old), replacement) },

	"regexReplaceAll": replacementsSize, "regexReplaceAllLiteral": replacementsSize,
	"mustRegexReplaceAll": replacementsSize, "mustRegexReplaceAllLiteral": replacementsSize,

	"splitList": partsSize,
	"split":     func(separator, text string) float64 { return 4 * partsSize(separator, text) }, // a dict takes more
	"untilStep": rangeSize,
	"until":     func(count int) float64 { return rangeSize(0, count, 1) },
	"seq": func(numbers ...int) float64 {
		ends := append([]int{1}, numbers...)
		return 4 * rangeSize(slices.Min(ends), slices.Max(ends), 1) // it copies its numbers several times
	},
}

// shallow lists the functions that pass values on without reading them. Measuring their arguments would make a loop
// that fills or reads a collection quadratic.
var shallow = strings.Fields(`list tuple append mustAppend prepend mustPrepend concat first last
	dict set unset get hasKey dig default empty coalesce ternary`)

// bounded returns the functions, which now refuse vast arguments and a vast result. Memory is watched from outside, and
// that comes too late for one call that copies a large value.
func bounded(funcs template.FuncMap) template.FuncMap {
	all := template.FuncMap{
		"print": fmt.Sprint, "printf": fmt.Sprintf, "println": fmt.Sprintln,
		"html": template.HTMLEscaper, "js": template.JSEscaper, "urlquery": template.URLQueryEscaper,
	}
	maps.Copy(all, funcs)
	all["set"] = set
	for name := range all {
		if predict := resultSizes[name]; predict != nil {
			all[name] = checkedBy(resultCheck(predict), all[name])
		}
		if !slices.Contains(shallow, name) {
			all[name] = checkedBy(checkArguments, all[name])
		}
	}
	return all
}

// checkedBy returns the function with a check of its arguments. The check panics, which text/template makes an error.
func checkedBy(check func([]reflect.Value), function any) any {
	checked := reflect.ValueOf(function)
	return reflect.MakeFunc(checked.Type(), func(args []reflect.Value) []reflect.Value {
		check(args)
		return call(checked, args)
	}).Interface()
}

func call(function reflect.Value, args []reflect.Value) []reflect.Value {
	if function.Type().IsVariadic() {
		return function.CallSlice(args)
	}
	return function.Call(args)
}

func checkArguments(args []reflect.Value) {
	size := 0
	for _, arg := range args {
		size += measure(arg.Interface(), 0)
	}
	if size > argumentLimit {
		panic(errArguments)
	}
}

func resultCheck(predict any) func([]reflect.Value) {
	return func(args []reflect.Value) {
		if call(reflect.ValueOf(predict), args)[0].Float() > sizeLimit {
			panic(errSize)
		}
	}
}

func times(count int, text string) float64 { return float64(count) * float64(len(text)) }

// formattedSize counts the values again for each verb with an index, such as %[1]s, which may repeat one.
func formattedSize(format string, values ...any) float64 {
	return float64(measure(values, 0)) * float64(len(indexedVerb.FindAllString(format, -1)))
}

var indexedVerb = regexp.MustCompile(`%[-+# .\d]*\[\d+\]`)

func partsSize(separator, text string) float64 {
	return float64(strings.Count(text, separator)) * itemSize
}

func paddingSize(spaces int, text string) float64 {
	return float64(spaces) * float64(1+strings.Count(text, "\n"))
}

func replacementsSize(pattern, text, replacement string) float64 {
	re, err := regexp.Compile(pattern)
	if err != nil || times(len(text)+1, replacement) <= sizeLimit {
		return 0 // a bad pattern is the function's own error
	}
	// This counts the matches without making a list of them.
	unmatched := len(re.ReplaceAllString(text, ""))
	matches := len(re.ReplaceAllString(text, "x")) - unmatched
	copied := float64(strings.Count(replacement, "$")) * float64(len(text)-unmatched) // at most, by $1 and the like
	return times(matches, replacement) + copied
}

func rangeSize(start, stop, step int) float64 {
	from, to, stride := float64(start), float64(stop), max(math.Abs(float64(step)), 1)
	if math.Abs(to)+stride >= math.MaxInt { // Sprig's counter would overflow, and never reach the end
		return math.Inf(1)
	}
	return math.Abs(to-from) / stride * itemSize
}

// set checks the new value alone, so that filling a dict takes linear time. A dict that now contains itself does so
// through that value.
func set(dict map[string]any, key string, value any) map[string]any {
	dict[key] = value
	measure(value, 0)
	return dict
}
