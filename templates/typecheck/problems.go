package typecheck

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"text/template/parse"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/failure/suggest"
)

// A problem is a name that does not exist, with its place.
type problem struct {
	position      parse.Pos
	message, hint string
}

func (c *checker) report(node parse.Node, s *scope, err error) {
	if err == nil {
		return
	}
	location, source := s.tree.ErrorContext(node)
	message := fmt.Sprintf("%s: at <%s>: %v", location, source, err)
	if c.isOwn(s.tree) {
		c.problems = append(c.problems, problem{node.Position(), message, failure.Hint(err)})
		return
	}
	// One wrong argument breaks many lines of a built-in part, and the call is what needs mending.
	message = fmt.Sprintf("%s: the built-in part %q is given a value that it does not take", s.calledAt, s.calledName)
	hint := "the manual's table of parts says what each takes"
	if !slices.ContainsFunc(c.problems, func(p problem) bool { return strings.HasPrefix(p.message, s.calledAt+":") }) {
		c.problems = append(c.problems, problem{message: message, hint: hint})
	}
}

// joined lists the problems from the top of the file, with the first one's hint.
func joined(problems []problem) error {
	if len(problems) == 0 {
		return nil
	}
	slices.SortFunc(problems, func(a, b problem) int {
		return cmp.Or(cmp.Compare(a.position, b.position), cmp.Compare(a.message, b.message))
	})
	var messages []string
	for _, p := range problems {
		messages = append(messages, p.message)
	}
	err := failure.Input("%s", strings.Join(slices.Compact(messages), "\n"))
	return failure.WithHint(err, "%s", problems[0].hint)
}

// NoField is the error for a field that a type lacks. Its hint says what the type has.
func NoField(owner reflect.Type, name string) error {
	fields := fieldNames(owner)
	err := failure.Input("there is no field %s here%s", name, suggest.DidYouMean(name, fields))
	switch {
	case owner.Kind() == reflect.Slice:
		return failure.WithHint(err, "this is a list: go through it with range")
	case owner.Kind() != reflect.Struct:
		return failure.WithHint(err, "this is a plain value; inside range and with, $ is the whole document")
	}
	return failure.WithHint(err, "the fields here are .%s", strings.Join(fields, ", ."))
}

// fieldNames lists a struct's fields or, for one such as a time that shows none, its methods.
func fieldNames(t reflect.Type) []string {
	if t.Kind() != reflect.Struct {
		return nil
	}
	var names []string
	for _, field := range reflect.VisibleFields(t) {
		if field.IsExported() {
			names = append(names, field.Name)
		}
	}
	if len(names) == 0 {
		for method := range t.Methods() {
			names = append(names, method.Name)
		}
	}
	return names
}
