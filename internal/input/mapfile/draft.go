package mapfile

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Current is how a pull request's notes stand, with all maps applied. Each item has all its details.
type Current struct {
	Notes []Item
	// Reworded has the details that a note would have if a map gave only its text.
	Reworded Item
	// IsHidden and SaysNone are two reasons to have no Notes: a map, and the pull request's own word or label.
	IsHidden, SaysNone bool
	IsStale            bool
}

// A Draft is a map for a person to edit as text. The fields that the map leaves out are offered in it as they
// stand, and taken out again unless they are changed.
type Draft struct {
	Text string

	document Document
	current  Current
	// start is the map without the offers.
	start  string
	offers []offer
	// noteLine opens releasenote, if the map lacked that.
	noteLine string
}

// An offer is a field under releasenote.
type offer struct {
	key   string
	value *yaml.Node
	// lines are the field as it was written into the draft, and guide is the comment above it.
	lines, guide string
}

const (
	noteKey   = "releasenote"
	staleLine = "# The note has changed since this map was written. If the map is still right, delete this line.\n"
)

// NewDraft starts from the document, or from a map that changes nothing.
func NewDraft(document Document, current Current) *Draft {
	d := &Draft{document: document, current: current, start: document.Edit().text}
	d.Text = d.withOffers()
	if current.IsStale {
		d.Text = staleLine + d.Text
	}
	return d
}

// withOffers leaves a map as it is if it is broken, or its style takes no more lines.
func (d *Draft) withOffers() string {
	root := rootOf(d.start, d.document.subject())
	if !isBlock(root) {
		return d.start
	}
	key, note := entry(root, noteKey)
	var at span
	column := root.Content[0].Column + 2
	switch {
	case key == nil:
		at = endOf(d.start, root)
		d.noteLine = strings.Repeat(" ", root.Content[0].Column-1) + noteKey + ":\n"
	case isBlock(note):
		at = endOf(d.start, note)
		column = note.Content[0].Column
	default:
		return d.start
	}
	offers := slices.DeleteFunc(d.allOffers(), func(o offer) bool { return gives(note, o.key) })
	added := d.noteLine
	for i, o := range offers {
		offers[i].lines = field(o.key, o.value, column)
		if o.guide != "" {
			offers[i].guide = strings.Repeat(" ", column-1) + "# " + o.guide + "\n"
		}
		added += offers[i].guide + offers[i].lines
	}
	text := at.replace(d.start, added)
	if d.document.Check(text) != nil {
		return d.start
	}
	d.offers = offers
	return text
}

// gives is true if the mapping has the key, or another that stands for it.
func gives(note *yaml.Node, name string) bool {
	names := []string{name, "<<"}
	if isWording(name) {
		names = []string{"text", "notes", "<<"}
	}
	return slices.ContainsFunc(names, func(name string) bool {
		key, _ := entry(note, name)
		return key != nil
	})
}

func isWording(key string) bool { return key == "text" || key == "notes" }

// allOffers has the wording, and then the details that all the notes share.
func (d *Draft) allOffers() []offer {
	notes := d.current.Notes
	if len(notes) == 0 {
		notes = []Item{d.current.Reworded}
		notes[0].Text = "NONE"
	}
	shared := slices.DeleteFunc(details(notes[0]), func(o offer) bool {
		lacksIt := func(note Item) bool { return !hasDetail(note, o) }
		return slices.ContainsFunc(notes, lacksIt) || (o.key == "kinds" && len(notes) > 1)
	})
	wording := offer{key: "text", value: block(notes[0].Text), guide: "Markdown. NONE hides the note."}
	if len(notes) > 1 {
		const guide = "An entry for each. The text is markdown; NONE hides that note."
		wording = offer{key: "notes", value: itemList(notes, shared), guide: guide}
	}
	if d.current.IsHidden && d.document.Text != "" {
		return shared // NONE would pass for the text that its map hides
	}
	hide := offer{key: "do_not_publish", value: flag(false), guide: "true hides the note."}
	return slices.Concat([]offer{wording}, shared, []offer{hide})
}

