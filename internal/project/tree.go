package project

import (
	"context"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/git/checkout"
)

const (
	fileLimit = 100_000
	linkLimit = 40
)

// A Tree holds some files of one commit, by their path in the repository.
type Tree = map[string][]byte

// A source is one version of the repository's files.
type source interface {
	// list gives the names in a folder, which may be missing.
	list(ctx context.Context, folder string) ([]string, error)
	// read gives the files at or under the paths.
	read(ctx context.Context, paths []string) (Tree, error)
}

// A commitFiles is the source of one commit.
type commitFiles struct {
	*store
	commit string
}

// A place is an entry, with the path that it was reached by, and the one that it has once links are followed.
type place struct {
	checkout.Entry
	path, realPath string
	// links counts those that were followed on the way.
	links int
}

// find follows links that stay in the repository. It returns nil if nothing is there.
func (c commitFiles) find(ctx context.Context, name string, links int) (*place, error) {
	if !fs.ValidPath(name) {
		return nil, nil
	}
	at := &place{Entry: checkout.Entry{OID: topFolder(c.commit), Mode: 0o40000}, realPath: ".", links: links}
	for part := range strings.SplitSeq(name, "/") {
		if part == "." {
			break
		}
		if !at.IsFolder() {
			return nil, nil
		}
		if err := c.load(ctx, []string{at.OID}); err != nil {
			return nil, err
		}
		entries := c.objects[at.OID].Entries
		index := slices.IndexFunc(entries, func(entry checkout.Entry) bool { return entry.Name == part })
		if index < 0 {
			return nil, nil
		}
		var err error
		if at, err = c.enter(ctx, at, entries[index]); at == nil {
			return nil, err
		}
	}
	at.path = name
	return at, nil
}

// enter steps from a folder to one of its entries. It returns nil for a submodule, and for a link that leads nowhere.
func (c commitFiles) enter(ctx context.Context, folder *place, entry checkout.Entry) (*place, error) {
	inner := &place{entry, path.Join(folder.path, entry.Name), path.Join(folder.realPath, entry.Name), folder.links}
	switch {
	case entry.IsSubmodule(), !fs.ValidPath(entry.Name):
		return nil, nil
	case !entry.IsLink():
		return inner, nil
	case inner.links >= linkLimit:
		return nil, failure.Input("%s: too many links in the repository lead to each other", inner.realPath)
	}
	if err := c.load(ctx, []string{entry.OID}); err != nil {
		return nil, err
	}
	target := string(c.objects[entry.OID].Content)
	if path.IsAbs(target) {
		return nil, nil
	}
	found, err := c.find(ctx, path.Join(folder.realPath, target), inner.links+1)
	if found == nil || isUnder(folder.realPath, found.realPath) { // a link to a folder above would never end
		return nil, err
	}
	found.path = inner.path
	return found, nil
}

func isUnder(name, folder string) bool {
	return folder == "." || name == folder || strings.HasPrefix(name, folder+"/")
}

func (c commitFiles) list(ctx context.Context, folder string) ([]string, error) {
	at, err := c.find(ctx, folder, 0)
	if at == nil || !at.IsFolder() {
		return nil, err
	}
	if err := c.load(ctx, []string{at.OID}); err != nil {
		return nil, err
	}
	var names []string
	for _, entry := range c.objects[at.OID].Entries {
		names = append(names, entry.Name)
	}
	return names, nil
}

// read goes down one level of folders at a time, so that each level shares its requests.
func (c commitFiles) read(ctx context.Context, paths []string) (Tree, error) {
	var level []*place
	for _, name := range paths {
		at, err := c.find(ctx, name, 0)
		if err != nil {
			return nil, err
		}
		if at != nil {
			level = append(level, at)
		}
	}
	tree := Tree{}
	for count := 0; len(level) > 0; {
		var oids []string
		for _, at := range level {
			oids = append(oids, at.OID)
		}
		if err := c.load(ctx, oids); err != nil {
			return nil, err
		}
		for _, oid := range oids {
			count += len(c.objects[oid].Entries)
		}
		if count > fileLimit {
			return nil, failure.Input("the configuration names more than the limit of 100,000 files")
		}
		var err error
		if level, err = c.addLevel(ctx, tree, level); err != nil {
			return nil, err
		}
	}
	return tree, nil
}

// addLevel adds the loaded files to the tree, and returns what is to be read in the loaded folders.
func (c commitFiles) addLevel(ctx context.Context, tree Tree, level []*place) (next []*place, err error) {
	for _, at := range level {
		if !at.IsFolder() {
			tree[at.path] = append([]byte{}, c.objects[at.OID].Content...)
		}
		for _, entry := range c.objects[at.OID].Entries {
			inner, err := c.enter(ctx, at, entry)
			switch {
			case err != nil:
				return nil, err
			case inner == nil:
			case inner.IsFolder() || isMapOrRecord(inner.path):
				next = append(next, inner)
			default:
				tree[inner.path] = []byte{} // it is never read, but shows that its folder exists
			}
		}
	}
	return next, nil
}

func isMapOrRecord(name string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(path.Ext(name)))
}

// savedFiles is the source of the files that a snapshot keeps.
type savedFiles Tree

func (s savedFiles) list(_ context.Context, folder string) ([]string, error) {
	var names []string
	for name := range s {
		if path.Dir(name) == folder {
			names = append(names, path.Base(name))
		}
	}
	return names, nil
}

func (s savedFiles) read(_ context.Context, paths []string) (Tree, error) {
	tree := Tree{}
	for name, content := range s {
		if slices.ContainsFunc(paths, func(folder string) bool { return isUnder(name, folder) }) {
			tree[name] = append([]byte{}, content...)
		}
	}
	return tree, nil
}
