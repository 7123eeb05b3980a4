// Package graphql builds queries with any number of aliased fields of one repository, and reads connections page by page.
// githubv4 builds a query from a struct type, so the type is made at run time. Go never frees a type, so all that differs
// from one batch to the next is passed in variables.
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

	"github.com/shurcooL/githubv4"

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
	fields  []reflect.StructField
	targets []reflect.Value
	// These lie beside the repository, not inside it.
	rootFields  []reflect.StructField
	rootTargets []reflect.Value
	variables   github.Variables
	missing     github.Missing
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
	path := q.add(reflect.ValueOf(&value).Elem(), fmt.Sprintf(format, args...))
	return Field[T]{Get: func() *T { return value }, query: q, path: path}
}

// SelectList adds a field that is a plain list. The result gives nil for a null list, and for each null item.
func SelectList[T any](q *Query, selection string) (get func() []*T) {
	var items []*T
	q.add(reflect.ValueOf(&items).Elem(), selection)
	return func() []*T { return items }
}

// SelectNodes adds the objects that have these IDs. The result gives nil for each that GitHub does not find.
func SelectNodes[T any](q *Query, ids []string) (get func() []*T) {
	var lists []*[]*T
	for chunk := range slices.Chunk(ids, PageSize) {
		alias := "n" + strconv.Itoa(len(q.rootFields))
		var typed []githubv4.ID
		for _, id := range chunk {
			typed = append(typed, id)
		}
		q.bind(alias, typed)
		list := new([]*T)
		lists = append(lists, list)
		selection := alias + ":nodes(ids:$" + alias + ")"
		q.rootFields = append(q.rootFields, structField(strings.ToUpper(alias), reflect.TypeFor[[]*T](), selection))
		q.rootTargets = append(q.rootTargets, reflect.ValueOf(list).Elem())
	}
	return func() (all []*T) {
		for _, list := range lists {
			all = append(all, *list...)
		}
		return all
	}
}

// add selects a field of the target's type, and returns its path in the response.
func (q *Query) add(target reflect.Value, selection string) string {
	alias := "a" + strconv.Itoa(len(q.fields))
	q.fields = append(q.fields, structField(strings.ToUpper(alias), target.Type(), alias+":"+selection))
	q.targets = append(q.targets, target)
	return "repository." + alias
}

func structField(name string, of reflect.Type, selection string) reflect.StructField {
	return reflect.StructField{Name: name, Type: of, Tag: reflect.StructTag("graphql:" + strconv.Quote(selection))}
}

// SelectOfCommit adds the inner field of the commit that the first selection names, for when its arguments
// differ from alias to alias. The second result gives the SHA that the selection came to.
func SelectOfCommit[T any](q *Query, commit, inner string) (field Field[T], sha func() string) {
	fragment := reflect.StructOf([]reflect.StructField{structField("Inner", reflect.TypeFor[*T](), "inner:"+inner)})
	object := reflect.StructOf([]reflect.StructField{
		structField("OID", reflect.TypeFor[string](), "oid"),
		structField("Fragment", fragment, "... on Commit"),
	})
	target := reflect.New(reflect.PointerTo(object)).Elem()
	received := func() reflect.Value {
		if target.IsNil() {
			return reflect.Zero(object)
		}
		return target.Elem()
	}
	get := func() *T {
		value, _ := reflect.TypeAssert[*T](received().Field(1).Field(0))
		return value
	}
	field = Field[T]{Get: get, query: q, path: q.add(target, commit) + ".inner"}
	return field, func() string { return received().Field(0).String() }
}

var objectID = regexp.MustCompile(`^[0-9a-f]{40}(?:[0-9a-f]{24})?$`)

// IsSHA is true of a full SHA-1 or SHA-256.
func IsSHA(text string) bool { return objectID.MatchString(text) }

// Commit is the selection of a commit. Anything but a SHA selects none.
func (q *Query) Commit(sha string) string {
	if !IsSHA(sha) {
		sha = strings.Repeat("0", 40)
	}
	return "object(oid:" + q.variable(githubv4.GitObjectID(sha)) + ")"
}

// Variable passes text safely, and returns its name in the query.
func (q *Query) Variable(text string) string { return q.variable(githubv4.String(text)) }

// Number is Variable for an integer.
func (q *Query) Number(number int) string { return q.variable(githubv4.Int(number)) }

func (q *Query) variable(value any) string {
	name := "v" + strconv.Itoa(len(q.variables))
	q.bind(name, value)
	return "$" + name
}

// Bind sets a variable that a struct tag names.
func (q *Query) Bind(name, text string) { q.bind(name, githubv4.String(text)) }

func (q *Query) bind(name string, value any) {
	if q.variables == nil {
		q.variables = github.Variables{}
	}
	q.variables[name] = value
}

// BindPage sets $first and $after. An empty cursor is the first page.
func (q *Query) BindPage(first int, after string) {
	var cursor *githubv4.String
	if after != "" {
		cursor = new(githubv4.String(after))
	}
	q.bind("first", githubv4.Int(first))
	q.bind("after", cursor)
}

func (r *Repository) send(ctx context.Context, q *Query) error {
	inside := structField("Repository", reflect.PointerTo(reflect.StructOf(q.fields)), "repository(owner:$owner,name:$name)")
	response := reflect.New(reflect.StructOf(append([]reflect.StructField{inside}, q.rootFields...)))
	variables := github.Variables{"owner": githubv4.String(r.Owner), "name": githubv4.String(r.Name)}
	maps.Copy(variables, q.variables)
	missing, err := r.Client.Query(ctx, response.Interface(), variables)
	repository := response.Elem().Field(0)
	switch {
	case err != nil:
		return err
	case missing.Has("repository"): // so it also looks to a token that may not read it
		return failure.WithHint(failure.Input("repository %s was not found on %s", r, r.Client.REST.BaseURL.Host),
			`check the name, and that the token has "contents: read" and "pull-requests: read" there`)
	case repository.IsNil():
		return github.Incomplete("nothing for repository %s, which the token may not be allowed to read", r)
	}
	q.missing = missing
	for i, target := range q.targets {
		target.Set(repository.Elem().Field(i))
	}
	for i, target := range q.rootTargets {
		target.Set(response.Elem().Field(1 + i))
	}
	return nil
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
