package typecheck

import (
	"reflect"
	"slices"
	"strings"
	"text/template/parse"
)

// pipeline returns the type of a pipeline's value, and binds its variable.
func (c *checker) pipeline(pipe *parse.PipeNode, s *scope) reflect.Type {
	if pipe == nil {
		return nil
	}
	value := c.commands(pipe, s)
	c.bind(pipe, s, value)
	return value
}

func (c *checker) commands(pipe *parse.PipeNode, s *scope) reflect.Type {
	var piped []reflect.Type
	for _, command := range pipe.Cmds {
		var arguments []reflect.Type
		for _, node := range command.Args[1:] {
			arguments = append(arguments, c.operand(node, s))
		}
		if function, isCall := command.Args[0].(*parse.IdentifierNode); isCall {
			piped = []reflect.Type{c.result(function.Ident, command, append(arguments, piped...), s)}
		} else {
			piped = []reflect.Type{c.operand(command.Args[0], s)}
		}
	}
	return piped[0]
}

func (c *checker) operand(node parse.Node, s *scope) reflect.Type {
	switch n := node.(type) {
	case *parse.DotNode:
		return s.dot
	case *parse.FieldNode:
		return c.fields(n, s.dot, n.Ident, s)
	case *parse.ChainNode:
		return c.fields(n, c.operand(n.Node, s), n.Field, s)
	case *parse.VariableNode:
		declared := s.lookUp(n.Ident[0])
		if c.mixed[declared.declaration] {
			declared.holds = nil
		}
		return c.fields(n, declared.holds, n.Ident[1:], s)
	case *parse.PipeNode:
		return c.pipeline(n, s)
	case *parse.StringNode:
		return reflect.TypeFor[string]()
	case *parse.NumberNode:
		return reflect.TypeFor[int]()
	}
	return nil
}

// fields returns the type at the end of a chain such as .Author.Login.
func (c *checker) fields(node parse.Node, owner reflect.Type, names []string, s *scope) reflect.Type {
	for _, name := range names {
		c.reads.add(owner, name)
		field, exists := fieldOf(owner, name)
		if !exists {
			c.report(node, s, NoField(owner, name))
		}
		owner = field
	}
	return owner
}

// result returns the type that a function gives.
func (c *checker) result(function string, command *parse.CommandNode, arguments []reflect.Type, s *scope) reflect.Type {
	first, firstIsLiteral := literal(command, 1)
	if check := c.model.FirstArguments[function]; check != nil && firstIsLiteral {
		c.report(command, s, check(first))
	}
	if s.tree.Name != c.set.Name() && asksType(function, first, arguments) {
		c.generic[s.tree.Name] = true
	}
	switch {
	case function == "index" && len(arguments) > 0:
		return c.indexed(command, arguments)
	case function == "slice" && len(arguments) > 0:
		return arguments[0]
	case function == "take" && len(arguments) == 2:
		return arguments[1]
	case function == "include" && len(arguments) == 2 && firstIsLiteral:
		c.checkCallAt(command, call{first, arguments[1]}, *s)
	default:
		for _, argument := range arguments {
			c.reads.addWhole(argument)
		}
	}
	return c.declaredResult(function, arguments)
}

// declaredResult returns the type that a function gives, whatever the values of its arguments.
func (c *checker) declaredResult(function string, arguments []reflect.Type) reflect.Type {
	switch function {
	case "and", "or", "default", "coalesce": // each gives one of its arguments
		return sharedType(arguments)
	case "not", "eq", "ne", "lt", "le", "gt", "ge":
		return reflect.TypeFor[bool]()
	case "print", "printf", "println", "html", "js", "urlquery":
		return reflect.TypeFor[string]()
	case "len":
		return reflect.TypeFor[int]()
	}
	if implementation := c.model.Functions[function]; implementation != nil {
		return known(reflect.TypeOf(implementation).Out(0))
	}
	return nil
}

// indexed returns the type that index gives.
func (c *checker) indexed(command *parse.CommandNode, arguments []reflect.Type) reflect.Type {
	collection := arguments[0]
	for i := range arguments[1:] {
		key, isLiteral := literal(command, i+2)
		if isLiteral {
			c.reads.add(collection, key)
		} else {
			c.reads.addWhole(collection)
		}
		_, collection = keyAndItem(collection)
	}
	return collection
}

func literal(command *parse.CommandNode, position int) (string, bool) {
	if position >= len(command.Args) {
		return "", false
	}
	text, isText := command.Args[position].(*parse.StringNode)
	if !isText {
		return "", false
	}
	return text.Text, true
}

// asksType reports whether a call asks for the type of a value, where the checker knows that type.
func asksType(function, first string, arguments []reflect.Type) bool {
	asks := slices.Contains([]string{"kindIs", "kindOf", "typeIs", "typeIsLike", "typeOf"}, function)
	printsType := function == "printf" && strings.Contains(first, "%T")
	return (asks || printsType) && len(arguments) > 0 && arguments[len(arguments)-1] != nil
}

// sharedType returns the type that all the values have, or nil if they differ.
func sharedType(types []reflect.Type) reflect.Type {
	if distinct := slices.Compact(slices.Clone(types)); len(distinct) == 1 {
		return distinct[0]
	}
	return nil
}

// known gives nil for an interface, whose values may have any type, and looks through a pointer as templates do.
func known(t reflect.Type) reflect.Type {
	switch t.Kind() {
	case reflect.Interface:
		return nil
	case reflect.Pointer:
		return known(t.Elem())
	default:
		return t
	}
}

// fieldOf returns the type of a field, of a method's result, or of a map's item.
func fieldOf(owner reflect.Type, name string) (field reflect.Type, exists bool) {
	if owner == nil {
		return nil, true
	}
	if method, found := reflect.PointerTo(owner).MethodByName(name); found && method.Type.NumOut() > 0 {
		return known(method.Type.Out(0)), true
	}
	if owner.Kind() == reflect.Map {
		return known(owner.Elem()), true
	}
	if owner.Kind() == reflect.Struct {
		if field, found := owner.FieldByName(name); found && field.IsExported() {
			return known(field.Type), true
		}
	}
	return nil, false
}

// keyAndItem returns the types that range gives for a collection.
func keyAndItem(collection reflect.Type) (key, item reflect.Type) {
	if collection == nil {
		return nil, nil
	}
	switch collection.Kind() {
	case reflect.Slice:
		return reflect.TypeFor[int](), known(collection.Elem())
	case reflect.Map:
		return known(collection.Key()), known(collection.Elem())
	case reflect.Int:
		return nil, collection
	default:
		return nil, nil
	}
}
