// Package guard runs other people's text/template templates: it stops one that never ends, and explains their errors.
package guard

import (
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
	stepFunction  = "guardStep"
	printFunction = "guardPrint"
)

// A Template counts its own steps. text/template offers no other way to stop a loop that prints nothing.
type Template struct{ set *template.Template }

// New takes over a parsed template and those associated with it.
func New(set *template.Template) *Template {
	call := func(name string, at parse.Pos) *parse.CommandNode {
		return &parse.CommandNode{NodeType: parse.NodeCommand, Pos: at, Args: []parse.Node{parse.NewIdentifier(name).SetPos(at)}}
	}
	countSteps := func(list *parse.ListNode) {
		pipe := &parse.PipeNode{NodeType: parse.NodePipe, Pos: list.Pos, Cmds: []*parse.CommandNode{call(stepFunction, list.Pos)}}
		list.Nodes = slices.Insert(list.Nodes, 0, parse.Node(&parse.ActionNode{NodeType: parse.NodeAction, Pos: list.Pos, Pipe: pipe}))
	}
	for _, t := range set.Templates() {
		walk(t.Root, func(node parse.Node) {
			switch n := node.(type) {
			case *parse.RangeNode:
				countSteps(n.List)
			case *parse.ActionNode:
				if len(n.Pipe.Decl) == 0 {
					n.Pipe.Cmds = append(n.Pipe.Cmds, call(printFunction, n.Pos))
				}
			}
		})
		countSteps(t.Root)
	}
	return &Template{set}
}

// walk visits each node after those inside it.
func walk(list *parse.ListNode, visit func(parse.Node)) {
	if list == nil {
		return
	}
	for _, node := range list.Nodes {
		var branch parse.BranchNode
		switch n := node.(type) {
		case *parse.IfNode:
			branch = n.BranchNode
		case *parse.RangeNode:
			branch = n.BranchNode
		case *parse.WithNode:
			branch = n.BranchNode
		}
		walk(branch.List, visit)
		walk(branch.ElseList, visit)
		visit(node)
	}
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
		walk(t.Root, func(node parse.Node) {
			if call, ok := node.(*parse.TemplateNode); ok && set.Lookup(call.Name) == nil {
				location, _ := t.ErrorContext(call)
				calls[call.Name] = Call{call.Name, location}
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
	b := &budget{ctx: ctx, heapAtStart: heapSize()}
	err = set.Funcs(b.metered(funcs)).Execute(&b.output, data)
	limit, overLimit := errors.AsType[limitError](err)
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case overLimit:
		return "", failure.WithHint(failure.Input("%s: %w", t.set.Name(), limit), "look for a loop or a value that grows without end")
	case err != nil:
		return "", explain(err, reflect.TypeFor[Data](), funcs)
	}
	return strings.Join(append(b.output.chunks, b.output.last.String()), ""), nil
}
