package templates

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cast"

	"github.com/relnotes/relnotes/internal/git/versions"
	"github.com/relnotes/relnotes/notes"
)

// A group is the notes that share a value. The notes that have none come last, with an empty Key.
type group struct {
	Key, Title string
	Notes      []notes.Note
}

// fieldArguments checks the name of a field, for each function that takes one first.
var fieldArguments = map[string]func(string) error{
	"groupBy": checkValuesField, "where": checkValuesField, "whereNot": checkValuesField,
	"sortBy": func(field string) error {
		_, err := format{}.sortBy(field, nil)
		return err
	},
}

func checkValuesField(field string) error {
	_, err := valuesOf(field)
	return err
}

func singular(field string) string { return strings.TrimSuffix(strings.ToLower(field), "s") }

// valuesOf returns the function that reads a field of a note.
func valuesOf(field string) (func(notes.Note) []string, error) {
	switch singular(field) {
	case "kind":
		return func(n notes.Note) []string { return n.Kinds }, nil
	case "sig":
		return func(n notes.Note) []string { return n.SIGs }, nil
	case "area":
		return func(n notes.Note) []string { return n.Areas }, nil
	case "label":
		return func(n notes.Note) []string { return n.Labels }, nil
	case "author":
		return func(n notes.Note) []string { return []string{n.Author.Login} }, nil
	case "section":
		return func(n notes.Note) []string { return []string{n.Section} }, nil
	case "release":
		return func(n notes.Note) []string { return []string{n.Release} }, nil
	case "repository":
		return func(n notes.Note) []string { return []string{n.Repository} }, nil
	case "urgent":
		return func(n notes.Note) []string { return []string{strconv.FormatBool(n.Urgent)} }, nil
	}
	return nil, fmt.Errorf("notes have no field %q; use kind, sig, area, label, author, section, release, repository or urgent", field)
}

func (f format) groupBy(field string, all []notes.Note) ([]group, error) {
	values, err := valuesOf(field)
	if err != nil {
		return nil, err
	}
	members := map[string][]notes.Note{}
	var rest []notes.Note
	for _, note := range all {
		if len(values(note)) == 0 {
			rest = append(rest, note)
		}
		for _, key := range values(note) {
			members[key] = append(members[key], note)
		}
	}
	keys := slices.Sorted(maps.Keys(members))
	if singular(field) == "section" {
		headings := f.headings()
		slices.SortStableFunc(keys, func(a, b string) int { return slices.Index(headings, a) - slices.Index(headings, b) })
	}
	if singular(field) == "release" {
		slices.SortStableFunc(keys, compareReleases)
	}
	if singular(field) == "repository" {
		slices.SortStableFunc(keys, f.compareRepositories)
	}
	var groups []group
	for _, key := range keys {
		g := group{Key: key, Title: key, Notes: members[key]}
		if slices.Contains([]string{"kind", "sig", "area"}, singular(field)) {
			g.Title = f.displayName(key)
		}
		groups = append(groups, g)
	}
	if len(rest) > 0 {
		groups = append(groups, group{Notes: rest})
	}
	return groups, nil
}

// compareRepositories puts the release's own first, and the others by name.
func (f format) compareRepositories(a, b string) int {
	key := func(name string) string { return strings.ToLower(f.otherRepository(notes.Note{Repository: name})) }
	return strings.Compare(key(a), key(b))
}

// compareReleases puts a branch after all versions.
func compareReleases(a, b string) int {
	versionA, aIsVersion := versions.Parse(a)
	versionB, bIsVersion := versions.Parse(b)
	switch {
	case aIsVersion && bIsVersion && versionA.Prefix == versionB.Prefix:
		return versions.Compare(versionA, versionB)
	case aIsVersion == bIsVersion:
		return versions.CompareNames(a, b)
	case aIsVersion:
		return -1
	}
	return 1
}

// take gives at most the first items of any list.
func take(count, list any) (any, error) {
	items := reflect.ValueOf(list)
	if items.Kind() != reflect.Slice {
		return nil, errors.New("the last argument must be a list")
	}
	most, err := cast.ToIntE(count)
	return items.Slice(0, min(max(most, 0), items.Len())).Interface(), err
}

// where keeps, or drops, the notes that have one of some comma-separated values.
func where(keep bool) func(field string, wanted, list any) ([]notes.Note, error) {
	return func(field string, wanted, list any) ([]notes.Note, error) {
		values, err := valuesOf(field)
		all, listErr := asNotes(list)
		if err := cmp.Or(err, listErr); err != nil {
			return nil, err
		}
		choices := strings.Split(cast.ToString(wanted), ",")
		if strings.EqualFold(field, "section") { // a heading may hold a comma
			choices = []string{cast.ToString(wanted)}
		}
		isWanted := func(value string) bool {
			return slices.ContainsFunc(choices, func(c string) bool { return strings.EqualFold(strings.TrimSpace(c), value) })
		}
		return slices.DeleteFunc(slices.Clone(all), func(note notes.Note) bool {
			return keep != slices.ContainsFunc(values(note), isWanted)
		}), nil
	}
}

func (f format) sortBy(field string, all []notes.Note) ([]notes.Note, error) {
	field, descending := strings.CutPrefix(strings.ToLower(field), "-")
	sorted := f.sorted(all)
	switch field {
	case "entry":
	case "number":
		slices.SortStableFunc(sorted, func(a, b notes.Note) int { return a.Number - b.Number })
	case "merged":
		slices.SortStableFunc(sorted, func(a, b notes.Note) int { return a.MergedAt.Compare(b.MergedAt) })
	case "author":
		slices.SortStableFunc(sorted, func(a, b notes.Note) int {
			return cmp.Compare(strings.ToLower(a.Author.Login), strings.ToLower(b.Author.Login))
		})
	case "repository":
		slices.SortStableFunc(sorted, func(a, b notes.Note) int { return f.compareRepositories(a.Repository, b.Repository) })
	case "title":
		slices.SortStableFunc(sorted, func(a, b notes.Note) int { return cmp.Compare(a.Title, b.Title) })
	default:
		return nil, fmt.Errorf("notes cannot be sorted by %q; use entry, number, merged, author, repository or title", field)
	}
	if descending {
		slices.Reverse(sorted)
	}
	return sorted, nil
}
