package guard

import (
	"errors"
	"strings"
	"text/template"
	"text/template/parse"
)

// includeLimit is Helm's.
const includeLimit = 1000

const errIncludes limitError = "the template passes the limit of 1,000 nested calls of include"

// Include stands for Helm's include while a template is parsed. Execute puts the real one in its place.
func Include(string, any) (string, error) { return "", errors.ErrUnsupported }

// includeFrom returns Helm's include, which gives a template's output as a value.
func includeFrom(set *template.Template) func(string, any) (string, error) {
	depth := 0
	return func(name string, data any) (string, error) {
		if depth == includeLimit {
			return "", errIncludes
		}
		depth++
		defer func() { depth-- }()
		var out output
		err := set.ExecuteTemplate(&out, name, data)
		if limit, overLimit := errors.AsType[limitError](err); overLimit {
			return "", limit // without the place of each call above it
		}
		return strings.Join(out.pieces, ""), err
	}
}

// includes lists the literal names that include is given in a pipeline.
func includes(node parse.Node) []*parse.StringNode {
	var names []*parse.StringNode
	switch n := node.(type) {
	case *parse.PipeNode:
		for _, command := range n.Cmds {
			names = append(names, includes(command)...)
		}
	case *parse.CommandNode:
		for i, argument := range n.Args {
			names = append(names, includes(argument)...)
			if name, isLiteral := argument.(*parse.StringNode); isLiteral && i == 1 && n.Args[0].String() == "include" {
				names = append(names, name)
			}
		}
	}
	return names
}
