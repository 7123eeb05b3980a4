package githubtest

import (
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/validator"
)

//go:embed schema.graphql
var schemaText string

const maxNodes = 500_000

var fullSHA = regexp.MustCompile(`^[0-9a-f]{40}$`)

// validate checks the whole query before any of it runs, as GitHub does, so a
// mistake shows even under a field that has no data.
func (e *execution) validate(req Request) (ast.SelectionSet, error) {
	doc, errs := gqlparser.LoadQueryWithRules(e.schema, req.Query, nil)
	if len(errs) > 0 {
		return nil, errs
	}
	if len(doc.Operations) != 1 {
		return nil, errors.New("want exactly one operation")
	}
	op := doc.Operations[0]
	var err error
	if e.vars, err = validator.VariableValues(e.schema, op, maps.Clone(req.Variables)); err != nil {
		return nil, err
	}
	nodes, err := e.checkLimits(op.SelectionSet)
	if err == nil && nodes > maxNodes {
		err = fmt.Errorf("MAX_NODE_LIMIT_EXCEEDED: the query asks for up to %d nodes", nodes)
	}
	return op.SelectionSet, err
}

// checkLimits returns how many nodes the selection can return.
func (e *execution) checkLimits(set ast.SelectionSet) (nodes int, err error) {
	for _, f := range e.fields(set, "") {
		size, err := e.pageSize(f)
		if err != nil {
			return 0, fmt.Errorf("%s: %w", f.Name, err)
		}
		inner, err := e.checkLimits(f.SelectionSet)
		if err != nil {
			return 0, err
		}
		nodes += size + max(size, 1)*inner
	}
	return nodes, nil
}

// pageSize checks a field's arguments and returns its first or last, if any.
func (e *execution) pageSize(f *ast.Field) (int, error) {
	a := args(f.ArgumentMap(e.vars))
	size := 0
	for _, def := range f.Definition.Arguments {
		name := def.Name
		if a[name] == nil {
			continue
		}
		n, isInt := a.int(name)
		switch {
		case def.Type.Name() == "GitObjectID" && !fullSHA.MatchString(a.string(name)):
			return 0, fmt.Errorf("%v is not a GitObjectID", a[name])
		case def.Type.Name() == "Int" && !isInt:
			return 0, fmt.Errorf("%s: %v is not a 32-bit Int", name, a[name])
		case name != "first" && name != "last":
		case size > 0:
			return 0, errors.New("both first and last are given")
		case n < 1 || n > 100:
			return 0, fmt.Errorf("EXCESSIVE_PAGINATION: %s is %d, outside 1..100", name, n)
		default:
			size = n
		}
	}
	paged := func(f *ast.Field) bool { return f.Name == "nodes" || f.Name == "pageInfo" }
	if size == 0 && slices.ContainsFunc(e.fields(f.SelectionSet, ""), paged) {
		return 0, errors.New("MISSING_PAGINATION_BOUNDARIES: give first or last")
	}
	return size, nil
}

// args are the arguments of a field.
type args map[string]any

func (a args) string(name string) string {
	s, _ := a[name].(string)
	return s
}

// int accepts a literal (int64) or a variable (float64) that fits in 32 bits.
func (a args) int(name string) (int, bool) {
	switch v := a[name].(type) {
	case int64:
		return int(v), v >= math.MinInt32 && v <= math.MaxInt32
	case float64:
		return int(v), v >= math.MinInt32 && v <= math.MaxInt32
	}
	return 0, false
}
