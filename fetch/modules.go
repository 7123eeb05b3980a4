package fetch

import (
	"context"
	"fmt"
	"slices"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/files/textfile"
	"github.com/relnotes/relnotes/internal/git/checkout"
	"github.com/relnotes/relnotes/internal/git/history"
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

// selectFiles reads an end's paths. If they end with templatePaths, the templates that GitHub offers follow them.
func (s *Session) selectFiles(q *graphql.Query, commit string, e *endQuery) (read func() error) {
	readPaths := s.selectPaths(q, commit, e)
	if !e.wantsTemplates() {
		return readPaths
	}
	readOffered := selectOfferedTemplates(q)
	return func() error {
		if err := readPaths(); err != nil {
			return err
		}
		offered, err := readOffered()
		e.files = append(e.files, offered...)
		return err
	}
}

// selectPaths reads an end's files through its commit, so that a branch that moves cannot pair them with another one.
func (s *Session) selectPaths(q *graphql.Query, commit string, e *endQuery) (read func() error) {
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
	return s.addCompanions(ctx, snap)
}

// wholeText turns to REST for a file that GraphQL cuts short or takes for binary.
func (s *Session) wholeText(ctx context.Context, b *blob) (*string, error) {
	if b == nil {
		return nil, nil
	}
	if b.Text != nil && !b.IsTruncated {
		return asUTF8(b.Text), nil
	}
	var raw []byte
	err := s.remote.Client.Do(ctx, func(ctx context.Context) (err error) {
		raw, _, err = s.remote.Client.REST.Git.GetBlobRaw(ctx, s.remote.Owner, s.remote.Name, b.OID)
		if err == nil && b.Text != nil && len(raw) < len(*b.Text) {
			return github.Incomplete("only part of the file")
		}
		return err
	})
	return asUTF8(new(string(raw))), err
}

// asUTF8 converts a file in UTF-16, which would not survive in a snapshot's JSON.
func asUTF8(text *string) *string {
	if text == nil {
		return nil
	}
	return new(textfile.AsUTF8(*text))
}

// addFilesAtEnds gives many snapshots their manifests and templates, which the cache keeps by commit.
func (s *Session) addFilesAtEnds(ctx context.Context, snaps []*snapshot.Snapshot, manifests []string, offered []*string) error {
	paths := slices.Concat(manifests, templatePaths())
	var commits []string
	for _, snap := range snaps {
		commits = append(commits, snap.From.SHA, snap.To.SHA)
	}
	if err := s.loadFiles(ctx, sortedSet(commits), paths); err != nil {
		return err
	}
	for _, snap := range snaps {
		before, _ := s.cache.Files(snap.From.SHA, paths)
		after, _ := s.cache.Files(snap.To.SHA, paths)
		for i, path := range manifests {
			module := snapshot.Module{Path: path, To: after[i]}
			if before != nil {
				module.From = before[i]
			}
			snap.Modules = append(snap.Modules, module)
		}
		snap.PullRequestTemplates = distinctTexts(slices.Concat(after[len(manifests):], offered))
	}
	return s.addCompanions(ctx, snaps...)
}

func (s *Session) loadFiles(ctx context.Context, commits, paths []string) error {
	const pathsPerQuery = 400
	commits = slices.DeleteFunc(commits, func(sha string) bool {
		_, known := s.cache.Files(sha, paths)
		return known || sha == ""
	})
	commits = s.loadFilesFromCheckout(ctx, commits, paths)
	var ends []*endQuery
	err := batchQuery[string, *endQuery]{
		size: max(1, pathsPerQuery/len(paths)),
		choose: func(q *graphql.Query, sha string) func() (*endQuery, string, error) {
			end := &endQuery{ref: history.Short(sha), paths: paths, end: snapshot.End{SHA: sha}}
			read := s.selectPaths(q, q.Commit(sha), end)
			return func() (*endQuery, string, error) { return end, "", read() }
		},
		store: func(_ string, end *endQuery) { ends = append(ends, end) },
	}.run(ctx, s, commits)
	for _, end := range ends {
		for i, file := range end.files {
			text, err := s.wholeText(ctx, file)
			if err != nil {
				return fmt.Errorf("reading %s: %w", paths[i], err)
			}
			s.cache.AddFile(end.end.SHA, paths[i], text)
		}
	}
	return err
}

// loadFilesFromCheckout returns the commits that the checkout cannot give all the files of; GitHub then does.
func (s *Session) loadFilesFromCheckout(ctx context.Context, commits, paths []string) []string {
	if s.opts.Clone == "" || len(commits) == 0 {
		return commits
	}
	files := checkout.Dir(s.opts.Clone).Files(ctx, commits, paths)
	for sha, texts := range files {
		for i, text := range texts {
			s.cache.AddFile(sha, paths[i], asUTF8(text))
		}
	}
	return slices.DeleteFunc(commits, func(sha string) bool { return files[sha] != nil })
}
