package fetch

import (
	"context"
	"fmt"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/github"
	"github.com/relnotes/relnotes/internal/github/graphql"
)

type blob struct {
	OID         string
	Text        *string
	IsTruncated bool
}

type treeEntry struct {
	Object *struct {
		Blob blob `graphql:"... on Blob"`
	}
}

// selectFiles reads an end's files through its commit, so that a branch that moves cannot pair them with another one.
func (s *Session) selectFiles(q *graphql.Query, commit string, e *endQuery) (read func() error) {
	fields := make([]graphql.Field[treeEntry], len(e.paths))
	shas := make([]func() string, len(e.paths))
	for i, path := range e.paths {
		fields[i], shas[i] = graphql.SelectOfCommit[treeEntry](q, commit, "file(path:"+q.Variable(path)+")")
	}
	return func() error {
		e.files = make([]*blob, len(fields))
		for i, field := range fields {
			switch entry := field.Get(); {
			case shas[i]() != e.end.SHA:
				return github.Incomplete("two different commits for %s", e.ref)
			case entry != nil && entry.Object != nil && entry.Object.Blob.OID != "":
				e.files[i] = &entry.Object.Blob
			case entry == nil && !field.NotFound() && s.isFirstNull("a file at "+e.ref):
				return github.Incomplete("nothing for %s at %s", e.paths[i], e.ref)
			}
		}
		return nil
	}
}

func (s *Session) addModules(ctx context.Context, snap *snapshot.Snapshot, paths []string, from, to *endQuery) (err error) {
	for i, path := range paths {
		module := snapshot.Module{Path: path}
		if from.files != nil {
			module.From, err = s.wholeText(ctx, from.files[i])
		}
		if err == nil {
			module.To, err = s.wholeText(ctx, to.files[i])
		}
		if err != nil {
			return fmt.Errorf("reading %s: %w", path, err)
		}
		snap.Modules = append(snap.Modules, module)
	}
	return nil
}

// templatePaths are where GitHub looks for a pull request template, in the letter cases that people use.
func templatePaths() []string {
	var paths []string
	for _, folder := range []string{".github/", "", "docs/"} {
		paths = append(paths, folder+"pull_request_template.md", folder+"PULL_REQUEST_TEMPLATE.md")
	}
	return append(paths, ".github/PULL_REQUEST_TEMPLATE", ".github/PULL_REQUEST_TEMPLATE/pull_request_template.md")
}

// templates takes an end whose last paths are templatePaths.
func (e *endQuery) templates() []string {
	var texts []string
	for _, file := range e.files[len(e.files)-len(templatePaths()):] {
		if file != nil && file.Text != nil {
			texts = append(texts, *file.Text)
		}
	}
	return texts
}

// wholeText turns to REST for a file that GraphQL cuts short or takes for binary.
func (s *Session) wholeText(ctx context.Context, b *blob) (*string, error) {
	if b == nil {
		return nil, nil
	}
	if b.Text != nil && !b.IsTruncated {
		return b.Text, nil
	}
	var raw []byte
	err := s.remote.Client.Do(ctx, func(ctx context.Context) (err error) {
		raw, _, err = s.remote.Client.REST.Git.GetBlobRaw(ctx, s.remote.Owner, s.remote.Name, b.OID)
		if err == nil && b.Text != nil && len(raw) < len(*b.Text) {
			return github.Incomplete("only part of the file")
		}
		return err
	})
	return new(string(raw)), err
}
