// Package graphql builds queries with any number of aliased fields of one repository, and reads connections page by page.
package graphql

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/github"
)

// A Repository is where queries go.
type Repository struct {
	Client      *github.Client
	Owner, Name string
	// Rider, if there is one, travels with every query.
	Rider Rider
}

func (r *Repository) String() string { return r.Owner + "/" + r.Name }

// A Holder is embedded to lend its repository to this module's packages, without adding to a public type's methods.
type Holder struct{ repository *Repository }

// Hold makes a Holder.
func Hold(r *Repository) Holder { return Holder{r} }

func (h Holder) held() *Repository { return h.repository }

// HeldBy returns the repository of a value that embeds a Holder.
func HeldBy(holder interface{ held() *Repository }) *Repository { return holder.held() }

// A Query selects fields of the repository. The zero value is empty.
type Query struct {
	fields []selected
	// rootFields lie beside the repository, not inside it.
	rootFields []selected
	variables  map[string]variable
	missing    github.Missing
}

// selected is one aliased field of a query, and where its part of the response goes.
type selected struct {
	alias, selection string
	target           reflect.Value
}

type variable struct {
	graphQLType string
	value       any
}

// A Field receives one part of the response.
type Field[T any] struct {
	// Get returns nil until the query is sent, and if GitHub gave null.
	Get   func() *T
	query *Query
	path  string
}

// NotFound reports whether GitHub said that the field does not exist.
func (f Field[T]) NotFound() bool { return f.query.missing.Has(f.path) }

// An Object is any git object, by its SHA.
type Object struct{ OID string }

// Select adds a field. The selection goes into the query as it is, so any text in it must come from Variable.
func Select[T any](q *Query, format string, args ...any) Field[T] {
	var value *T
	path := q.add(reflect.ValueOf(&value).Elem(), fmt.Sprintf(format, args...)+subselection(reflect.TypeFor[T]()))
	return Field[T]{Get: func() *T { return value }, query: q, path: path}
}

// SelectList adds a field that is a plain list. The result gives nil for a null list, and for each null item.
func SelectList[T any](q *Query, selection string) (get func() []*T) {
	var items []*T
	q.add(reflect.ValueOf(&items).Elem(), selection+subselection(reflect.TypeFor[T]()))
	return func() []*T { return items }
}

// SelectNodes adds the objects that have these IDs. The result gives nil for each that GitHub does not find.
func SelectNodes[T any](q *Query, ids []string) (get func() []*T) {
	var lists []*[]*T
	for chunk := range slices.Chunk(ids, PageSize) {
		name := "n" + strconv.Itoa(len(q.rootFields))
		q.bind(name, "[ID!]!", chunk)
		lists = append(lists, selectAtRoot[[]*T](q, "nodes(ids:$"+name+")"))
	}
	return func() (all []*T) {
		for _, list := range lists {
			all = append(all, *list...)
		}
		return all
	}
}

// selectAtRoot adds a field beside the repository. The result is filled when the query is sent.
func selectAtRoot[T any](q *Query, selection string) *T {
	value := new(T)
	q.rootFields = append(q.rootFields, selected{
		alias:     "n" + strconv.Itoa(len(q.rootFields)),
		selection: selection + subselection(reflect.TypeFor[T]()),
		target:    reflect.ValueOf(value).Elem(),
	})
	return value
}

// add selects a field of the repository, and returns its path in the response.
func (q *Query) add(target reflect.Value, selection string) string {
	alias := "a" + strconv.Itoa(len(q.fields))
	q.fields = append(q.fields, selected{alias, selection, target})
	return "repository." + alias
}

// SelectOfCommit adds the inner field of the commit that the first selection names, for when its arguments
// differ from alias to alias. The second result gives the SHA that the selection came to.
func SelectOfCommit[T any](q *Query, commit, inner string) (field Field[T], sha func() string) {
	var object struct {
		OID   string
		Inner *T
	}
	selection := commit + "{oid,... on Commit{inner:" + inner + subselection(reflect.TypeFor[T]()) + "}}"
	path := q.add(reflect.ValueOf(&object).Elem(), selection)
	field = Field[T]{Get: func() *T { return object.Inner }, query: q, path: path + ".inner"}
	return field, func() string { return object.OID }
}

