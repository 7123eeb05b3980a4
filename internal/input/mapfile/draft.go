package mapfile

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/relnotes/relnotes/internal/failure/suggest"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

// draft is a commented map that shows the note as it is now, for a person to edit.
func draft(number pullref.Number, now Note) string {
	fields := now.fields()
	comments := map[string]string{
		"text":            "Markdown. NONE hides the note.",
		"kinds":           "Labels without their prefix.",
		"action_required": "true puts the note among the urgent ones.",
		"do_not_publish":  "true hides the note.",
	}
	for i := 0; i < len(fields.Content); i += 2 {
		fields.Content[i].HeadComment = comments[fields.Content[i].Value]
	}
	return fmt.Sprintf("pr: %d\n", number) + encode(map[string]*yaml.Node{"releasenote": fields})
}

// changes is the map that holds only what edited has changed from the draft of before. It is empty if that is nothing.
func changes(edited Map, before Note) string {
	sameText := func(a, b string) bool { return strings.TrimSpace(a) == strings.TrimSpace(b) }
	sameFlag := func(a, b bool) bool { return a == b }
	n := edited.Note
	dropIfSame(&n.Text, before.Text, sameText)
	dropIfSame(&n.Author, before.Author, sameText)
	dropIfSame(&n.Kinds, before.Kinds, slices.Equal)
	dropIfSame(&n.SIGs, before.SIGs, slices.Equal)
	dropIfSame(&n.Areas, before.Areas, slices.Equal)
	dropIfSame(&n.DoNotPublish, before.DoNotPublish, sameFlag)
	// The old text may have been what made the note urgent.
	if n.Text == nil || !*before.ActionRequired {
		dropIfSame(&n.ActionRequired, before.ActionRequired, sameFlag)
	}
	fields := n.fields()
	if len(fields.Content)+len(edited.Data) == 0 {
		return ""
	}
	text := fmt.Sprintf("pr: %d\n", edited.PR) + encode(map[string]*yaml.Node{"releasenote": fields})
	if len(edited.Data) > 0 {
		text += encode(map[string]*yaml.Node{"datafields": &edited.RawData})
	}
	return text
}

func dropIfSame[T any](field **T, before *T, same func(T, T) bool) {
	if *field != nil && before != nil && same(**field, *before) {
		*field = nil
	}
}

// fields writes those that are given.
func (n Note) fields() *yaml.Node {
	fields := &yaml.Node{Kind: yaml.MappingNode}
	addField(fields, "text", n.Text, yaml.LiteralStyle)
	addField(fields, "author", n.Author, 0)
	addField(fields, "kinds", n.Kinds, yaml.FlowStyle)
	addField(fields, "sigs", n.SIGs, yaml.FlowStyle)
	addField(fields, "areas", n.Areas, yaml.FlowStyle)
	addField(fields, "feature", n.Feature, 0)
	addField(fields, "action_required", n.ActionRequired, 0)
	addField(fields, "do_not_publish", n.DoNotPublish, 0)
	addField(fields, "documentation", n.Documentation, 0)
	addField(fields, "reverts", n.Reverts, yaml.FlowStyle)
	addField(fields, "backport_of", n.BackportOf, yaml.FlowStyle)
	addField(fields, "ignore_warnings", n.IgnoreWarnings, yaml.FlowStyle)
	return fields
}

func addField[T any](mapping *yaml.Node, key string, value *T, style yaml.Style) {
	if value == nil {
		return
	}
	var node yaml.Node
	_ = node.Encode(value) // strings, booleans and lists of them always encode
	node.Style = cmp.Or(style, node.Style)
	mapping.Content = append(mapping.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: key}, &node)
}

func encode[T any](value T) string {
	var out strings.Builder
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	_ = encoder.Encode(value) // only decoded YAML and plain values come here
	return out.String()
}

var documentBreak = regexp.MustCompile(`^(?:---|\.\.\.)(?:\s|$)`)

// withBody records the description in the map that starts at the given line, and leaves the rest of the text as it is.
func withBody(text string, line int, body string) string {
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
