package mapfile

import (
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/relnotes/relnotes/internal/failure/suggest"
	"github.com/relnotes/relnotes/internal/files/textfile"
	"github.com/relnotes/relnotes/internal/files/yamlfile"
)

// Maps are changed a few lines at a time, since encoding one again would lose its layout and move its comments.

// A span is a range of bytes.
type span struct{ start, end int }

// text gives the span as whole lines that end in LF.
func (s span) text(file string) string {
	return withFinalNewline(textfile.NormalizeLines(file[s.start:s.end]))
}

func (s span) replace(file, with string) string { return file[:s.start] + with + file[s.end:] }

func withFinalNewline(text string) string {
	if text == "" || strings.HasSuffix(text, "\n") {
		return text
	}
	return text + "\n"
}

// The parser counts all of these when it numbers lines.
var lineBreak = regexp.MustCompile(`\r\n|[\r\n\x{85}\x{2028}\x{2029}]`)

// splitLines puts line N at index N-1.
func splitLines(file string) []span {
	var lines []span
	start := 0
	for _, at := range lineBreak.FindAllStringIndex(file, -1) {
		lines = append(lines, span{start, at[1]})
		start = at[1]
	}
	return append(lines, span{start, len(file)})
}

var (
	documentBreak = regexp.MustCompile(`^(?:---|\.\.\.)(?:\s|$)`)
	listItem      = regexp.MustCompile(`^-(?:\s|$)`)
)

// locate finds the document with the pull request's last map. Without one, it is the end of the file or, if the map
// may be hidden by a fault, all of it. So it is too if the map needs another document's anchors.
func locate(file string, pull subject) span {
	whole := span{0, len(file)}
	maps, problems := Parse("", file)
	own := lastOf(pull, maps)
	switch {
	case own == nil && problems.Err() == nil:
		return span{len(file), len(file)}
	case own == nil:
		return whole
	}
	found := documentAt(file, own.Line)
	if alone, _ := Parse("", found.text(file)); len(alone) == 0 {
		return whole
	}
	return found
}

// documentAt gives the lines between the markers around a line.
func documentAt(file string, line int) span {
	found := span{0, len(file)}
	for i, at := range splitLines(file) {
		switch {
		case !documentBreak.MatchString(file[at.start:at.end]):
		case i+1 < line:
			found.start = at.end
		case i+1 == line: // as in "--- {pr: 1}"
			found.start = at.start
		default:
			found.end = at.start
			return found
		}
	}
	return found
}

// rootOf gives the pull request's last map as YAML. It is nil if there is none.
func rootOf(text string, pull subject) *yaml.Node {
	maps, _ := Parse("", text)
	own := lastOf(pull, maps)
	if own == nil {
		return nil
	}
	roots := new(yamlfile.Decoder).Documents(text)
	return roots[slices.IndexFunc(roots, func(root *yaml.Node) bool { return root.Line == own.Line })]
}

// isBlock is true of a mapping that has a line for each key.
func isBlock(node *yaml.Node) bool {
	return node != nil && node.Kind == yaml.MappingNode && node.Style&yaml.FlowStyle == 0
}

// entry returns nils if the mapping lacks the key.
func entry(mapping *yaml.Node, name string) (key, value *yaml.Node) {
	for i := 0; mapping != nil && i+1 < len(mapping.Content); i += 2 {
		if suggest.Fold(mapping.Content[i].Value) == suggest.Fold(name) {
			return mapping.Content[i], mapping.Content[i+1]
		}
	}
	return nil, nil
}

// linesOf gives the lines of a block mapping's key and its value, without the comments and blank lines that follow.
func linesOf(text string, key *yaml.Node) span {
	lines := splitLines(text)[key.Line-1:]
	found := lines[0]
	for _, at := range lines[1:] {
		content := strings.TrimLeft(text[at.start:at.end], " ")
		column := at.end - at.start - len(content) + 1
		switch {
		case strings.TrimSpace(content) == "":
		case column > key.Column, column == key.Column && listItem.MatchString(content):
			found.end = at.end
		case !strings.HasPrefix(content, "#"):
			return found
		}
	}
	return found
}

// endOf is where a block mapping takes one more key.
func endOf(text string, mapping *yaml.Node) span {
	end := linesOf(text, mapping.Content[len(mapping.Content)-2]).end
	return span{end, end}
}

// field writes a key and its value as lines that start in the given column.
func field(name string, value *yaml.Node, column int) string {
	var out strings.Builder
	for line := range strings.Lines(encode(mapping(scalar(name), value))) {
		if line != "\n" {
			out.WriteString(strings.Repeat(" ", column-1))
		}
		out.WriteString(line)
	}
	return out.String()
}

func mapping(keysAndValues ...*yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: yaml.MappingNode, Content: keysAndValues}
}

func scalar(text string) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
	// In a block, these would not read back the same.
	hasBlankEdge := strings.TrimLeft(text, " \t\n") != text || strings.HasSuffix(text, "\n\n")
	if hasBlankEdge || strings.ContainsAny(text, "\u0085\u2028\u2029") {
		node.Style = yaml.DoubleQuotedStyle
	}
	return node
}

func encode(node *yaml.Node) string {
	var out strings.Builder
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	_ = encoder.Encode(node) // only parsed YAML and plain values come here
	return out.String()
}
