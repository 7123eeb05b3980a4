package fetch

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/relnotes/relnotes/internal/git/versions"
	"github.com/relnotes/relnotes/internal/github/graphql"
)

// Tags lists the names of all tags.
func (s *Session) Tags(ctx context.Context) ([]string, error) {
	if err := s.readAllTags(ctx); err != nil {
		return nil, err
	}
	return slices.Sorted(maps.Keys(s.tags.byName)), nil
}

// Branches lists the names of all branches.
func (s *Session) Branches(ctx context.Context) ([]string, error) {
	branches, err := branchPages[named](s, "").Rest(ctx)
	return names(branches), err
}

func branchPages[T any](s *Session, containing string) *graphql.Pager[T] {
	return &graphql.Pager[T]{
		Repository: s.remote, What: "heads",
		Select: func(q *graphql.Query) graphql.Field[graphql.Page[T]] {
			return selectBranches[T](q, containing, "first:$first,after:$after")
		},
	}
}

// selectBranches adds a page of the branches whose names contain the text.
func selectBranches[T any](q *graphql.Query, containing, page string) graphql.Field[graphql.Page[T]] {
	return graphql.Select[graphql.Page[T]](q, `refs(refPrefix:"refs/heads/"%s,%s)`, nameFilter(q, containing), page)
}

func nameFilter(q *graphql.Query, containing string) string {
	if containing == "" {
		return ""
	}
	return ",query:" + q.Variable(containing)
}

// A tagList is what a session has read of the tags: the newest, as far back as was needed, and some by their names.
type tagList struct {
	byName map[string]versions.Tag
	// cursor goes on from the newest, and reached is the date of the last of them.
	cursor     string
	reached    time.Time
	pagesRead  int
	isComplete bool
}

func (l *tagList) known() []versions.Tag { return slices.Collect(maps.Values(l.byName)) }

func (l *tagList) add(tags []versions.Tag) {
	if l.byName == nil {
		l.byName = map[string]versions.Tag{}
	}
	for _, tag := range tags {
		l.byName[tag.Name] = tag
	}
}

func (s *Session) readAllTags(ctx context.Context) error {
	return s.readNewestTags(ctx, func() bool { return false })
}

// readNewestTags goes on with the list of all tags until it ends or is enough.
func (s *Session) readNewestTags(ctx context.Context, isEnough func() bool) error {
	pages := s.tagPages("", s.tags.cursor)
	for !s.tags.isComplete && !isEnough() {
		refs, err := pages.Next(ctx)
		if err != nil {
			return err
		}
		tags := peel(refs)
		s.tags.add(tags)
		s.tags.cursor = pages.Cursor
		s.tags.isComplete = pages.Done
		s.tags.pagesRead++
		if len(tags) > 0 {
			s.tags.reached = tags[len(tags)-1].Date
		}
	}
	return nil
}

// readTagsContaining reads all tags whose names contain one of the texts, usually in one request.
func (s *Session) readTagsContaining(ctx context.Context, texts []string) error {
	type found struct {
		text string
		refs []tagRef
	}
	return batchQuery[string, found]{
		size: len(texts),
		choose: func(q *graphql.Query, text string) func() (found, string, error) {
			page := selectTags[tagRef](q, text, "first:100")
			return func() (found, string, error) {
				refs, cursor, err := page.Get().Read("tags")
				return found{text, refs}, cursor, err
			}
		},
		complete: func(ctx context.Context, f *found, cursor string) error {
			rest, err := s.tagPages(f.text, cursor).Rest(ctx)
			f.refs = append(f.refs, rest...)
			return err
		},
		store: func(_ string, f found) { s.tags.add(peel(f.refs)) },
	}.run(ctx, s, texts)
}

func (s *Session) tagPages(containing, cursor string) *graphql.Pager[tagRef] {
	return &graphql.Pager[tagRef]{
		Repository: s.remote, What: "tags", Cursor: cursor,
		Select: func(q *graphql.Query) graphql.Field[graphql.Page[tagRef]] {
			return selectTags[tagRef](q, containing, "first:$first,after:$after")
		},
	}
}

// selectTags adds a page of the tags whose names contain the text, the newest first.
func selectTags[T any](q *graphql.Query, containing, page string) graphql.Field[graphql.Page[T]] {
	return graphql.Select[graphql.Page[T]](q,
		`refs(refPrefix:"refs/tags/"%s,orderBy:{field:TAG_COMMIT_DATE,direction:DESC},%s)`, nameFilter(q, containing), page)
}

// A tagRef leads to a commit directly, through an annotation, or through an annotation of an annotation.
type tagRef struct {
	Name   string
	Target tagTarget[tagTarget[struct {
		Commit datedCommit `graphql:"... on Commit"`
	}]]
}

type tagTarget[Inner any] struct {
	Commit datedCommit            `graphql:"... on Commit"`
	Tag    struct{ Target Inner } `graphql:"... on Tag"`
}

type datedCommit struct {
	OID           string
	CommittedDate time.Time
}

// peel gives no commit for the tag of a tree or a file.
func peel(refs []tagRef) []versions.Tag {
	tags := make([]versions.Tag, len(refs))
	for i, ref := range refs {
		annotated := ref.Target.Tag.Target
		commit := cmp.Or(ref.Target.Commit, annotated.Commit, annotated.Tag.Target.Commit)
		tags[i] = versions.Tag{Name: ref.Name, Commit: commit.OID, Date: commit.CommittedDate}
	}
	return tags
}
