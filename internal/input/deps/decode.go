package deps

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"go.yaml.in/yaml/v3"
)

const depthLimit = 100

var errTooDeep = fmt.Errorf("it is nested deeper than %d levels", depthLimit)

func decodeTOML(text string, into any) error {
	if isTooDeep(text) {
		return errTooDeep
	}
	_, err := toml.Decode(text, into)
	return err
}

func decodeJSON(text string, into any) error {
	if isTooDeep(text) {
		return errTooDeep
	}
	err := json.Unmarshal([]byte(text), into)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d: %w", 1+strings.Count(text[:syntax.Offset], "\n"), err)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("line %d: unexpected %s", 1+strings.Count(text[:min(int(mismatch.Offset), len(text))], "\n"), mismatch.Value)
	}
	return err
}

func decodeYAML(text string, into any) error {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		return err
	}
	if isDeeper(&document, depthLimit+1) {
		return errTooDeep
	}
	return document.Decode(into)
}

func isDeeper(node *yaml.Node, levels int) bool {
	return levels < 0 || slices.ContainsFunc(node.Content, func(child *yaml.Node) bool { return isDeeper(child, levels-1) })
}

var stringOrComment = regexp.MustCompile(`"""(?:[^\\]|\\(?s:.))*?"{3,5}|'''(?s:.)*?'{3,5}|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|#.*`)

// isTooDeep measures TOML or JSON before it is parsed, since the time for TOML grows with the square of the depth.
// Each bracket is a level, and so is each dot of a key.
func isTooDeep(text string) bool {
	depth := 0
	open := []int{0} // the depth inside each open bracket
	for _, char := range stringOrComment.ReplaceAllString(text, "") {
		switch char {
		case '.':
			depth++
		case '{', '[':
			depth++
			open = append(open, depth)
		case '}', ']':
			open = open[:max(1, len(open)-1)]
			depth = open[len(open)-1]
		case ',', '\n':
			depth = open[len(open)-1]
		}
		if depth > depthLimit {
			return true
		}
	}
	return false
}
