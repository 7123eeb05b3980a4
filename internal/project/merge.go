package project

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"

	"github.com/relnotes/relnotes/config"
	"github.com/relnotes/relnotes/internal/files/folder"
	"github.com/relnotes/relnotes/internal/files/overlay"
	"github.com/relnotes/relnotes/internal/files/textfile"
)

// errUnrelated means that a checkout which seemed to be of a fork has no history in common with the repository.
var errUnrelated = errors.New("the checkout is of another project")

// A merger lays the default branch's files over the disk, except where the checkout has changed them itself.
type merger struct {
	Options
	store      *store
	tip        source
	tipCommit  string
	isSnapshot bool
	// head is the checkout's commit, if there is a checkout.
	head string
	// base is where head left the default branch. It is empty until a file differs, unless git can tell.
	base string
	// hasHistory is set if git can tell, and so has the default branch's commits since then.
	hasHistory bool

	files overlay.Files
	// committed is the result without the checkout's uncommitted changes.
	committed Tree
	// ownChanges are the paths at which the checkout's change outranks a different file of the default branch.
	ownChanges map[string]bool
	// contested are the paths that both the checkout's commits and the default branch have changed, in different ways.
	contested []string
	// merged are the paths that have been asked for.
	merged []string
}

// merge settles every file at or under the paths.
func (m *merger) merge(ctx context.Context, paths []string) error {
	m.merged = append(m.merged, paths...)
	atTip, err := m.tip.read(ctx, paths)
	if err != nil {
		return err
	}
	maps.Copy(m.committed, atTip)
	if m.Checkout == "" {
		for at, content := range atTip {
			m.files.Replacements[at] = overlay.Replacement{Shown: content}
		}
		return nil
	}
	atHead, err := m.filesAtHead(ctx, paths)
	if err != nil {
		return err
	}
	atBase := atHead
	if !maps.EqualFunc(atTip, atHead, bytes.Equal) {
		if atBase, err = m.filesLastShared(ctx, paths, atTip, atHead); err != nil {
			return err
		}
	}
	isSparse := m.Checkout.IsSparse(ctx)
	for _, at := range pathsOfEither(atTip, atHead) {
		if isSparse || !overlay.Same(atTip[at], atHead[at]) {
			m.settle(at, versions{base: atBase[at], tip: atTip[at], head: atHead[at]}, isSparse)
		}
	}
	return nil
}

// versions are those of one file. Each is nil where the file is not there.
type versions struct{ base, tip, head []byte }

// settle shows the default branch's file, unless the checkout has changed its own since the two parted.
func (m *merger) settle(at string, file versions, isSparse bool) {
	wanted := file.tip
	if !overlay.Same(file.head, file.base) || (m.KeepsConfig && isConfig(at)) {
		wanted = file.head
	}
	if !overlay.Same(wanted, file.tip) && !overlay.Same(file.tip, file.base) {
		m.contested = append(m.contested, at)
	}
	m.committed[at] = wanted
	if wanted == nil {
		delete(m.committed, at)
	}
	onDisk, err := textfile.ReadIfThere(m.nameOf(at), textfile.SizeLimit)
	isLeftOut := isSparse && onDisk == nil
	isUncommitted := err != nil || (!isLeftOut && !sameLines(onDisk, file.head))
	if isUncommitted || !overlay.Same(wanted, file.tip) {
		m.ownChanges[at] = true
	}
	if !isUncommitted && !sameLines(onDisk, wanted) {
		m.files.Replacements[at] = overlay.Replacement{Shown: wanted, Covered: onDisk}
	}
}

func isConfig(at string) bool {
	return slices.ContainsFunc(config.Folders(), func(inner string) bool { return config.IsFileName(path.Join(inner, path.Base(at))) })
}

