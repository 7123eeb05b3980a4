package typecheck

import "reflect"

// Reads are the fields, keys and templates that a template names.
type Reads map[read]bool

type read struct {
	// owner is nil where its type is not known.
	owner reflect.Type
	name  string
	// whole is set, in place of a name, for a map or struct that is printed, gone through or handed to a function.
	whole bool
	// isCall is set where the name is that of a template.
	isCall bool
}

// Has reports whether the template may read that field of a struct, or that key of a map.
func (r Reads) Has(owner reflect.Type, name string) bool {
	isWholeMap := owner.Kind() == reflect.Map && r[read{owner: owner, whole: true}]
	return r[read{owner: owner, name: name}] || r[read{name: name}] || isWholeMap
}

// LosesTrackOf reports whether that field of a struct may be used where the check cannot follow it.
func (r Reads) LosesTrackOf(owner reflect.Type, name string) bool {
	return r[read{name: name}] || r[read{owner: owner, whole: true}]
}

// Calls reports whether any template calls the one of that name.
func (r Reads) Calls(name string) bool { return r[read{name: name, isCall: true}] }

func (r Reads) add(owner reflect.Type, name string) { r[read{owner: owner, name: name}] = true }

func (r Reads) addWhole(value reflect.Type) {
	if value != nil {
		r[read{owner: value, whole: true}] = true
	}
}
