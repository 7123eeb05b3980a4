package guard

import (
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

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
		if math.Abs(integer(1))+math.Abs(integer(2)) >= math.MaxInt64 {
			return math.Inf(1) // its counter would wrap round for ever
		}
		return span(integer(0), integer(1), integer(2))
	case "seq":
		ends, _ := reflect.TypeAssert[[]int](args[0])
		return 4 * span(float64(slices.Min(append([]int{1}, ends...))), float64(slices.Max(append([]int{1}, ends...))), 1)
	case "indent", "nindent":
		return integer(0) * float64(1+strings.Count(args[1].String(), "\n"))
	case "replace":
		return float64(strings.Count(args[2].String(), args[0].String())) * sizes[1]
	case "regexReplaceAll", "mustRegexReplaceAll", "regexReplaceAllLiteral", "mustRegexReplaceAllLiteral":
		return matches(args[0].String(), args[1].String(), sizes[2]) * sizes[2]
	case "regexSplit", "mustRegexSplit", "regexFindAll", "mustRegexFindAll":
		return matches(args[0].String(), args[1].String(), 8*itemSize) * 8 * itemSize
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

// matches counts a pattern's matches only if, at this size each, they could pass the limit.
func matches(pattern, text string, each float64) float64 {
	if float64(len(text)+1)*each <= sizeLimit {
		return 0
	}
	re, err := regexp.Compile(pattern)
	if err != nil {
		return 0
	}
	return float64(len(re.FindAllStringIndex(text, int(sizeLimit/max(each, 8*itemSize))+1))) * max(1, 8*itemSize/each)
}
