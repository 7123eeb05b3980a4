package templates

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"text/template"
	"time"

	"github.com/Masterminds/sprig/v3"

	"github.com/relnotes/relnotes/internal/description"
	"github.com/relnotes/relnotes/internal/markdown"
	"github.com/relnotes/relnotes/internal/outline"
)

func functions(f format) template.FuncMap {
	funcs := repeatableSprig()
	maps.Copy(funcs, ownFunctions(f))
	return funcs
}

// ownFunctions are listed in docs/templates.md.
func ownFunctions(f format) template.FuncMap {
	return template.FuncMap{
		"entry": f.entry, "citation": f.citation, "reference": f.reference, "sigs": f.sigs, "mention": mention,
		"item":         item,
		"indentedItem": func(indent int, text, citation string) string { return markdown.Item(text, citation, min(indent, 8)) },
		"link":         f.link, "destination": markdown.Destination, "escape": escape, "inline": inline, "andList": andList,
		"heading":     heading,
		"anchor":      outline.Anchor,
		"fitHeadings": outline.Fit,
		"toHTML":      func(text string) (string, error) { return renderMarkdown(newMarkdown(), text) },
		"date":        func(layout string, t time.Time) string { return t.UTC().Format(layout) },
		"groupBy":     f.groupBy, "where": where(true), "whereNot": where(false), "sortBy": f.sortBy,
	}
}

// repeatableSprig leaves out what reads the environment, network, clock or chance, and mends what depends on map order or bytes.
func repeatableSprig() template.FuncMap {
	funcs := sprig.HermeticTxtFuncMap()
	maps.DeleteFunc(funcs, func(name string, _ any) bool {
		return strings.HasPrefix(name, "gen") || strings.HasPrefix(name, "rand") || slices.Contains([]string{
			"ago", "durationRound", "shuffle", "bcrypt", "htpasswd", "encryptAES", "derivePassword", "buildCustomCert",
		}, name)
	})
	funcs["toDate"], funcs["mustToDate"] = time.Parse, time.Parse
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
			return substring(len([]rune(text))+length, -1, text)
		}
		return substring(0, length, text)
	}
	return funcs
}

// substring counts characters, where sprig counts bytes. A negative end stands for the end of the text.
func substring(start, end int, text string) string {
	runes := []rune(text)
	if end < 0 || end > len(runes) {
		end = len(runes)
	}
	return string(runes[min(max(start, 0), end):end])
}

// escape leaves an underscore inside a word alone, where markdown gives it no meaning.
func escape(text string) string {
	escaped := markdown.Literal(description.Clean(text))
	for range 2 { // neighbouring matches overlap
		escaped = innerUnderscore.ReplaceAllString(escaped, "${1}_$2")
	}
	return escaped
}

var innerUnderscore = regexp.MustCompile(`([\pL\pN])\\_([\pL\pN])`)

// inline keeps one line's emphasis and code, but no tag and no block of its own.
func inline(text string) string {
	const lead = "x " // so that nothing stands at the start of a line
	contained, _ := markdown.Contain(lead+strings.Join(strings.Fields(description.Clean(text)), " "), 0)
	return strings.TrimPrefix(contained, lead)
}

func heading(level int, text string) (string, error) {
	if level < 1 || level > 6 {
		return "", fmt.Errorf("a heading's level is from 1 to 6, not %d", level)
	}
	return strings.Repeat("#", level) + " " + escape(text), nil
}
