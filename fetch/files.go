package fetch

import (
	"context"
	"fmt"
	"slices"

	"github.com/relnotes/relnotes/internal/github"
	"github.com/relnotes/relnotes/internal/github/cache"
)

type changedFile struct{ Path string }

type filesOfPull struct {
	pull    cache.Pull
	changed int
}

// addFiles gives the range's pull requests their changed files.
func (f *fetcher) addFiles(ctx context.Context) error {
	numbers := slices.DeleteFunc(slices.Clone(f.snap.Range.PullRequests), func(number int) bool {
		pull, _, _ := f.cache.Pull(number)
		return pull.HasFiles
	})
	var overflow overflow[filesOfPull]
	err := each(ctx, f, "listing changed files", numbers, pullsPerQuery, func(ctx context.Context, batch []int) error {
		return f.askFiles(ctx, batch, &overflow)
	})
	if err != nil {
		return err
	}
	for _, more := range overflow.items {
		type listed struct {
			Files *page[changedFile] `graphql:"files(first:$first,after:$after)"`
		}
		files, err := restOfPull(ctx, f, "files", more.item.pull.Number, more.cursor, func(p *listed) *page[changedFile] { return p.Files })
		if err != nil {
			return err
		}
		f.cache.AddPull(more.item.with(files).pull)
	}
	for i, pr := range f.snap.PullRequests {
		if _, inRange := slices.BinarySearch(f.snap.Range.PullRequests, pr.Number); inRange {
			pull, _, _ := f.cache.Pull(pr.Number)
			f.snap.PullRequests[i] = pull.PullRequest
		}
	}
	f.snap.HasFiles = true
	return nil
}

func (f *fetcher) askFiles(ctx context.Context, numbers []int, overflow *overflow[filesOfPull]) error {
	type listed struct {
		ChangedFiles int
		Files        *page[changedFile] `graphql:"files(first:100)"`
	}
	answers, err := askEachPull[listed](ctx, f, numbers)
	if err != nil {
		return err
	}
	read := make([]continued[filesOfPull], len(numbers))
	for i, number := range numbers {
		files, cursor, err := answers[i].Files.read(fmt.Sprintf("files for #%d", number))
		if err != nil {
			return err
		}
		pull, _, _ := f.cache.Pull(number)
		read[i] = continued[filesOfPull]{filesOfPull{pull, answers[i].ChangedFiles}.with(files), cursor}
	}
	for _, files := range read {
		if !overflow.add(files.item, files.cursor) {
			f.cache.AddPull(files.item.pull)
		}
	}
	return nil
}

func (p filesOfPull) with(files []changedFile) filesOfPull {
	for _, file := range files {
		p.pull.Files = append(p.pull.Files, file.Path)
	}
	p.pull.HasFiles, p.pull.MoreFiles = true, len(p.pull.Files) < p.changed
	return p
}

// askEachPull makes one attempt to select the same fields of pull requests that are known to exist.
func askEachPull[T any](ctx context.Context, f *fetcher, numbers []int) ([]*T, error) {
	var q query
	slots := make([]*slot[T], len(numbers))
	for i, number := range numbers {
		slots[i] = add[T](&q, "pullRequest(number:%d)", number)
	}
	if err := f.send(ctx, &q); err != nil {
		return nil, err
	}
	answers := make([]*T, len(numbers))
	for i, s := range slots {
		if answers[i] = s.value; s.value == nil {
			return nil, github.Incomplete("nothing for pull request #%d", numbers[i])
		}
	}
	return answers, nil
}
