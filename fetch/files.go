package fetch

import (
	"context"
	"slices"

	"github.com/relnotes/relnotes/internal/github"
	"github.com/relnotes/relnotes/internal/github/graphql"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

// GitHub computes a diff for each list of files, so a query for 50 is reported to time out.
const filesPerQuery = 25

type changedFile struct{ Path string }

type changedFiles struct {
	number pullref.Number
	listed []changedFile
	count  int
}

// addFiles gives their changed files to some of the pull requests that have been found.
func (f *follower) addFiles(ctx context.Context, numbers []pullref.Number) error {
	err := batchQuery[pullref.Number, changedFiles]{
		stage: "listing changed files", size: filesPerQuery,
		choose: selectChangedFiles, complete: f.addMoreFiles, store: f.storeFiles, skip: f.skipFiles,
	}.run(ctx, f.Session, slices.DeleteFunc(slices.Clone(numbers), func(number pullref.Number) bool { return f.pull(number).HasFiles }))
	for _, number := range numbers {
		if pull, isFound := f.found[number]; isFound {
			pull.Files, pull.MoreFiles = f.pull(number).Files, f.pull(number).MoreFiles
			f.found[number] = pull
		}
	}
	return err
}

func selectChangedFiles(q *graphql.Query, number pullref.Number) func() (changedFiles, string, error) {
	field := selectPull[struct {
		ChangedFiles int
		Files        *graphql.Page[changedFile] `graphql:"files(first:100)"`
	}](q, number)
	return func() (changedFiles, string, error) {
		if field.Get() == nil {
			return changedFiles{}, "", github.Incomplete("nothing for pull request %s", number)
		}
		if field.Get().Files == nil && field.Get().ChangedFiles == 0 { // GitHub's answer for a huge one
			return changedFiles{number: number, count: unknownCount}, "", nil
		}
		listed, cursor, err := field.Get().Files.Read("files for " + number.String())
		return changedFiles{number, listed, field.Get().ChangedFiles}, cursor, err
	}
}

func (s *Session) addMoreFiles(ctx context.Context, files *changedFiles, cursor string) error {
	type withFiles struct {
		Files *graphql.Page[changedFile] `graphql:"files(first:$first,after:$after)"`
	}
	more, err := restOfPull(ctx, s, files.number, "files", cursor, func(p *withFiles) *graphql.Page[changedFile] { return p.Files })
	files.listed = append(files.listed, more...)
	return err
}

func (s *Session) storeFiles(number pullref.Number, files changedFiles) {
	pull := s.pull(number)
	for _, file := range files.listed {
		pull.Files = append(pull.Files, file.Path)
	}
	pull.HasFiles = true
	pull.MoreFiles = len(pull.Files) < files.count || files.count == unknownCount
	s.cache.AddPull(pull)
}

// skipFiles marks the files as unlisted, so that a path filter keeps the pull request and warns of it.
func (s *Session) skipFiles(number pullref.Number) {
	s.cache.ExpireAfterRun(number)
	s.storeFiles(number, changedFiles{count: unknownCount})
}
