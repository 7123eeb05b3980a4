package fetch

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/checkout"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/github"
	"github.com/relnotes/relnotes/internal/github/graphql"
	"github.com/relnotes/relnotes/internal/input/claims"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

const (
	noteFolder        = ".changelog"
	noteFilesPerQuery = 250
)

// A noteRequest names the pull requests whose files are wanted as a commit has them.
type noteRequest struct {
	commit string
	pulls  []int
}

type pathAt struct{ commit, path string }

func noteFile(number int) string { return fmt.Sprintf("%s/%d.txt", noteFolder, number) }

// AddNoteFiles gives a snapshot the files .changelog/N.txt of its pull requests, as TO has them.
// If it has no range, each pull request's is read as that one left it, so that an open one has its own.
func (s *Session) AddNoteFiles(ctx context.Context, snap *snapshot.Snapshot) (err error) {
	var all []int
	for _, pull := range snap.PullRequests {
		all = append(all, pull.Number)
	}
	requests := []noteRequest{{snap.To.SHA, all}}
	if len(snap.Range.Commits) == 0 && len(all) > 0 {
		requests = nil
		for _, pull := range snap.PullRequests {
			commit := s.pull(pullref.Number(pull.Number)).HeadCommit
			if !pull.MergedAt.IsZero() {
				commit = cmp.Or(pull.MergeCommit, commit)
			}
			requests = append(requests, noteRequest{commit, []int{pull.Number}})
		}
	}
	snap.NoteFolders, err = s.readNoteFolders(ctx, requests)
	return err
}

// noteRequests asks each range's TO for the files of its pull requests, and a part's tip for those that no range has.
func (f *follower) noteRequests(h *snapshot.History, ranges []*snapshot.Snapshot) []noteRequest {
	broughtBy := map[string][]int{}
	for _, named := range h.NamedCommits {
		broughtBy[named.SHA] = named.PullRequests
	}
	var requests []noteRequest
	isAsked := map[int]bool{}
	ask := func(commit string, pulls []int) {
		pulls = f.withThoseNamed(pulls, broughtBy)
		requests = append(requests, noteRequest{commit, pulls})
		for _, number := range pulls {
			isAsked[number] = true
		}
	}
	for _, snap := range ranges {
		pulls := slices.Clone(snap.Range.PullRequests)
		for _, commit := range snap.Range.Commits {
			if len(commit.PullRequests) == 0 {
				pulls = append(pulls, f.namedBy(claims.OfCommit(commit.Message, false, f.repository), broughtBy)...)
			}
		}
		ask(snap.To.SHA, pulls)
	}
	for _, part := range h.Parts {
		if rest := slices.DeleteFunc(slices.Clone(part.PullRequests), func(n int) bool { return isAsked[n] }); len(rest) > 0 {
			ask(part.Tip.SHA, rest)
		}
	}
	return requests
}

// withThoseNamed adds the pull requests that some backport, revert or land, through any chain.
func (f *follower) withThoseNamed(pulls []int, broughtBy map[string][]int) []int {
	seen := map[int]bool{}
	for queue := slices.Clone(pulls); len(queue) > 0; queue = queue[1:] {
		if number := queue[0]; !seen[number] {
			seen[number] = true
			queue = append(queue, f.wanted.Originals[number]...)
			queue = append(queue, f.found[pullref.Number(number)].Inner...)
			queue = append(queue, f.namedBy(f.claimsOf[pullref.Number(number)], broughtBy)...)
		}
	}
	return slices.Sorted(maps.Keys(seen))
}

func (f *follower) namedBy(made []claims.Claim, broughtBy map[string][]int) []int {
	var pulls []int
	for _, claim := range made {
		if claim.Pull != 0 {
			pulls = append(pulls, int(claim.Pull))
		}
		if claim.Commit == "" {
			continue
		}
		pulls = append(pulls, broughtBy[claim.Commit]...)
		if commit := f.commit(claim.Commit); commit != nil {
			pulls = append(pulls, commit.PullRequests...)
		}
	}
	return pulls
}

