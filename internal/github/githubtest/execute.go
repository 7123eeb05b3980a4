package githubtest

import (
	"net/http"
	"slices"

	"github.com/vektah/gqlparser/v2/ast"
)

// node is a GraphQL object. A field holds a scalar, a node, a []node, a
// gqlError, or a resolver that returns one of those when it is selected.
type node map[string]any

type resolver = func(args) any

type gqlError struct {
	Type    string `json:"type,omitempty"`
	Code    string `json:"code,omitempty"`
	Path    []any  `json:"path,omitempty"`
	Message string `json:"message"`
}

func replyErrors(errs ...gqlError) response { return replyJSON(http.StatusOK, obj{"errors": errs}) }

// execution is the state of one query.
type execution struct {
	*Server
	vars   obj
	errors []gqlError
	slots  []slot
	bodies int
	// timesOut is set by a field that GitHub never finishes.
	timesOut bool
}

// slot is an aliased node or a list item of the answer, which a fault may clear.
type slot struct {
	path         []any
	item, nested bool
	clear        func()
}

func (s *Server) graphQL(req Request, fault Fault) response {
	e := &execution{Server: s}
	selection, err := e.validate(req)
	if err != nil {
		s.t.Errorf("githubtest: invalid query: %v\n%s", err, req.Body)
		return replyErrors(gqlError{Message: err.Error()})
	}
	defer s.Repo.lock()()
	data := e.object(e.root(), selection, nil, false)
	if e.timesOut || (s.maxBodies > 0 && e.bodies > s.maxBodies) {
		return timeout()
	}
	s.stats.Bodies += e.bodies
	work := s.workTime.of(e.bodies, e.outerItems()-e.bodies)
	e.spoil(fault, data)
	answer := obj{"data": data}
	if len(e.errors) > 0 {
		answer["errors"] = e.errors
	}
	return replyJSON(http.StatusOK, answer).after(work)
}

// fields flattens the fragments that apply to a type, or all of them for "".
// Fields with one response key become one field.
func (e *execution) fields(set ast.SelectionSet, typeName string) []*ast.Field {
	var out []*ast.Field
	index := map[string]int{}
	applies := func(on string) bool {
		return on == "" || typeName == "" || on == typeName || slices.Contains(e.schema.Types[typeName].Interfaces, on)
	}
	var collect func(ast.SelectionSet)
	collect = func(set ast.SelectionSet) {
		for _, selection := range set {
			switch s := selection.(type) {
			case *ast.Field:
				if e.skipped(s.Directives) {
					continue
				}
				if i, seen := index[s.Alias]; seen {
					merged := *out[i]
					merged.SelectionSet = slices.Concat(merged.SelectionSet, s.SelectionSet)
					out[i] = &merged
				} else {
					index[s.Alias], out = len(out), append(out, s)
				}
			case *ast.InlineFragment:
				if applies(s.TypeCondition) && !e.skipped(s.Directives) {
					collect(s.SelectionSet)
				}
			case *ast.FragmentSpread:
				if applies(s.Definition.TypeCondition) && !e.skipped(s.Directives) {
					collect(s.Definition.SelectionSet)
				}
			}
		}
	}
	collect(set)
	return out
}

func (e *execution) skipped(directives ast.DirectiveList) bool {
	return slices.ContainsFunc(directives, func(d *ast.Directive) bool {
		return d.ArgumentMap(e.vars)["if"] == (d.Name == "skip")
	})
}

// object answers a selection. nested says that n lies within a slot.
func (e *execution) object(n node, set ast.SelectionSet, parent []any, nested bool) obj {
	out := obj{}
	typeName, _ := n["__typename"].(string)
	for _, f := range e.fields(set, typeName) {
		path := append(slices.Clip(parent), f.Alias)
		value, modelled := n[f.Name]
		if !modelled {
			e.t.Errorf("githubtest: %s is not modelled at %v", f.Name, path)
		}
		if resolve, ok := value.(resolver); ok {
			value = resolve(f.ArgumentMap(e.vars))
		}
		switch v := value.(type) {
		case gqlError:
			v.Path = path
			e.errors, out[f.Alias] = append(e.errors, v), nil
		case node:
			aliased := f.Alias != f.Name && parent != nil
			if aliased {
				e.slots = append(e.slots, slot{path, false, nested, func() { out[f.Alias] = nil }})
			}
			out[f.Alias] = e.object(typed(v, f), f.SelectionSet, path, nested || aliased)
		case []node:
			items := make([]any, len(v))
			for i, item := range v {
				if item == nil {
					continue
				}
				path := append(slices.Clip(path), i)
				e.slots = append(e.slots, slot{path, true, nested, func() { items[i] = nil }})
				items[i] = e.object(typed(item, f), f.SelectionSet, path, true)
			}
			out[f.Alias] = items
		default:
			out[f.Alias] = v
		}
	}
	return out
}

// typed spares resolvers from naming a type that the schema already fixes.
func typed(n node, f *ast.Field) node {
	if n["__typename"] == nil {
		n["__typename"] = f.Definition.Type.Name()
	}
	return n
}
