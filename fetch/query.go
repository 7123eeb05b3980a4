package fetch

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"strconv"
	"strings"

	"github.com/shurcooL/githubv4"

	"github.com/relnotes/relnotes/internal/github"
)

// A query selects any number of aliased fields of the repository.
// githubv4 builds queries from struct types, so the type is made at run time.
type query struct {
	fields    []reflect.StructField
	targets   []reflect.Value
	variables github.Variables
	missing   github.Missing
}

// A slot receives one field of a query. Value is nil if GitHub gave null.
type slot[T any] struct {
	value *T
	query *query
	path  string
}

// add selects a field. The selection goes into the query as it is, so any text in it must come from variable.
func add[T any](q *query, format string, args ...any) *slot[T] {
	s := &slot[T]{query: q}
	s.path = q.addInto(reflect.ValueOf(&s.value).Elem(), fmt.Sprintf(format, args...))
	return s
}

// addInto selects a field of the target's type, and returns its path in the answer.
func (q *query) addInto(target reflect.Value, selection string) string {
	alias := "a" + strconv.Itoa(len(q.fields))
	q.fields = append(q.fields, field(strings.ToUpper(alias), target.Type(), alias+":"+selection))
	q.targets = append(q.targets, target)
	return "repository." + alias
}

func field(name string, of reflect.Type, selection string) reflect.StructField {
	return reflect.StructField{Name: name, Type: of, Tag: reflect.StructTag("graphql:" + strconv.Quote(selection))}
}

// addOfCommit selects a field of a commit, for when its arguments differ from alias to alias.
// It returns the way to the answer, and the field's path in it.
func addOfCommit[T any](q *query, commit, inner string) (answer func() (sha string, value *T), path string) {
	inside := reflect.StructOf([]reflect.StructField{field("Inner", reflect.TypeFor[*T](), "inner:"+inner)})
	target := reflect.New(reflect.PointerTo(reflect.StructOf([]reflect.StructField{
		field("OID", reflect.TypeFor[string](), "oid"),
		field("Fragment", inside, "... on Commit"),
	}))).Elem()
	return func() (string, *T) {
		if target.IsNil() {
			return "", nil
		}
		value, _ := reflect.TypeAssert[*T](target.Elem().Field(1).Field(0))
		return target.Elem().Field(0).String(), value
	}, q.addInto(target, commit) + ".inner"
}

// selectOfCommit is addOfCommit for a commit that is known by its SHA.
func selectOfCommit[T any](q *query, sha, inner string) func() *T {
	answer, _ := addOfCommit[T](q, commitSelection(sha), inner)
	return func() *T {
		_, value := answer()
		return value
	}
}

// notFound reports whether GitHub said that the field does not exist.
func (s *slot[T]) notFound() bool { return s.query.missing.Has(s.path) }

// variable passes text safely, and returns its name in the query.
func (q *query) variable(text string) string {
	return q.bindText("v"+strconv.Itoa(len(q.variables)), text)
}

func (q *query) bindText(name, text string) string { return q.bind(name, githubv4.String(text)) }

// commitSelection selects a commit. Anything but a SHA selects none, so it can never change the query.
func commitSelection(sha string) string {
	if !objectID.MatchString(sha) {
		sha = strings.Repeat("0", 40)
	}
	return `object(oid:"` + sha + `")`
}

// bind sets a variable that a struct tag names.
func (q *query) bind(name string, value any) string {
	if q.variables == nil {
		q.variables = github.Variables{}
	}
	q.variables[name] = value
	return "$" + name
}

// page binds $first and $after. An empty cursor is the first page.
func (q *query) page(first int, after string) {
	q.bind("first", githubv4.Int(first))
	q.bind("after", (*githubv4.String)(nil))
	if after != "" {
		q.bind("after", githubv4.NewString(githubv4.String(after)))
	}
}

// send makes one attempt at the query and fills its slots.
func (f *fetcher) send(ctx context.Context, q *query) error {
	answer := reflect.New(reflect.StructOf([]reflect.StructField{
		field("Repository", reflect.PointerTo(reflect.StructOf(q.fields)), "repository(owner:$owner,name:$name)"),
	}))
	variables := github.Variables{"owner": githubv4.String(f.repo.Owner), "name": githubv4.String(f.repo.Name)}
	maps.Copy(variables, q.variables)
	var err error
	if q.missing, err = f.client.Query(ctx, answer.Interface(), variables); err != nil {
		return err
	}
	repository := answer.Elem().Field(0)
	switch {
	case q.missing.Has("repository"):
		return github.RepositoryNotFound(f.repo.String(), f.host)
	case repository.IsNil():
		return github.Incomplete("nothing for repository %s, which the token may not be allowed to read", f.repo)
	}
	for i, target := range q.targets {
		target.Set(repository.Elem().Field(i))
	}
	return nil
}

type oid struct{ OID string }
