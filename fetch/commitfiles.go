package fetch

import (
	"context"
	"maps"
	"path"
	"slices"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/checkout"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/github"
	"github.com/relnotes/relnotes/internal/github/graphql"
)

const foldersPerQuery = 50

// addCommitFiles gives their changed files to the commits that have no pull request and are no merges.
func (f *follower) addCommitFiles(ctx context.Context) error {
	var direct []*snapshot.Commit
	for i := range f.parts {
		part := &f.parts[i]
		part.Commits = slices.Clone(part.Commits) // the cache may hold the same list
		graph := history.OfSpan(part.Span, part.Tip.SHA)
		isDirect := graph.WithoutPullRequest()
		for j, commit := range part.Commits {
			if at, found := graph.Position(commit.SHA); found && isDirect[at] && len(commit.Parents) < 2 {
				direct = append(direct, &part.Commits[j])
			}
		}
	}
	unknown := slices.DeleteFunc(slices.Clone(direct), func(commit *snapshot.Commit) bool {
		_, known := f.cache.ChangedFiles(commit.SHA)
		return known
	})
	changed, err := f.changedFiles(ctx, unknown)
	if err != nil {
		return err
	}
	for sha, files := range changed {
		f.cache.AddChangedFiles(sha, sortedSet(files))
	}
	for _, commit := range direct {
		commit.Files, commit.HasFiles = f.cache.ChangedFiles(commit.SHA)
	}
	return nil
}

// changedFiles asks the checkout if it can tell, and else GitHub.
func (s *Session) changedFiles(ctx context.Context, commits []*snapshot.Commit) (map[string][]string, error) {
	var shas []string
	for _, commit := range commits {
		shas = append(shas, commit.SHA)
	}
	if dir := checkout.Dir(s.opts.Clone); len(shas) > 0 && dir != "" && dir.Holds(ctx) == nil {
		if changed, err := dir.ChangedFiles(ctx, shas); err == nil {
			return changed, nil
		}
	}
	return s.compareTrees(ctx, commits)
}

// A changedFolder is one folder before and after a commit, as git names trees. A name is empty where it does not exist.
type changedFolder struct{ commit, path, before, after string }

// compareTrees descends into the folders that differ, one level of all commits at a time.
// GraphQL has no list of a commit's files, and REST would take a request for each commit.
func (s *Session) compareTrees(ctx context.Context, commits []*snapshot.Commit) (map[string][]string, error) {
	changed := map[string][]string{}
	var level []changedFolder
	for _, commit := range commits {
		changed[commit.SHA] = nil
		root := changedFolder{commit: commit.SHA, after: commit.SHA + ":"}
		if len(commit.Parents) > 0 {
			root.before = commit.Parents[0] + ":"
		}
		level = append(level, root)
	}
	for len(level) > 0 {
		listings, err := s.listFolders(ctx, level)
		if err != nil {
			return nil, err
		}
		var next []changedFolder
		for _, folder := range level {
			files, inner := folder.differences(listings[folder.before], listings[folder.after])
			changed[folder.commit] = append(changed[folder.commit], files...)
			next = append(next, inner...)
		}
		level = next
	}
	return changed, nil
}

// A folderListing has a folder's entries by name.
type folderListing map[string]checkout.Entry

func (f changedFolder) differences(before, after folderListing) (files []string, inner []changedFolder) {
	for _, name := range sortedSet(slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))) {
		if before[name] == after[name] {
			continue
		}
		where := path.Join(f.path, name)
		if isFileEntry(before[name]) || isFileEntry(after[name]) {
			files = append(files, where)
		}
		if old, fresh := treeOf(before[name]), treeOf(after[name]); old != fresh {
			inner = append(inner, changedFolder{f.commit, where, old, fresh})
		}
	}
	return files, inner
}

func isFileEntry(entry checkout.Entry) bool { return entry.OID != "" && !entry.IsFolder() }

// treeOf is empty unless the entry is a folder.
func treeOf(entry checkout.Entry) string {
	if !entry.IsFolder() {
		return ""
	}
	return entry.OID
}

func (s *Session) listFolders(ctx context.Context, folders []changedFolder) (map[string]folderListing, error) {
	var trees []string
	for _, folder := range folders {
		trees = append(trees, folder.before, folder.after)
	}
	listings := map[string]folderListing{}
	err := batchQuery[string, folderListing]{
		stage: "listing the files of commits", size: foldersPerQuery, choose: selectFolderListing,
		store: func(tree string, listing folderListing) { listings[tree] = listing },
	}.run(ctx, s, slices.DeleteFunc(sortedSet(trees), func(tree string) bool { return tree == "" }))
	return listings, err
}

func selectFolderListing(q *graphql.Query, tree string) func() (folderListing, string, error) {
	field := graphql.Select[struct {
		Tree struct{ Entries []checkout.Entry } `graphql:"... on Tree"`
	}](q, "object(expression:%s)", q.Variable(tree))
	return func() (folderListing, string, error) {
		if field.Get() == nil || field.Get().Tree.Entries == nil {
			return nil, "", github.Incomplete("nothing for the folder %s", tree)
		}
		listing := folderListing{}
		for _, entry := range field.Get().Tree.Entries {
			if entry.OID == "" {
				return nil, "", github.Incomplete("only a part of the folder %s", tree)
			}
			listing[entry.Name] = entry
		}
		return listing, "", nil
	}
}
