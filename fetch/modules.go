package fetch

import (
	"context"
	"fmt"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/github"
)

type blob struct {
	OID         string
	Text        *string
	IsTruncated bool
}

type fileAnswer struct {
	commit   string
	blob     *blob
	notFound bool
}

// selectFile reads the file through its commit, so that a branch that moves cannot pair it with another one.
func selectFile(q *query, commitExpression, path string) func() fileAnswer {
	type entry struct {
		Object *struct {
			Blob blob `graphql:"... on Blob"`
		}
	}
	answer, at := addOfCommit[entry](q, "object(expression:"+commitExpression+")", "file(path:"+q.variable(path)+")")
	return func() fileAnswer {
		commit, file := answer()
		found := fileAnswer{commit: commit, notFound: q.missing.Has(at)}
		if file != nil && file.Object != nil && file.Object.Blob.OID != "" {
			found.blob = &file.Object.Blob
		}
		return found
	}
}

func (f *fetcher) readModules(ctx context.Context, from, to *endQuery) (err error) {
	for i, path := range f.opts.Modules {
		module := snapshot.Module{Path: path}
		if from.files != nil {
			module.From, err = f.wholeText(ctx, from.files[i]().blob)
		}
		if err == nil {
			module.To, err = f.wholeText(ctx, to.files[i]().blob)
		}
		if err != nil {
			return fmt.Errorf("reading %s: %w", path, err)
		}
		f.snap.Modules = append(f.snap.Modules, module)
	}
	return nil
}

// wholeText turns to REST for a file that GraphQL cuts short or takes for binary.
func (f *fetcher) wholeText(ctx context.Context, b *blob) (*string, error) {
	if b == nil {
		return nil, nil
	}
	if b.Text != nil && !b.IsTruncated {
		return b.Text, nil
	}
	var text string
	err := f.client.Do(ctx, func(ctx context.Context) error {
		raw, _, err := f.client.REST.Git.GetBlobRaw(ctx, f.repo.Owner, f.repo.Name, b.OID)
		if text = string(raw); err == nil && b.Text != nil && len(text) < len(*b.Text) {
			return github.Incomplete("only part of the file")
		}
		return err
	})
	return &text, err
}
