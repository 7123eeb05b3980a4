package mapfile

import (
	"cmp"
	"fmt"
	"slices"

	"go.yaml.in/yaml/v3"
)

// An Edit changes a map one field at a time, and leaves the rest of its text alone.
type Edit struct {
	Document Document
	text     string
}

// Edit starts from the document, or from a map that changes nothing.
func (d Document) Edit() *Edit {
	return &Edit{Document: d, text: cmp.Or(d.Text, fmt.Sprintf("pr: %d\n", d.PR))}
}

// Map is the map as it stands now.
func (e *Edit) Map() Map { return e.Document.mapIn(e.text) }

// mapIn is the pull request's map in a text, or else one that changes nothing.
func (d Document) mapIn(text string) Map {
	maps, _ := Parse(d.File, text)
	return *cmp.Or(lastOf(d.subject(), maps), &Map{PR: d.PR})
}

// Text is empty if the map has come to say nothing, and nobody has commented on it.
func (e *Edit) Text() string {
	root := rootOf(e.text, e.Document.subject())
	var document yaml.Node
	if root == nil || yaml.Unmarshal([]byte(e.text), &document) != nil || len(commentsOf(&document)) > 0 {
		return e.text
	}
	for i := 0; i < len(root.Content); i += 2 {
		if !slices.Contains([]string{"pr", "repo", "pr_body"}, root.Content[i].Value) {
			return e.text
		}
	}
	return ""
}

func (e *Edit) set(key string, value *yaml.Node) {
	e.text = withField(e.text, e.Document.subject(), value, noteKey, key)
}

// Remove takes keys from under releasenote.
func (e *Edit) Remove(keys ...string) {
	for _, key := range keys {
		_, note := entry(rootOf(e.text, e.Document.subject()), noteKey)
		if found, _ := entry(note, key); found != nil || (note != nil && note.Kind == yaml.AliasNode) {
			e.set(key, nil)
		}
	}
}

// SetHidden sets do_not_publish.
func (e *Edit) SetHidden(isHidden bool) { e.set("do_not_publish", flag(isHidden)) }

// SetDetails sets those that the item has, for all the notes. Its text is not used.
func (e *Edit) SetDetails(item Item) {
	for _, detail := range details(item) {
		e.set(detail.key, detail.value)
	}
}

// SetWording writes a single text as such, which Kubernetes' tool can read, and anything more as a list.
func (e *Edit) SetWording(items []Item) {
	if len(items) == 1 && len(details(items[0])) == 0 {
		e.Remove("notes")
		e.set("text", block(items[0].Text))
		return
	}
	e.Remove("text")
	e.set("notes", itemList(items, nil))
}