var objectID = regexp.MustCompile(`^[0-9a-f]{40}(?:[0-9a-f]{24})?$`)

// IsSHA is true of a full SHA-1 or SHA-256.
func IsSHA(text string) bool { return objectID.MatchString(text) }

// Commit is the selection of a commit. Anything but a SHA selects none, so it can never change the query.
func Commit(sha string) string {
	if !IsSHA(sha) {
		sha = strings.Repeat("0", 40)
	}
	return `object(oid:"` + sha + `")`
}

// Variable passes text safely, and returns its name in the query.
func (q *Query) Variable(text string) string {
	name := "v" + strconv.Itoa(len(q.variables))
	q.Bind(name, text)
	return "$" + name
}

// Bind sets a variable that a struct tag names.
func (q *Query) Bind(name, text string) { q.bind(name, "String!", text) }

func (q *Query) bind(name, graphQLType string, value any) {
	if q.variables == nil {
		q.variables = map[string]variable{}
	}
	q.variables[name] = variable{graphQLType, value}
}

// BindPage sets $first and $after. An empty cursor is the first page.
func (q *Query) BindPage(first int, after string) {
	var cursor *string
	if after != "" {
		cursor = &after
	}
	q.bind("first", "Int!", first)
	q.bind("after", "String", cursor)
}

// ask sends the query and fills the fields beside the repository. It returns the repository's part of the response.
func (r *Repository) ask(ctx context.Context, q *Query) (repository map[string]any, err error) {
	selections := aliased(q.rootFields)
	variables := map[string]variable{}
	maps.Copy(variables, q.variables)
	if len(q.fields) > 0 {
		inside := "repository(owner:$owner,name:$name){" + strings.Join(aliased(q.fields), ",") + "}"
		selections = slices.Insert(selections, 0, inside)
		variables["owner"] = variable{"String!", r.Owner}
		variables["name"] = variable{"String!", r.Name}
	}
	var declarations []string
	values := map[string]any{}
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		declarations = append(declarations, "$"+name+":"+variables[name].graphQLType)
		values[name] = variables[name].value
	}
	text := "{" + strings.Join(selections, ",") + "}"
	if len(declarations) > 0 {
		text = "query(" + strings.Join(declarations, ",") + ")" + text
	}
	answer, err := r.Client.Query(ctx, text, values)
	if err != nil {
		return nil, err
	}
	q.missing = answer.Missing
	repository, _ = answer.Data["repository"].(map[string]any)
	return repository, fillAll(q.rootFields, answer.Data)
}

func aliased(fields []selected) []string {
	var selections []string
	for _, f := range fields {
		selections = append(selections, f.alias+":"+f.selection)
	}
	return selections
}

func fillAll(fields []selected, object map[string]any) error {
	for _, f := range fields {
		if err := fill(f.target, object[f.alias]); err != nil {
			return github.Incomplete("a response that cannot be decoded (%v)", err)
		}
	}
	return nil
}

func (r *Repository) send(ctx context.Context, q *Query) error {
	repository, err := r.ask(ctx, q)
	switch {
	case err != nil:
		return err
	case q.missing.Has("repository"): // so it also looks to a token that may not read it
		return failure.WithHint(failure.Input("repository %s was not found on %s", r, r.Client.REST.BaseURL.Host),
			`check the name, and that the token has "contents: read" and "pull-requests: read" there`)
	case repository == nil:
		return github.Incomplete("nothing for repository %s, which the token may not be allowed to read", r)
	}
	return fillAll(q.fields, repository)
}

// Require sends a query with one field until that is not null. What names the field in errors.
func Require[T any](ctx context.Context, r *Repository, what string, choose func(*Query) Field[T]) (value T, err error) {
	var q Query
	field := choose(&q)
	err = r.Client.Do(ctx, func(ctx context.Context) error {
		if err := r.Send(ctx, &q); err != nil {
			return err
		}
		if field.Get() == nil {
			return github.Incomplete("no %s", what)
		}
		value = *field.Get()
		return nil
	})
	return value, err
}