// readNoteFolders gives one folder for each commit. It asks for files only where the folder exists.
func (s *Session) readNoteFolders(ctx context.Context, requests []noteRequest) ([]snapshot.NoteFolder, error) {
	pullsAt := map[string][]int{}
	var folders []pathAt
	for _, request := range requests {
		if _, isListed := pullsAt[request.commit]; !isListed && request.commit != "" {
			folders = append(folders, pathAt{request.commit, noteFolder})
		}
		pullsAt[request.commit] = append(pullsAt[request.commit], request.pulls...)
	}
	for _, folder := range folders {
		s.loadNoteFolderFromCheckout(ctx, folder.commit, pullsAt[folder.commit])
	}
	if err := s.loadNotePaths(ctx, folders); err != nil {
		return nil, err
	}
	var files []pathAt
	for _, folder := range folders {
		if s.noteText(folder) != nil {
			for _, number := range sortedSet(pullsAt[folder.commit]) {
				files = append(files, pathAt{folder.commit, noteFile(number)})
			}
		}
	}
	if err := s.loadNotePaths(ctx, files); err != nil {
		return nil, err
	}
	var read []snapshot.NoteFolder
	for _, at := range folders {
		folder := snapshot.NoteFolder{Commit: at.commit, Exists: s.noteText(at) != nil, Files: map[string]*string{}}
		for _, number := range pullsAt[at.commit] {
			folder.Files[strconv.Itoa(number)] = s.noteText(pathAt{at.commit, noteFile(number)})
		}
		read = append(read, folder)
	}
	return read, nil
}

// noteText is nil for a path that does not exist. The folder itself has an empty text.
func (s *Session) noteText(at pathAt) *string {
	if texts, isKnown := s.cache.Files(at.commit, []string{at.path}); isKnown {
		return texts[0]
	}
	return nil
}

// loadNotePaths asks GitHub for those that the cache lacks. Paths of many commits share a query.
func (s *Session) loadNotePaths(ctx context.Context, paths []pathAt) error {
	unknown := slices.DeleteFunc(slices.Clone(paths), func(at pathAt) bool {
		_, isKnown := s.cache.Files(at.commit, []string{at.path})
		return isKnown
	})
	entries := map[pathAt]*treeEntry{}
	err := batchQuery[pathAt, *treeEntry]{
		stage: "reading " + noteFolder, size: noteFilesPerQuery, choose: s.selectNotePath,
		store: func(at pathAt, entry *treeEntry) { entries[at] = entry },
	}.run(ctx, s, unknown)
	if err != nil {
		return err
	}
	for at, entry := range entries {
		var text *string
		isFile := entry != nil && entry.Object != nil && entry.Object.Blob.OID != ""
		switch {
		case at.path == noteFolder && entry != nil && !isFile:
			text = new("")
		case at.path != noteFolder && isFile:
			if text, err = s.wholeText(ctx, &entry.Object.Blob); err != nil {
				return fmt.Errorf("reading %s: %w", at.path, err)
			}
		}
		s.cache.AddFile(at.commit, at.path, text)
	}
	return nil
}

func (s *Session) selectNotePath(q *graphql.Query, at pathAt) func() (*treeEntry, string, error) {
	field, sha := graphql.SelectOfCommit[treeEntry](q, q.Commit(at.commit), "file(path:"+q.Variable(at.path)+")")
	return func() (*treeEntry, string, error) {
		commit := history.Short(at.commit)
		isUnexplained := field.Get() == nil && !field.NotFound() && s.isFirstNull("a note file")
		if sha() != at.commit || isUnexplained || (field.Get() != nil && field.Get().Object == nil) {
			return nil, "", github.Incomplete("nothing for %s at %s", at.path, commit)
		}
		return field.Get(), "", nil
	}
}

// loadNoteFolderFromCheckout caches what the checkout can tell, and leaves the rest to GitHub.
func (s *Session) loadNoteFolderFromCheckout(ctx context.Context, commit string, pulls []int) {
	if s.opts.Clone == "" {
		return
	}
	top, found := checkout.Dir(s.opts.Clone).Objects(ctx, []string{commit + ":"})[commit+":"]
	if !found {
		return
	}
	if !slices.ContainsFunc(top.Entries, func(e checkout.Entry) bool { return e.Name == noteFolder && e.IsFolder() }) {
		s.cache.AddFile(commit, noteFolder, nil)
		return
	}
	s.cache.AddFile(commit, noteFolder, new(""))
	var paths []string
	for _, number := range pulls {
		paths = append(paths, noteFile(number))
	}
	s.loadFilesFromCheckout(ctx, []string{commit}, paths)
}
