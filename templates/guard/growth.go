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
	"print": totalSize, "println": totalSize, "html": totalSize, "js": totalSize, "urlquery": totalSize,
	"cat": totalSize, "quote": totalSize, "squote": totalSize,
	"concat": totalSize, "list": totalSize, "tuple": totalSize, "dict": totalSize,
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

// bounded returns the functions, with each of resultSizes refusing a vast result before it makes it.
func bounded(funcs template.FuncMap) template.FuncMap {
	all := template.FuncMap{
		"print": fmt.Sprint, "printf": fmt.Sprintf, "println": fmt.Sprintln,
		"html": template.HTMLEscaper, "js": template.JSEscaper, "urlquery": template.URLQueryEscaper,
	}
	maps.Copy(all, funcs)
	all["set"] = set
	for name, predict := range resultSizes {
		if function, offered := all[name]; offered {
			all[name] = refusing(reflect.ValueOf(function), reflect.ValueOf(predict)).Interface()
		}
	}
	return all
}

func refusing(function, predict reflect.Value) reflect.Value {
	call := reflect.Value.Call
	if function.Type().IsVariadic() {
		call = reflect.Value.CallSlice
	}
	return reflect.MakeFunc(function.Type(), func(args []reflect.Value) []reflect.Value {
		if call(predict, args)[0].Float() > sizeLimit {
			panic(errSize) // text/template makes this the template's error
		}
		return call(function, args)
	})
}

func times(count int, text string) float64 { return float64(count) * float64(len(text)) }

func totalSize(values ...any) float64 { return float64(measure(values, 0)) }

// formattedSize counts the values again for each verb with an index, such as %[1]s, which may repeat one.
func formattedSize(format string, values ...any) float64 {
	return totalSize(values...) * float64(max(1, len(indexedVerb.FindAllString(format, -1))))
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
	matches := len(re.ReplaceAllString(text, "x")) - len(re.ReplaceAllString(text, ""))
	return times(matches, replacement)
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
