// Package typecheck finds the fields that a template names and its data lacks, without running the template.
//
// It follows the parse tree with the type of each value, through every branch and called template. A type that cannot
// be known, such as that of a dict's item, is nil, and nothing about it is refused. Arguments are not checked, so a
// template that runs is refused only for a name that does not exist.
package typecheck

import (
	"maps"
	"reflect"
	"slices"
	"text/template"
	"text/template/parse"
)

// A Model is what a template can use.
type Model struct {
	Data      reflect.Type
	Functions template.FuncMap
	// FirstArguments checks the text that these functions take first, where a template gives it as a literal.
	FirstArguments map[string]func(string) error
}

// Check returns what the template reads, or an error that lists each name that does not exist.
func Check(set *template.Template, model Model) (Reads, error) {
	c := &checker{set: set, model: model, mixed: map[*parse.VariableNode]bool{}, generic: map[string]bool{}}
	// A variable or a dot that takes values of several types has no one type, even above the line that shows it.
	for found := -1; found != len(c.mixed)+len(c.generic); {
		found = len(c.mixed) + len(c.generic)
		c.checkAll()
	}
	return c.reads, joined(c.problems)
}

type checker struct {
	set   *template.Template
	model Model
	// mixed has the declarations of variables that take values of several types.
	mixed map[*parse.VariableNode]bool
	// generic names the templates that ask what type they were given, and so may name the fields of another.
	generic  map[string]bool
	checked  map[call]bool
	reads    Reads
	problems []problem
}

// A call is a template with the type of its dot.
type call struct {
	name string
	dot  reflect.Type
}

// A scope is a place in a template. It is copied on entering a branch, which ends the branch's variables with it.
type scope struct {
	tree      *parse.Tree
	dot       reflect.Type
	variables []variable
	// calledAt is where the checked file called a template that is not its own, and calledName is that template.
	calledAt, calledName string
}

type variable struct {
	name        string
	holds       reflect.Type
	declaration *parse.VariableNode
}

func (s *scope) lookUp(name string) variable {
	for _, v := range slices.Backward(s.variables) {
		if v.name == name {
			return v
		}
	}
	return variable{}
}

func (c *checker) checkAll() {
	c.checked, c.reads, c.problems = map[call]bool{}, Reads{}, nil
	c.checkCall(call{c.set.Name(), c.model.Data}, scope{})
	reached := map[string]bool{}
	for checked := range maps.Keys(c.checked) {
		reached[checked.name] = true
	}
	// The others may be included under a name that is worked out as the template runs.
	for _, t := range c.set.Templates() {
		if !reached[t.Name()] {
			c.checkCall(call{name: t.Name()}, scope{})
		}
	}
}

func (c *checker) checkCall(called call, caller scope) {
	if c.generic[called.name] {
		called.dot = nil
	}
	t := c.set.Lookup(called.name)
	if t == nil || t.Tree == nil || c.checked[called] {
		return
	}
	c.checked[called] = true
	c.checkList(t.Root, scope{
		tree: t.Tree, dot: called.dot, variables: []variable{{name: "$", holds: called.dot}},
		calledAt: caller.calledAt, calledName: caller.calledName,
	})
}

func (c *checker) checkCallAt(node parse.Node, called call, caller scope) {
	c.reads[read{name: called.name, isCall: true}] = true
	if c.isOwn(caller.tree) {
		caller.calledAt, _ = caller.tree.ErrorContext(node)
		caller.calledName = called.name
	}
	c.checkCall(called, caller)
}

func (c *checker) isOwn(tree *parse.Tree) bool { return tree.ParseName == c.set.Name() }

func (c *checker) checkList(list *parse.ListNode, s scope) {
	if list == nil {
		return
	}
	for _, node := range list.Nodes {
		switch n := node.(type) {
		case *parse.ActionNode:
			if value := c.pipeline(n.Pipe, &s); len(n.Pipe.Decl) == 0 {
				c.reads.addWhole(value)
			}
		case *parse.TemplateNode:
			dot := c.pipeline(n.Pipe, &s)
			c.checkCallAt(n, call{n.Name, dot}, s)
		case *parse.IfNode:
			c.checkBranch(&n.BranchNode, s)
		case *parse.WithNode:
			c.checkBranch(&n.BranchNode, s)
		case *parse.RangeNode:
			c.checkRange(n, s)
		}
	}
}

func (c *checker) checkBranch(branch *parse.BranchNode, s scope) {
	value := c.pipeline(branch.Pipe, &s)
	c.checkList(branch.ElseList, s)
	if branch.NodeType == parse.NodeWith {
		s.dot = value
	}
	c.checkList(branch.List, s)
}

func (c *checker) checkRange(loop *parse.RangeNode, s scope) {
	collection := c.commands(loop.Pipe, &s)
	c.reads.addWhole(collection)
	empty := s
	c.bind(loop.Pipe, &empty, collection, collection)
	c.checkList(loop.ElseList, empty)

	key, item := keyAndItem(collection)
	if len(loop.Pipe.Decl) == 2 {
		c.bind(loop.Pipe, &s, key, item)
	} else {
		c.bind(loop.Pipe, &s, item)
	}
	s.dot = item
	c.checkList(loop.List, s)
}

// bind declares, or assigns to, the variables that a pipeline opens with.
func (c *checker) bind(pipe *parse.PipeNode, s *scope, values ...reflect.Type) {
	for i, node := range pipe.Decl {
		name, holds := node.Ident[0], values[i]
		if pipe.IsAssign {
			if declared := s.lookUp(name); declared.holds != holds {
				c.mixed[declared.declaration] = true
			}
			continue
		}
		s.variables = append(slices.Clip(s.variables), variable{name, holds, node})
	}
}
