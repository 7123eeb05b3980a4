package templates

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"text/template"
	"time"
	"unicode/utf8"

	"github.com/Masterminds/sprig/v3"
)

// repeatableSprig leaves out what uses the environment, network, clock or randomness.
// It replaces what depends on map order, or counts bytes for characters.
func repeatableSprig() template.FuncMap {
	funcs := sprig.HermeticTxtFuncMap()
	maps.DeleteFunc(funcs, func(name string, _ any) bool {
		return strings.HasPrefix(name, "gen") || strings.HasPrefix(name, "rand") || slices.Contains([]string{
			"ago", "durationRound", "shuffle", "bcrypt", "htpasswd", "encryptAES", "derivePassword", "buildCustomCert",
		}, name)
	})
	funcs["toDate"] = func(layout, text string) (time.Time, error) { return time.ParseInLocation(layout, text, time.UTC) }
	funcs["mustToDate"] = funcs["toDate"]
	// Sprig counts dateModify among those that use the clock. Its own would pass over a duration that it cannot read.
	funcs["dateModify"], funcs["date_modify"] = funcs["mustDateModify"], funcs["mustDateModify"]
	funcs["uniq"], funcs["mustUniq"] = distinct, distinct
	delete(funcs, "slice") // Go's own takes text too
	funcs["keys"] = func(dicts ...map[string]any) []string {
		var keys []string
		for _, dict := range dicts {
			keys = append(keys, slices.Sorted(maps.Keys(dict))...)
		}
		return keys
	}
	funcs["values"] = func(dict map[string]any) []any {
		var values []any
		for _, key := range slices.Sorted(maps.Keys(dict)) {
			values = append(values, dict[key])
		}
		return values
	}
	funcs["substr"] = substring
	funcs["trunc"] = func(length int, text string) string {
		if length < 0 {
			return substring(utf8.RuneCountInString(text)+length, -1, text)
		}
		return substring(0, length, text)
	}
	return funcs
}

// distinct takes linear time, where sprig compares every pair.
func distinct(list any) ([]any, error) {
	items := reflect.ValueOf(list)
	if items.Kind() != reflect.Slice {
		return nil, errors.New("the argument must be a list")
	}
	var kept []any
	seen := map[string]bool{}
	for _, item := range items.Seq2() {
		if key := fmt.Sprintf("%#v", item.Interface()); !seen[key] {
			seen[key] = true
			kept = append(kept, item.Interface())
		}
	}
	return kept, nil
}

// substring counts characters, where sprig counts bytes. A negative end stands for the end of the text.
func substring(start, end int, text string) string {
	if end >= 0 {
		text = text[:offsetOf(end, text)]
	}
	return text[offsetOf(start, text):]
}

// offsetOf returns the number of bytes in the first characters of a text.
func offsetOf(characters int, text string) int {
	for offset := range text {
		if characters <= 0 {
			return offset
		}
		characters--
	}
	return len(text)
}