// filesAtHead takes the disk for the commit of a checkout that git does not read.
func (m *merger) filesAtHead(ctx context.Context, paths []string) (Tree, error) {
	if !m.IsUnreadable {
		return commitFiles{m.store, m.head}.read(ctx, paths)
	}
	tree := Tree{}
	for _, named := range paths {
		inside, _ := folder.Files(os.DirFS(m.nameOf(named))) // whoever reads a file later reports a fault in it
		for _, name := range append(inside, ".") {
			at := path.Join(named, name)
			if at != named && !isMapOrRecord(at) {
				tree[at] = []byte{}
			} else if content, _ := textfile.ReadIfThere(m.nameOf(at), textfile.SizeLimit); content != nil {
				tree[at] = content
			}
		}
	}
	return tree, nil
}

// filesLastShared gives each file as the checkout and the default branch last had it in common.
func (m *merger) filesLastShared(ctx context.Context, paths []string, atTip, atHead Tree) (Tree, error) {
	shared, base := Tree{}, ""
	var err error
	if !m.IsUnreadable {
		if base, err = m.mergeBase(ctx, atTip); err != nil {
			return nil, err
		}
		if shared, err = (commitFiles{m.store, base}).read(ctx, paths); err != nil {
			return nil, err
		}
	}
	changed := Tree{}
	for _, at := range pathsOfEither(atTip, atHead) {
		if !overlay.Same(atHead[at], shared[at]) && !overlay.Same(atHead[at], atTip[at]) {
			changed[at] = atHead[at]
		}
	}
	outdated, err := m.outdated(ctx, changed, atTip, base)
	for _, at := range outdated {
		shared[at] = atHead[at]
	}
	return shared, err
}

// mergeBase is the commit where the checkout left the default branch.
// GitHub's word for it is good for as long as neither the checkout nor those files of the default branch change.
func (m *merger) mergeBase(ctx context.Context, atTip Tree) (string, error) {
	key := m.head + " " + fingerprint(atTip)
	base := cmp.Or(m.base, m.store.cached.MergeBases[key])
	if base == "" {
		var err error
		if m.base, err = m.askMergeBase(ctx); err != nil {
			return "", err
		}
		base = m.base
	}
	m.store.cached.MergeBases[key] = base
	return base, nil
}

func pathsOfEither(a, b Tree) []string {
	paths := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(paths)
	return slices.Compact(paths)
}

// sameLines compares two files, allowing for the line ends that git converts as it checks a file out.
func sameLines(a, b []byte) bool {
	return (a == nil) == (b == nil) && bytes.Equal(withLF(a), withLF(b))
}

func withLF(content []byte) []byte { return bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n")) }

// askMergeBase gives the checkout's own commit where GitHub cannot tell, as for unrelated histories.
// Only uncommitted changes then count as the checkout's own.
func (m *merger) askMergeBase(ctx context.Context) (string, error) {
	if m.isSnapshot { // its files have the committed changes already
		return m.head, nil
	}
	if m.store.remote == nil {
		return "", errNotAtHand
	}
	m.store.isChanged = true
	base, err := m.store.askMergeBase(ctx, m.tipCommit, m.head)
	if pushed := m.Checkout.LastPushed(ctx); err == nil && base == "" && pushed != "" {
		base, err = m.store.askMergeBase(ctx, m.tipCommit, pushed)
	}
	if err == nil && base == "" && m.MayBeFork {
		return "", errUnrelated
	}
	return cmp.Or(base, m.head), err
}

// fingerprint changes when any of the files does.
func fingerprint(tree Tree) string {
	sum := sha256.New()
	for _, at := range slices.Sorted(maps.Keys(tree)) {
		fmt.Fprintf(sum, "%q %q\n", at, tree[at])
	}
	return fmt.Sprintf("%.16x", sum.Sum(nil))
}

// searchedFolders are those that may hold the configuration, the nearest first.
func (o Options) searchedFolders() []string { return withParents(cmp.Or(o.Start, ".")) }

func withParents(folder string) []string {
	if folder == "." {
		return []string{folder}
	}
	return append([]string{folder}, withParents(path.Dir(folder))...)
}
