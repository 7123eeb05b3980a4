// Package checkout reads a local git repository. It never changes one, and never lets git fetch.
package checkout

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/failure"
)

// ErrDistrusted is git's "dubious ownership", which is common in containers.
var ErrDistrusted = failure.Input("git will not read the checkout, because another user owns it")

// A Dir is a checkout, a bare repository, a worktree, or a folder inside one.
type Dir string

func (d Dir) git(ctx context.Context, args ...string) (string, error) {
	out, err := d.run(ctx, "", args...)
	return strings.TrimSuffix(out, "\n"), err
}

func (d Dir) run(ctx context.Context, input string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "git", append([]string{"-C", string(d), "--no-replace-objects", "-c", "protocol.allow=never"}, args...)...)
	cmd.Env = append(os.Environ(), "GIT_OPTIONAL_LOCKS=0", "GIT_NO_LAZY_FETCH=1", "GIT_GRAFT_FILE="+os.DevNull)
	var stdout strings.Builder
	var stderr bytes.Buffer
	cmd.Stdin = strings.NewReader(input)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); err != nil {
		if strings.Contains(stderr.String(), "safe.directory") { // the rest of the message is translated
			return "", failure.WithHint(ErrDistrusted, `if you trust it, run "git config --global --add safe.directory" with its full path`)
		}
		if lines := strings.Split(strings.TrimSpace(stderr.String()), "\n"); stderr.Len() > 0 {
			return "", fmt.Errorf("git %s: %s (%w)", args[0], lines[len(lines)-1], err)
		}
		return "", fmt.Errorf("git %s: %w", args[0], err)
	}
	return stdout.String(), nil
}

// Check fails if the folder is not in a git repository.
func (d Dir) Check(ctx context.Context) error {
	_, err := d.git(ctx, "rev-parse", "--git-dir")
	return err
}

// Top is the way to the top of the checkout, or the folder itself if it is not in one.
func (d Dir) Top(ctx context.Context) string {
	up, _ := d.git(ctx, "rev-parse", "--show-cdup") // empty on failure
	return filepath.Join(string(d), up)
}

// Remotes returns the addresses of upstream and origin, in that order, where they exist.
func (d Dir) Remotes(ctx context.Context) []string {
	var addresses []string
	for _, name := range []string{"upstream", "origin"} {
		if address, err := d.git(ctx, "remote", "get-url", name); err == nil {
			addresses = append(addresses, address)
		}
	}
	return addresses
}

// Tags lists the newest first. It is empty if there is no checkout.
func (d Dir) Tags(ctx context.Context) []string {
	names, _ := d.git(ctx, "for-each-ref", "--sort=-creatordate", "--format=%(refname:lstrip=2)", "refs/tags")
	return strings.Fields(names)
}

// Mainline gives the messages of HEAD and its latest first parents. It is empty if there is no checkout.
func (d Dir) Mainline(ctx context.Context, most int) []string {
	commits, _ := d.log(ctx, "--first-parent", "--max-count="+strconv.Itoa(most), "HEAD")
	var messages []string
	for _, commit := range commits {
		messages = append(messages, commit.Message)
	}
	return messages
}

// Resolve returns the commit that a revision names here.
func (d Dir) Resolve(ctx context.Context, revision string) (string, error) {
	return d.git(ctx, "rev-parse", "--verify", "--end-of-options", revision+"^{commit}")
}

// Holds says why the history of these commits cannot be read here, if it cannot.
// Equal SHAs mean equal history, so it does not matter where the checkout came from.
func (d Dir) Holds(ctx context.Context, ends ...snapshot.End) error {
	switch shallow, err := d.git(ctx, "rev-parse", "--is-shallow-repository"); {
	case err != nil:
		return err
	case shallow != "false":
		return errors.New("it is shallow")
	}
	for _, end := range ends {
		if end.SHA == "" {
			continue
		}
		if _, err := d.git(ctx, "cat-file", "-e", end.SHA+"^{commit}"); err != nil {
			return fmt.Errorf("it does not have %s as GitHub has it", end.Ref)
		}
	}
	return nil
}

// Files returns the texts of each commit's files, with nil for one that it lacks.
// It leaves out a commit if the checkout does not have all of them, as in a partial clone.
func (d Dir) Files(ctx context.Context, shas, paths []string) map[string][]*string {
	idsAt := map[string][]string{}
	texts := map[string]*string{}
	for _, sha := range shas {
		if ids, err := d.blobIDs(ctx, sha, paths); err == nil {
			idsAt[sha] = ids
			for _, id := range ids {
				texts[id] = nil
			}
		}
	}
	delete(texts, "")
	for id, blob := range d.Objects(ctx, slices.Sorted(maps.Keys(texts))) {
		texts[id] = new(string(blob.Content))
	}
	isLacking := func(id string) bool { return id != "" && texts[id] == nil }
	files := map[string][]*string{}
	for sha, ids := range idsAt {
		if slices.ContainsFunc(ids, isLacking) {
			continue
		}
		for _, id := range ids {
			files[sha] = append(files[sha], texts[id])
		}
	}
	return files
}

// blobIDs has an empty one for each path that is not a file of the commit.
func (d Dir) blobIDs(ctx context.Context, sha string, paths []string) ([]string, error) {
	args := []string{"--literal-pathspecs", "ls-tree", "-z", "--full-tree", sha, "--"}
	for _, file := range paths { // thousands of files would not fit on a command line, but their folders do
		if folder := path.Dir(file) + "/"; !slices.Contains(args, folder) {
			args = append(args, folder)
		}
	}
	listing, err := d.git(ctx, args...)
	if err != nil {
		return nil, err
	}
	listed := map[string]string{}
	for entry := range strings.SplitSeq(listing, "\x00") {
		details, file, _ := strings.Cut(entry, "\t")
		_, listed[file], _ = strings.Cut(details, " blob ")
	}
	ids := make([]string, len(paths))
	for i, file := range paths {
		ids[i] = listed[file]
	}
	return ids, nil
}

// Count counts the commits that tip reaches and base does not. The base may be empty.
func (d Dir) Count(ctx context.Context, base, tip string) (int, error) {
	out, err := d.git(ctx, "rev-list", "--count", span(base, tip), "--")
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(out)
}

// Log lists the commits that Count counts.
func (d Dir) Log(ctx context.Context, base, tip string) ([]snapshot.Commit, error) {
	return d.log(ctx, span(base, tip))
}

func (d Dir) log(ctx context.Context, selection ...string) ([]snapshot.Commit, error) {
	// Unlike git log, rev-list ignores the user's settings. NUL is the one byte that no message holds.
	out, err := d.git(ctx, slices.Concat([]string{"rev-list", "--encoding=UTF-8", "--format=%P%n%B%x00"}, selection, []string{"--"})...)
	if err != nil {
		return nil, err
	}
	var commits []snapshot.Commit
	for record := range strings.SplitSeq(out, "\x00") {
		sha, rest, ok := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(record, "\n"), "commit "), "\n")
		if ok {
			parents, message, _ := strings.Cut(rest, "\n")
			commits = append(commits, snapshot.Commit{SHA: sha, Parents: strings.Fields(parents), Message: message})
		}
	}
	return commits, nil
}

func span(base, tip string) string {
	if base == "" {
		return tip
	}
	return base + ".." + tip
}
