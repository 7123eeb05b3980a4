package yamlfile

import (
	"fmt"
	"math"

	"go.yaml.in/yaml/v3"
)

// maxDepth also ends an alias that holds itself.
const maxDepth = 100

// FreeForm decodes a mapping that has no Go type into values fit for JSON, which has only text keys and finite numbers.
// The library's own decoding would compare each key with every other.
func (d *Decoder) FreeForm(mapping *yaml.Node) map[string]any {
	values, _ := d.freeValue(mapping, 0).(map[string]any)
	return values
}

func (d *Decoder) freeValue(node *yaml.Node, depth int) any {
	node = d.visit(node)
	switch {
	case node == nil:
		return nil
	case depth > maxDepth:
		d.Errorf(node, "values are nested more than %d deep, or an alias contains itself", maxDepth)
		d.budget = -1 // every other way into it would say the same
		return nil
	case node.Kind == yaml.MappingNode:
		return d.freeMapping(node, depth)
	case node.Kind == yaml.SequenceNode:
		items := make([]any, len(node.Content))
		for i, item := range node.Content {
			items[i] = d.freeValue(item, depth+1)
		}
		return items
	}
	return d.freeScalar(node)
}

func (d *Decoder) freeScalar(node *yaml.Node) any {
	var value any
	if err := node.Decode(&value); err != nil {
		d.Errorf(node, "%s is not a valid %s", shape(node), node.ShortTag())
	}
	if number, ok := value.(float64); ok && (math.IsInf(number, 0) || math.IsNaN(number)) {
		return fmt.Sprint(number)
	}
	return value
}

func (d *Decoder) freeMapping(node *yaml.Node, depth int) map[string]any {
	values := make(map[string]any, len(node.Content)/2)
	lines := make(map[string]int, len(node.Content)/2)
	var merged []*yaml.Node
	for i := 0; i+1 < len(node.Content); i += 2 {
		key, value := d.visit(node.Content[i]), node.Content[i+1]
		switch {
		case key == nil:
			return values
		case key.Kind != yaml.ScalarNode:
			d.Errorf(key, "a key must be a single value, not %s", shape(key))
		case isMerge(key):
			merged = append(merged, mergedIn(value)...)
		case lines[key.Value] > 0:
			d.Errorf(key, "%s is given twice; it is also on line %d", key.Value, lines[key.Value])
		default:
			lines[key.Value] = key.Line
			values[fmt.Sprint(d.freeScalar(key))] = d.freeValue(value, depth+1)
		}
	}
	for _, other := range merged {
		d.mergeInto(values, other, depth)
	}
	return values
}

// mergeInto adds the keys that values lacks.
func (d *Decoder) mergeInto(values map[string]any, other *yaml.Node, depth int) {
	more, isMapping := d.freeValue(other, depth+1).(map[string]any)
	if !isMapping && d.budget >= 0 {
		d.Errorf(other, "<< must be given keys and values")
	}
	for key, value := range more {
		if _, given := values[key]; !given {
			values[key] = value
		}
	}
}
