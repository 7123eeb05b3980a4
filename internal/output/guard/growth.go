package guard

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"text/template"
)

// bounded wraps the functions that multiply a size, for which a check of the result would come too late.
// Most are Sprig's. A template can call only those that it was parsed with, so funcs may lack any of them.
func bounded(funcs template.FuncMap) template.FuncMap {
	cat, _ := funcs["cat"].(func(...any) string)
	concat, _ := funcs["concat"].(func(...any) any)
	until, _ := funcs["until"].(func(int) []int)
	untilStep, _ := funcs["untilStep"].(func(int, int, int) []int)
	seq, _ := funcs["seq"].(func(...int) string)
	join, _ := funcs["join"].(func(string, any) string)
	wrapWith, _ := funcs["wrapWith"].(func(int, string, string) string)
	//nolint:gocritic // unlambda overlooks the calls of checked
	return template.FuncMap{
		"print":  func(values ...any) string { return fmt.Sprint(checked(values)...) },
		"printf": func(format string, values ...any) string { return fmt.Sprintf(format, checked(values)...) },
		"cat":    func(values ...any) string { return cat(checked(values)...) },
		"concat": func(lists ...any) any { return concat(checked(lists)...) },
		"repeat": func(count int, text string) string {
			mustFit(count, len(text))
			return strings.Repeat(text, count)
		},
		"until": func(count int) []int {
			mustFitRange(0, count, 1, itemSize)
			return until(count)
		},
		"untilStep": func(start, stop, step int) []int {
			mustFitRange(start, stop, step, itemSize)
			return untilStep(start, stop, step)
		},
		"seq": func(numbers ...int) string {
			ends := append([]int{1}, numbers...)
			mustFitRange(slices.Min(ends), slices.Max(ends), 1, 4*itemSize) // it copies its numbers several times
			return seq(numbers...)
		},
		"join": func(separator string, list any) string {
			mustFit(listLength(list), len(separator))
			return join(separator, list)
		},
		"wrapWith": func(width int, separator, text string) string {
			mustFit(len(text)/max(width, 1), len(separator))
			return wrapWith(width, separator, text)
		},
		"indent":                     indent,
		"nindent":                    func(spaces int, text string) string { return "\n" + indent(spaces, text) },
		"replace":                    replace,
		"regexReplaceAll":            regexReplacer((*regexp.Regexp).ReplaceAllString),
		"mustRegexReplaceAll":        regexReplacer((*regexp.Regexp).ReplaceAllString),
		"regexReplaceAllLiteral":     regexReplacer((*regexp.Regexp).ReplaceAllLiteralString),
		"mustRegexReplaceAllLiteral": regexReplacer((*regexp.Regexp).ReplaceAllLiteralString),
		"set":                        set,
	}
}

// checked and mustFit panic, which text/template turns into the template's error.
func checked(values []any) []any {
	if _, err := measure(values, 0); err != nil {
		panic(err)
	}
	return values
}

func fits(count, size int) bool { return size == 0 || count <= sizeLimit/size }

func mustFit(count, size int) {
	if !fits(count, size) {
		panic(errSize)
	}
}

func mustFitRange(start, stop, step, size int) {
	from, to, stride := float64(start), float64(stop), max(math.Abs(float64(step)), 1)
	overflows := math.Abs(to)+stride >= math.MaxInt // Sprig's counter would never reach the end
	if overflows || math.Abs(to-from)/stride*float64(size) > sizeLimit {
		panic(errSize)
	}
}

func indent(spaces int, text string) string {
	mustFit(spaces, 1+strings.Count(text, "\n"))
	padding := strings.Repeat(" ", spaces)
	return padding + strings.ReplaceAll(text, "\n", "\n"+padding)
}

func replace(old, replacement, text string) string {
	mustFit(strings.Count(text, old), len(replacement))
	return strings.ReplaceAll(text, old, replacement)
}

func regexReplacer(replaceAll func(*regexp.Regexp, string, string) string) func(_, _, _ string) (string, error) {
	return func(pattern, text, replacement string) (string, error) {
		re, err := regexp.Compile(pattern)
		if err != nil {
			return "", err
		}
		// Matches are counted only if they could be too many, and without a list of them.
		if !fits(len(text)+1, len(replacement)) {
			matches := len(re.ReplaceAllString(text, "x")) - len(re.ReplaceAllString(text, ""))
			mustFit(matches, len(replacement))
		}
		return replaceAll(re, text, replacement), nil
	}
}

// set checks the new value alone, so that filling a dict takes linear time. A dict that now contains itself does so
// through that value.
func set(dict map[string]any, key string, value any) (map[string]any, error) {
	dict[key] = value
	_, err := checkValue(value)
	return dict, err
}
