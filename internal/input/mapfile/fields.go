package mapfile

import (
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// withField sets the key at the end of a path in the pull request's map, which must be there. A nil value removes it.
// It changes only that key's lines, if the map's style allows. It returns the text as it is if nothing can be done.
func withField(text string, pull subject, value *yaml.Node, path ...string) string {
	root := rootOf(text, pull)
	if root == nil {
		return text
	}
	encoded := encodedWithField(text, root.Line, value, path)
	edited := editedWithField(text, root, value, path)
	if encoded == text && edited != "" && isValid(edited) { // it needs another document's anchors
		return edited
	}
	if edited != "" && saySame(edited, encoded, pull) {
		return edited
	}
	return encoded
}

func withBody(text string, pull subject, body string) string {
	if _, value := entry(rootOf(text, pull), "pr_body"); value != nil && value.Value == body {
		return text
	}
	return withField(text, pull, scalar(body), "pr_body")
}

func isValid(text string) bool {
	_, problems := Parse("", text)
	return problems.Err() == nil
}

func saySame(a, b string, pull subject) bool {
	mapsOfA, problems := Parse("", a)
	mapsOfB, _ := Parse("", b)
	x, y := lastOf(pull, mapsOfA), lastOf(pull, mapsOfB)
	return problems.Err() == nil && x != nil && y != nil && x.Body == y.Body && reflect.DeepEqual(x.Note, y.Note)
}

// editedWithField is empty if the mapping takes no line of its own.
func editedWithField(text string, parent, value *yaml.Node, path []string) string {
	if !isBlock(parent) {
		return ""
	}
	column := parent.Content[0].Column
	key, old := entry(parent, path[0])
	switch {
	case key == nil && value == nil:
		return text
	case key == nil:
		return endOf(text, parent).replace(text, field(path[0], nested(value, path[1:]), column))
	case len(path) > 1 && (value != nil || !hasOnly(old, path[1])):
		return editedWithField(text, old, value, path[1:])
	}
	at := linesOf(text, key)
	lines := ""
	for _, comment := range slices.Concat(commentsOf(key), commentsOf(old)) {
		if strings.Contains(at.text(text), comment) {
			lines += strings.Repeat(" ", column-1) + comment + "\n"
		}
	}
	if value != nil {
		lines += field(path[0], value, column)
	}
	return at.replace(text, lines)
}

func hasOnly(parent *yaml.Node, name string) bool {
	key, _ := entry(parent, name)
	return key != nil && len(parent.Content) == 2
}

func nested(value *yaml.Node, path []string) *yaml.Node {
	for _, name := range slices.Backward(path) {
		value = mapping(scalar(name), value)
	}
	return value
}

func commentsOf(node *yaml.Node) []string {
	var comments []string
	for line := range strings.SplitSeq(node.HeadComment+"\n"+node.LineComment+"\n"+node.FootComment, "\n") {
		if line != "" {
			comments = append(comments, line)
		}
	}
	for _, child := range node.Content {
		comments = append(comments, commentsOf(child)...)
	}
	return comments
}

// encodedWithField suits any style, such as JSON, but lays the map out anew.
func encodedWithField(text string, line int, value *yaml.Node, path []string) string {
	at := documentAt(text, line)
	var document yaml.Node // unlike the root, it has the comments around the map
	if err := yaml.Unmarshal([]byte(at.text(text)), &document); err != nil {
		return text
	}
	if value != nil && value.Tag == "!!str" {
		quoted := *value
		quoted.Style = yaml.DoubleQuotedStyle
		value = &quoted
	}
	setNode(document.Content[0], value, path)
	if documentBreak.MatchString(text[at.start:]) {
		return at.replace(text, "---\n"+encode(&document))
	}
	return at.replace(text, encode(&document))
}

func setNode(parent, value *yaml.Node, path []string) {
	key, old := entry(parent, path[0])
	at := slices.Index(parent.Content, key)
	switch {
	case key == nil && value == nil:
	case key == nil:
		parent.Content = append(parent.Content, scalar(path[0]), nested(value, path[1:]))
	case len(path) > 1 && old.Kind == yaml.MappingNode && (value != nil || !hasOnly(old, path[1])):
		setNode(old, value, path[1:])
	case len(path) > 1 && old.Kind == yaml.AliasNode:
		own := *old.Alias
		own.Anchor = ""
		own.Content = slices.Clone(own.Content)
		parent.Content[at+1] = &own
		setNode(parent, value, path)
	case value == nil:
		parent.Content = slices.Delete(parent.Content, at, at+2)
	default:
		parent.Content[at+1] = nested(value, path[1:])
	}
}
