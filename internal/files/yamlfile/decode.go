package yamlfile

import (
	"encoding"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/relnotes/relnotes/internal/failure/suggest"
)

// Keys finds the nodes of a mapping, to report a problem at.
type Keys struct {
	Mapping *yaml.Node
	values  map[string]*yaml.Node
}

// At returns the key's value, or the whole mapping if it lacks the key.
func (k Keys) At(key string) *yaml.Node {
	if value := k.values[key]; value != nil {
		return value
	}
	return k.Mapping
}

// Has reports whether the key was given a value, even a wrong one.
func (k Keys) Has(key string) bool { return k.values[key] != nil && !isNull(k.values[key]) }

// Decode fills the struct that target points to, by its json tags.
// Keys match in any letter case and with "-" or "_". One value may stand for a list, and a null leaves a field unset.
func Decode[T any](d *Decoder, node *yaml.Node, target *T) {
	d.decode(node, reflect.ValueOf(target).Elem(), "the document")
}

// DecodeAgain lays a node that has been decoded without a fault over another target.
func DecodeAgain[T any](node *yaml.Node, target *T) {
	Decode(&Decoder{budget: math.MaxInt}, node, target)
}

func (d *Decoder) decode(node *yaml.Node, into reflect.Value, name string) {
	node = d.visit(node)
	if node == nil || isNull(node) {
		return
	}
	if into.Kind() == reflect.Pointer {
		into.Set(reflect.New(into.Type().Elem()))
		into = into.Elem()
	}
	_, isText := reflect.TypeAssert[encoding.TextUnmarshaler](into.Addr())
	switch kind := into.Kind(); {
	case into.Type() == reflect.TypeFor[yaml.Node]():
		into.Set(reflect.ValueOf(*node))
	case kind == reflect.Struct && !isText:
		d.decodeStruct(node, into, name)
	case kind == reflect.Slice:
		items := []*yaml.Node{node}
		if node.Kind == yaml.SequenceNode {
			items = slices.DeleteFunc(slices.Clone(node.Content), isNull)
		}
		into.Set(reflect.MakeSlice(into.Type(), len(items), len(items)))
		for i, item := range items {
			d.decode(item, into.Index(i), "an item of "+name)
		}
	case node.Kind != yaml.ScalarNode:
		d.Errorf(node, "%s must be a single value, not %s; if it is text, put quotes around it", name, shape(node))
	default:
		d.decodeScalar(node, into, name)
	}
}

// visit follows an alias, and charges for the node and its children. It returns nil once the budget is spent:
// aliases can make a small file stand for an enormous one.
func (d *Decoder) visit(node *yaml.Node) *yaml.Node {
	if d.budget < 0 {
		return nil
	}
	target := node
	if node.Kind == yaml.AliasNode {
		target = node.Alias
	}
	const bytesPerUnit = 16
	d.budget -= 1 + len(target.Value)/bytesPerUnit
	for _, child := range target.Content {
		d.budget -= 1 + len(child.Value)/bytesPerUnit
	}
	if d.budget < 0 {
		d.Errorf(node, "aliases expand to too many values, or never end")
		return nil
	}
	return target
}

func shape(node *yaml.Node) string {
	switch node.Kind {
	case yaml.SequenceNode:
		return "a list"
	case yaml.MappingNode:
		return "keys and values"
	}
	return strconv.Quote(node.Value[:min(len(node.Value), 60)])
}

var lostReference = regexp.MustCompile(`^#\d`)

func (d *Decoder) decodeScalar(node *yaml.Node, into reflect.Value, name string) {
	text := strings.TrimSpace(node.Value)
	if custom, ok := reflect.TypeAssert[encoding.TextUnmarshaler](into.Addr()); ok {
		if err := custom.UnmarshalText([]byte(text)); err != nil {
			d.Errorf(node, "%s must be %v, not %s", name, err, shape(node))
		}
		return
	}
	switch into.Kind() {
	case reflect.Bool:
		switch strings.ToLower(text) {
		case "true", "yes", "on":
			into.SetBool(true)
		case "false", "no", "off":
			into.SetBool(false)
		default:
			d.Errorf(node, "%s must be true or false, not %s", name, shape(node))
		}
	case reflect.Int:
		n, err := strconv.ParseInt(text, 10, 32)
		into.SetInt(n)
		if err != nil {
			d.Errorf(node, "%s must be a whole number, not %s", name, shape(node))
		}
	case reflect.Float64:
		n, err := strconv.ParseFloat(text, 64)
		into.SetFloat(n)
		if err != nil {
			d.Errorf(node, "%s must be a number such as 6.4, not %s", name, shape(node))
		}
	default:
		into.SetString(node.Value)
		if node.Style == 0 && lostReference.MatchString(node.LineComment) {
			d.Warnf(node, "YAML takes %q for a comment; put quotes around the whole of %s", node.LineComment, name)
		}
	}
}

func (d *Decoder) decodeStruct(node *yaml.Node, into reflect.Value, name string) {
	if node.Kind != yaml.MappingNode {
		d.Errorf(node, "%s must be keys and values, not %s", name, shape(node))
		return
	}
	var names []string
	fields := reflect.VisibleFields(into.Type())
	for _, field := range fields {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		names = append(names, strings.TrimPrefix(key, "-"))
	}
	keys := Keys{Mapping: node, values: map[string]*yaml.Node{}}
	d.readKeys(node, names, keys, 0)
	for i, key := range names {
		if value := keys.values[key]; value != nil {
			d.decode(value, into.FieldByIndex(fields[i].Index), key)
		}
	}
	if d.Check != nil {
		d.Check(d, into.Addr().Interface(), keys)
	}
}

// readKeys also takes the keys of mappings that are merged in with "<<", which the node's own override.
func (d *Decoder) readKeys(node *yaml.Node, names []string, keys Keys, mergeDepth int) {
	var merged []*yaml.Node
	for i := 0; i+1 < len(node.Content); i += 2 {
		key, value := node.Content[i], node.Content[i+1]
		folded := suggest.Fold(key.Value)
		at := slices.IndexFunc(names, func(name string) bool { return name != "" && suggest.Fold(name) == folded })
		switch {
		case isMerge(key):
			merged = append(merged, mergedIn(value)...)
		case at < 0:
			d.Errorf(key, "unknown key %q%s", key.Value, suggest.DidYouMean(key.Value, names))
			d.Problems[len(d.Problems)-1].IsWarning = d.UnknownKeysWarn
		case keys.values[names[at]] == nil:
			keys.values[names[at]] = value
		case mergeDepth == 0:
			d.Errorf(key, "%s is given twice; it is also on line %d", key.Value, keys.values[names[at]].Line)
		}
	}
	for _, other := range merged {
		other = d.visit(other)
		if other != nil && mergeDepth < 8 {
			d.readKeys(other, names, keys, mergeDepth+1)
		}
	}
}

func isMerge(key *yaml.Node) bool { return key.ShortTag() == "!!merge" }

// mergedIn lists the mappings that the value of "<<" names.
func mergedIn(value *yaml.Node) []*yaml.Node {
	if value.Kind == yaml.SequenceNode {
		return value.Content
	}
	return []*yaml.Node{value}
}