// details lists those that the note has.
func details(note Item) []offer {
	var all []offer
	if note.Author != nil {
		all = append(all, offer{key: "author", value: scalar(*note.Author)})
	}
	if note.Kinds != nil {
		all = append(all, offer{key: "kinds", value: list(*note.Kinds), guide: "Labels without their prefix."})
	}
	if note.SIGs != nil {
		all = append(all, offer{key: "sigs", value: list(*note.SIGs)})
	}
	if note.Areas != nil {
		all = append(all, offer{key: "areas", value: list(*note.Areas)})
	}
	if note.ActionRequired != nil {
		const guide = "true puts the note among the urgent ones."
		all = append(all, offer{key: "action_required", value: flag(*note.ActionRequired), guide: guide})
	}
	return all
}

func hasDetail(note Item, o offer) bool {
	isSame := func(own offer) bool { return own.key == o.key && reflect.DeepEqual(own.value, o.value) }
	return slices.ContainsFunc(details(note), isSame)
}

func itemList(notes []Item, shared []offer) *yaml.Node {
	items := &yaml.Node{Kind: yaml.SequenceNode}
	for _, note := range notes {
		item := mapping(scalar("text"), block(note.Text))
		for _, o := range details(note) {
			if !slices.ContainsFunc(shared, func(other offer) bool { return other.key == o.key }) {
				item.Content = append(item.Content, scalar(o.key), o.value)
			}
		}
		items.Content = append(items.Content, item)
	}
	return items
}

func block(text string) *yaml.Node {
	node := scalar(text)
	node.Style = cmp.Or(node.Style, yaml.LiteralStyle)
	return node
}

func list(names Names) *yaml.Node {
	node := &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
	for _, name := range names {
		node.Content = append(node.Content, scalar(name))
	}
	return node
}

func flag(value bool) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Value: fmt.Sprint(value)} }

// Check also passes a text that is unchanged or holds no map, since neither is saved.
func (d *Draft) Check(edited string) error {
	if d.isAbandoned(edited) {
		return nil
	}
	return d.document.Check(edited)
}

func (d *Draft) isAbandoned(edited string) bool {
	maps, problems := Parse("", edited)
	return withFinalNewline(edited) == d.Text || (len(maps) == 0 && problems.Err() == nil)
}

// Result gives the map to save, from a text that has passed Check.
func (d *Draft) Result(edited string) (text string, isChanged bool) {
	if d.isAbandoned(edited) {
		return "", false
	}
	isConfirmed := d.current.IsStale && !strings.Contains(edited, staleLine)
	text = withFinalNewline(strings.Replace(edited, staleLine, "", 1))
	isReworded := d.isReworded(text)
	for _, o := range d.offers {
		if o.guide != "" {
			text = strings.Replace(text, o.guide, "", 1)
		}
		if !isReworded || !d.mustStay(o) {
			text = d.withoutLines(text, o.lines, noteKey, o.key)
		}
	}
	text = d.withoutLines(text, d.noteLine, noteKey)
	return text, isConfirmed || text != d.start
}

func (d *Draft) isReworded(edited string) bool {
	wording := func(text string) []Item { return d.document.mapIn(text).Note.Wording() }
	now := wording(edited)
	return len(now) > 0 && !reflect.DeepEqual(now, wording(d.Text))
}

// mustStay is true of a field that would not be as it was shown once the note has new words.
func (d *Draft) mustStay(o offer) bool {
	switch {
	case isWording(o.key):
		return false
	case o.key == "do_not_publish":
		return d.current.SaysNone // it says that overruling NONE is meant
	case o.key == "action_required" && o.value.Value == "true":
		return true // the old words may have been what made it urgent
	}
	return !hasDetail(d.current.Reworded, o)
}

// withoutLines removes the key at the end of the path, if it is written in just these lines.
func (d *Draft) withoutLines(text, lines string, path ...string) string {
	var key *yaml.Node
	value := rootOf(text, d.document.subject())
	for _, name := range path {
		if !isBlock(value) {
			return text
		}
		key, value = entry(value, name)
	}
	if key == nil {
		return text
	}
	at := linesOf(text, key)
	if at.text(text) != lines {
		return text
	}
	return at.replace(text, "")
}
