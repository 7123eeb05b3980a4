package mapfile

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/relnotes/relnotes/internal/failure/suggest"
)

// Draft is a commented map that shows the note as it is now, for a person to edit.
func Draft(number int, now Note) string {
	comments := map[string]string{
		"text":            "Markdown. NONE hides the note.",
		"kinds":           "Labels without their prefix.",
		"action_required": "true puts the note among the urgent ones.",
		"do_not_publish":  "true hides the note.",
	}
	return write(number, now, func(key string, _ reflect.Value) (string, bool) { return comments[key], true })
}

// Changes is the map that holds only what edited has changed from the draft of before. It is empty if that is nothing.
func Changes(edited Map, before Note) string {
	changed := len(edited.Data) > 0
	text := write(int(edited.PR), edited.Note, func(key string, value reflect.Value) (string, bool) {
		// The old text may have been what made the note urgent.
		if key == "action_required" && value.Bool() && edited.Note.Text != nil && strings.TrimSpace(*edited.Note.Text) != *before.Text {
			return "", true
		}
		for field, old := range reflect.ValueOf(before).Fields() {
			if field.Tag.Get("json") == key && !old.IsNil() && strings.TrimSpace(fmt.Sprint(old.Elem())) == strings.TrimSpace(fmt.Sprint(value)) {
				return "", false
			}
		}
		changed = true
		return "", true
	})
	if len(edited.Data) > 0 {
		text += encode(map[string]*yaml.Node{"datafields": &edited.RawData})
	}
	if !changed {
		return ""
	}
	return text
}

func write(number int, note Note, choose func(key string, value reflect.Value) (comment string, wanted bool)) string {
	fields := &yaml.Node{Kind: yaml.MappingNode}
	for field, value := range reflect.ValueOf(note).Fields() {
		if value.IsNil() {
			continue
		}
		key := field.Tag.Get("json")
		if comment, wanted := choose(key, value.Elem()); wanted {
			var node yaml.Node
			_ = node.Encode(value.Interface()) // strings, booleans and lists of them always encode
			if key == "text" {
				node.Style = yaml.LiteralStyle
			} else if value.Type() == reflect.TypeFor[*Names]() {
				node.Style = yaml.FlowStyle
			}
			fields.Content = append(fields.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: key, HeadComment: comment}, &node)
		}
	}
	return fmt.Sprintf("pr: %d\n", number) + encode(map[string]*yaml.Node{"releasenote": fields})
}

func encode[T any](value T) string {
	var out strings.Builder
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	_ = encoder.Encode(value) // only decoded YAML and plain values come here
	return out.String()
}

var documentBreak = regexp.MustCompile(`^(?:---|\.\.\.)(?:\s|$)`)

// WithBody records the description in the map that starts at the given line, and leaves the rest of the text as it is.
func WithBody(text string, line int, body string) string {
	lines := slices.Collect(strings.Lines(strings.TrimSuffix(text, "\n") + "\n"))
	end := len(lines)
	if n := slices.IndexFunc(lines[line:], documentBreak.MatchString); n >= 0 {
		end = line + n
	}
	start := end
	for i := line - 1; i < end; i++ {
		key, _, _ := strings.Cut(lines[i], ":")
		if start < end && strings.TrimLeft(lines[i], " \n") == lines[i] {
			end = i
		} else if suggest.Fold(key) == "prbody" {
			start = i
		}
	}
	updated := strings.Join(slices.Replace(lines, start, end, encode(map[string]string{"pr_body": body})), "")
	if _, problems := Parse("", updated); problems.Err() != nil {
		return text // written in a style that takes no plain line, such as JSON
	}
	return updated
}
