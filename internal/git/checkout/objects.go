package checkout

import (
	"context"
	"encoding/hex"
	"path/filepath"
	"strconv"
	"strings"
)

// An Object is a file or folder as git stores it.
type Object struct {
	// Entries are a folder's, and Content is a file's.
	Entries []Entry
	Content []byte
}

// An Entry is one name in a folder.
type Entry struct {
	Name, OID string
	Mode      int
}

// IsFolder is false for a submodule.
func (e Entry) IsFolder() bool { return e.Mode == 0o40000 }

// IsLink is true of a symbolic link, whose content is its target.
func (e Entry) IsLink() bool { return e.Mode == 0o120000 }

// IsSubmodule is true of a commit of another repository.
func (e Entry) IsSubmodule() bool { return e.Mode == 0o160000 }

// Objects returns those of the objects that the checkout has. A name is an object's id, or "SHA:" for a commit's top folder.
func (d Dir) Objects(ctx context.Context, names []string) map[string]Object {
	objects := map[string]Object{}
	rest, _ := d.run(ctx, strings.Join(names, "\n")+"\n", "cat-file", "--batch") // a partial clone fails on what it lacks
	for _, name := range names {
		var header string
		header, rest, _ = strings.Cut(rest, "\n")
		fields := strings.Fields(header)
		if len(fields) != 3 {
			continue // it is missing
		}
		size, err := strconv.Atoi(fields[2])
		if err != nil || size >= len(rest) {
			break
		}
		content := rest[:size]
		rest = rest[size+1:]
		if fields[1] == "tree" {
			objects[name] = Object{Entries: parseTree(content, len(fields[0])/2)}
		} else {
			objects[name] = Object{Content: []byte(content)}
		}
	}
	return objects
}

func parseTree(content string, idSize int) []Entry {
	var entries []Entry
	for {
		header, rest, found := strings.Cut(content, "\x00")
		if !found || len(rest) < idSize {
			return entries
		}
		octal, name, _ := strings.Cut(header, " ")
		mode, _ := strconv.ParseInt(octal, 8, 32) // git wrote it
		entries = append(entries, Entry{Name: name, OID: hex.EncodeToString([]byte(rest[:idSize])), Mode: int(mode)})
		content = rest[idSize:]
	}
}

// MergeBase returns the commit at which two histories part, or "" if the checkout cannot tell.
func (d Dir) MergeBase(ctx context.Context, a, b string) string {
	base, _ := d.git(ctx, "merge-base", "--end-of-options", a, b)
	if base != a && base != b && d.Holds(ctx) != nil {
		return "" // a later one may be hidden where the history is cut
	}
	return base
}

// LastPushed returns the nearest commit of HEAD's first parents that a remote's branch has, or "" if there is none.
func (d Dir) LastPushed(ctx context.Context) string {
	listed, _ := d.git(ctx, "rev-list", "--first-parent", "--boundary", "HEAD", "--not", "--remotes", "--")
	for line := range strings.Lines(listed) {
		if sha, isBoundary := strings.CutPrefix(strings.TrimSpace(line), "-"); isBoundary {
			return sha
		}
	}
	return ""
}

// IsSparse is true if files can be missing from the working tree without having been deleted.
func (d Dir) IsSparse(ctx context.Context) bool {
	setting, _ := d.git(ctx, "config", "--bool", "core.sparseCheckout")
	return setting == "true"
}

// WorkingTree returns the way to the top of the checkout, and the folder's path from there. A bare repository has none.
func (d Dir) WorkingTree(ctx context.Context) (top Dir, path string, found bool) {
	out, err := d.git(ctx, "rev-parse", "--is-inside-work-tree", "--show-cdup", "--show-prefix")
	lines := strings.Split(out, "\n")
	if err != nil || len(lines) != 3 || lines[0] != "true" {
		return "", "", false
	}
	return Dir(filepath.Join(string(d), lines[1])), strings.TrimSuffix(lines[2], "/"), true
}
