// Package guard runs other people's text/template templates: it stops one that runs away, and explains their errors.
//
// A template is stopped by a deadline, a watch on memory, a cap on its output, and a limit on the depth and size of its
// values. text/template has no hooks, so New plants calls in the parse tree, which check each value and end a template
// that was stopped. This catches mistakes, and is no sandbox.
package guard

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"
	"text/template"
	"text/template/parse"

	"github.com/relnotes/relnotes/internal/failure"
)

// The names of the functions that New plants in a template.
const (
	checkFunction = "guardCheck"
	printFunction = "guardPrint"
)

// A Template can be run within the limits.
type Template struct{ set *template.Template }

// New takes over a parsed template and those associated with it.
func New(set *template.Template) *Template {
	for _, t := range set.Templates() {
		walk(t.Root, func(node parse.Node) {
			switch n := node.(type) {
			case *parse.BranchNode:
				plant(n.Pipe, checkFunction)
				plantStep(n.List)
			case *parse.TemplateNode:
				if n.Pipe != nil {
					plant(n.Pipe, checkFunction)
				}
			case *parse.ActionNode:
				if len(n.Pipe.Decl) == 0 {
					plant(n.Pipe, printFunction)
				} else if n.Pipe.Cmds[len(n.Pipe.Cmds)-1].Args[0].String() != "set" { // set has its own check
					plant(n.Pipe, checkFunction)
				}
			}
		})
		plantStep(t.Root)
	}
	return &Template{set}
}

// plant ends a pipeline with a call.
func plant(pipe *parse.PipeNode, function string) {
	name := parse.NewIdentifier(function).SetPos(pipe.Pos)
	pipe.Cmds = append(pipe.Cmds, &parse.CommandNode{Pos: pipe.Pos, Args: []parse.Node{name}})
}

// plantStep starts a list by printing an empty text, so that even an empty loop ends once the template is stopped.
func plantStep(list *parse.ListNode) {
	empty := &parse.CommandNode{Pos: list.Pos, Args: []parse.Node{&parse.StringNode{Quoted: `""`}}}
	action := &parse.ActionNode{Pos: list.Pos, Pipe: &parse.PipeNode{Pos: list.Pos, Cmds: []*parse.CommandNode{empty}}}
	plant(action.Pipe, printFunction)
	list.Nodes = append([]parse.Node{action}, list.Nodes...)
}

// walk visits each node after those inside it. It gives an if, a range or a with as its BranchNode.
func walk(list *parse.ListNode, visit func(parse.Node)) {
	if list == nil {
		return
	}
	for _, node := range list.Nodes {
		switch n := node.(type) {
		case *parse.IfNode:
			node = &n.BranchNode
		case *parse.RangeNode:
			node = &n.BranchNode
		case *parse.WithNode:
			node = &n.BranchNode
		}
		if branch, ok := node.(*parse.BranchNode); ok {
			walk(branch.List, visit)
			walk(branch.ElseList, visit)
		}
		visit(node)
	}
}

func pipeOf(node parse.Node) *parse.PipeNode {
	switch n := node.(type) {
	case *parse.ActionNode:
		return n.Pipe
	case *parse.BranchNode:
		return n.Pipe
	case *parse.TemplateNode:
		return n.Pipe
	}
	return nil
}

// Limited refuses a document that was made without a template, if it is larger than a template's may be.
func Limited(document []byte) ([]byte, error) {
	if len(document) > sizeLimit {
		return nil, failure.Input("the document passes the limit of 256 MB")
	}
	return document, nil
}

// A Call names a template that is used somewhere.
type Call struct{ Name, Location string }

// Undefined lists, by name, the templates that the set calls but does not define.
func Undefined(set *template.Template) []Call {
	calls := map[string]Call{}
	for _, t := range set.Templates() {
		add := func(name string, node parse.Node) {
			if set.Lookup(name) == nil {
				location, _ := t.ErrorContext(node)
				calls[name] = Call{name, location}
			}
		}
		walk(t.Root, func(node parse.Node) {
			if call, ok := node.(*parse.TemplateNode); ok {
				add(call.Name, call)
			}
			if pipe := pipeOf(node); pipe != nil {
				for _, name := range includes(pipe) {
					add(name.Text, name)
				}
			}
		})
	}
	return slices.SortedFunc(maps.Values(calls), func(a, b Call) int { return strings.Compare(a.Name, b.Name) })
}

// Execute returns the template's whole output. The functions replace those that it was parsed with.
func Execute[Data any](ctx context.Context, t *Template, funcs template.FuncMap, data Data) (string, error) {
	set, err := t.set.Clone()
	if err != nil {
		return "", err
	}
	var out output
	err = watch(ctx, func(ctx context.Context) error {
		buffered := bufio.NewWriterSize(&out, 64<<10)
		set.Funcs(bounded(funcs)).Funcs(planted(ctx)).Funcs(template.FuncMap{"include": includeFrom(set)})
		err := set.Execute(buffered, data)
		return cmp.Or(err, buffered.Flush())
	})
	limit, overLimit := errors.AsType[limitError](err)
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case overLimit:
		return "", failure.WithHint(failure.Input("%s: %w", t.set.Name(), limit),
			"look for a loop or a value that grows without end")
	case err != nil:
		return "", explain(err, reflect.TypeFor[Data](), funcs)
	}
	return strings.Join(out.pieces, ""), nil
}

func planted(ctx context.Context) template.FuncMap {
	check := func(value any) (any, error) {
		measure(value, 0)
		return value, context.Cause(ctx)
	}
	printable := func(value any) (any, error) {
		if value == nil {
			return "", nil // rather than "<no value>"
		}
		return check(value)
	}
	return template.FuncMap{checkFunction: check, printFunction: printable}
}
