package templates

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"strings"
	"sync"
	"text/template"
	"time"

	"github.com/spf13/cast"
	"sigs.k8s.io/yaml"

	"github.com/relnotes/relnotes/internal/input/description"
	"github.com/relnotes/relnotes/internal/markdown"
	"github.com/relnotes/relnotes/internal/markdown/outline"
	"github.com/relnotes/relnotes/internal/markdown/safehtml"
	"github.com/relnotes/relnotes/notes"
	"github.com/relnotes/relnotes/templates/guard"
)

func functions(f format) template.FuncMap {
	funcs := repeatableSprig()
	maps.Copy(funcs, ownFunctions(f))
	return funcs
}

// ownFunctions are listed in docs/templates.md.
func ownFunctions(f format) template.FuncMap {
	renderer := sync.OnceValue(safehtml.New)
	return template.FuncMap{
		"entry": f.entry, "citation": f.citation, "reference": f.reference, "sigs": f.sigs, "mention": mention,
		"bareCitation": f.bareCitation, "item": item, "take": take,
		"indentedItem": func(indent any, text, citation string) string {
			return markdown.Item(text, citation, min(cast.ToInt(indent), 8))
		},
		"link": f.link, "destination": markdown.Destination, "escape": ofAnyText(escape), "inline": ofAnyText(inline),
		"andList":       func(words any) string { return andList(cast.ToStringSlice(words)) },
		"heading":       func(level, text any) (string, error) { return heading(cast.ToInt(level), cast.ToString(text)) },
		"anchor":        ofAnyText(outline.Anchor),
		"fitHeadings":   func(level any, text string) string { return outline.Fit(cast.ToInt(level), text) },
		"toHTML":        func(text string) (string, error) { return renderer().Render(text) },
		"plain":         func(text any) (string, error) { return renderer().Plain(cleaned(text)) },
		"plainWithURLs": func(text any) (string, error) { return renderer().PlainWithURLs(cleaned(text)) },
		"include":       guard.Include, "toYaml": toYAML,
		"slack":   func(text any) (string, error) { return renderer().Slack(cleaned(text)) },
		"date":    func(layout string, t time.Time) string { return t.UTC().Format(layout) },
		"groupBy": ofAnyList(f.groupBy), "sortBy": ofAnyList(f.sortBy), "where": where(true), "whereNot": where(false),
	}
}

// Sprig's functions and a map's data give loose types, and a missing key gives nil. Ours take them all.

func cleaned(text any) string { return description.Clean(cast.ToString(text)) }

func ofAnyText(function func(string) string) func(any) string {
	return func(text any) string { return function(cast.ToString(text)) }
}

func ofAnyList[Result any](function func(string, []notes.Note) (Result, error)) func(string, any) (Result, error) {
	return func(field string, list any) (result Result, err error) {
		all, err := asNotes(list)
		if err != nil {
			return result, err
		}
		return function(field, all)
	}
}

var errNotNotes = errors.New("the last argument must be a list of notes")

func asNotes(list any) ([]notes.Note, error) {
	switch list := list.(type) {
	case []notes.Note:
		return list, nil
	case []any:
		var all []notes.Note
		for _, item := range list {
			note, ok := item.(notes.Note)
			if !ok {
				return nil, errNotNotes
			}
			all = append(all, note)
		}
		return all, nil
	}
	return nil, errNotNotes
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

// toYAML is Helm's toYaml: it has the names and order of toJson, and no line break at the end.
func toYAML(value any) (string, error) {
	text, err := yaml.Marshal(value)
	return strings.TrimSuffix(string(text), "\n"), err
}
