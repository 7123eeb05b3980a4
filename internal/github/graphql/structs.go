package graphql

import (
	"fmt"
	"reflect"
	"strings"
	"sync"
	"time"

	"github.com/shurcooL/graphql/ident"
)

// A Go type describes both what to select and where the response goes. A struct field selects the GraphQL field of
// the same name, or what its `graphql` tag says, such as "labels(first:100)" or "... on Commit".
// The usual library for this takes 20 seconds of CPU to decode 80,000 pull requests.

// A member is a struct's field, as GraphQL sees it.
type member struct {
	selection string
	// key is its name in the response. It is empty for a fragment, whose fields arrive among its parent's.
	key string
}

var membersByType sync.Map

func membersOf(t reflect.Type) []member {
	cached, _ := membersByType.Load(t)
	if members, isCached := cached.([]member); isCached {
		return members
	}
	var members []member
	for field := range t.Fields() {
		selection, isTagged := field.Tag.Lookup("graphql")
		switch {
		case strings.HasPrefix(selection, "..."):
			members = append(members, member{selection: selection})
		case isTagged:
			name, _, _ := strings.Cut(selection, "(")
			members = append(members, member{selection, name})
		default:
			name := ident.ParseMixedCaps(field.Name).ToLowerCamelCase()
			members = append(members, member{name, name})
		}
	}
	membersByType.Store(t, members)
	return members
}

var timeType = reflect.TypeFor[time.Time]()

// subselection is the part in braces that follows a field of this type. A scalar has none.
func subselection(t reflect.Type) string {
	if t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		return subselection(t.Elem())
	}
	if t.Kind() != reflect.Struct || t == timeType {
		return ""
	}
	var selections []string
	for i, m := range membersOf(t) {
		selections = append(selections, m.selection+subselection(t.Field(i).Type))
	}
	return "{" + strings.Join(selections, ",") + "}"
}

// fill sets the target to a value that encoding/json has decoded. Null makes it zero.
func fill(target reflect.Value, value any) error {
	if value == nil {
		target.SetZero()
		return nil
	}
	if target.Kind() == reflect.Pointer {
		target.Set(reflect.New(target.Type().Elem()))
		return fill(target.Elem(), value)
	}
	switch value := value.(type) {
	case map[string]any:
		if target.Kind() == reflect.Struct && target.Type() != timeType {
			return fillStruct(target, value)
		}
	case []any:
		if target.Kind() == reflect.Slice {
			return fillSlice(target, value)
		}
	case string:
		if target.Type() == timeType {
			at, err := time.Parse(time.RFC3339, value)
			target.Set(reflect.ValueOf(at))
			return err
		}
		if target.Kind() == reflect.String {
			target.SetString(value)
			return nil
		}
	case float64:
		if target.CanInt() {
			target.SetInt(int64(value))
			return nil
		}
	case bool:
		if target.Kind() == reflect.Bool {
			target.SetBool(value)
			return nil
		}
	}
	return fmt.Errorf("%T in place of %s", value, target.Kind())
}

func fillStruct(target reflect.Value, object map[string]any) error {
	for i, m := range membersOf(target.Type()) {
		value := object[m.key]
		if isFragment := m.key == ""; isFragment {
			value = object
		}
		if err := fill(target.Field(i), value); err != nil {
			return err
		}
	}
	return nil
}

func fillSlice(target reflect.Value, items []any) error {
	target.Set(reflect.MakeSlice(target.Type(), len(items), len(items)))
	for i, item := range items {
		if err := fill(target.Index(i), item); err != nil {
			return err
		}
	}
	return nil
}
