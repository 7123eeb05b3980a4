package githubtest

import (
	"crypto/sha1"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

type gitObject struct{ kind, data string }

type commit struct {
	sha     string
	seq     int // creation order, so always above the parents'
	parents []*commit
	message string
	date    time.Time
	tree    *snapshot
	pulls   []*pull
}

// snapshot is an immutable set of files. Commits that write nothing share
// their parent's, which keeps long histories cheap.
type snapshot struct {
	sha   string
	files map[string]file
}

type file struct {
	blob    string
	written int // the later write wins a merge, so merges never conflict
}

func (r *Repo) store(kind, data string) string {
	sha := fmt.Sprintf("%x", sha1.Sum(fmt.Appendf(nil, "%s %d\x00%s", kind, len(data), data)))
	r.objects[sha] = gitObject{kind, data}
	return sha
}

// overlay returns base with those of files that are newer than its own.
func (r *Repo) overlay(base *snapshot, files map[string]file) *snapshot {
	newer := map[string]file{}
	for path, f := range files {
		if f.written > base.files[path].written {
			newer[path] = f
		}
	}
	if len(newer) == 0 {
		return base
	}
	all := maps.Clone(base.files)
	maps.Copy(all, newer)
	return &snapshot{r.storeTree(all), all}
}

func (r *Repo) storeTree(files map[string]file) string {
	// Git sorts a directory as if its name ended in a slash.
	entries, dirs := map[string]string{}, map[string]map[string]file{}
	for path, f := range files {
		dir, rest, nested := strings.Cut(path, "/")
		if !nested {
			entries[path] = "100644 " + path + "\x00" + rawSHA(f.blob)
			continue
		}
		if dirs[dir] == nil {
			dirs[dir] = map[string]file{}
		}
		dirs[dir][rest] = f
	}
	for dir, sub := range dirs {
		entries[dir+"/"] = "40000 " + dir + "\x00" + rawSHA(r.storeTree(sub))
	}
	var b strings.Builder
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		b.WriteString(entries[name])
	}
	return r.store("tree", b.String())
}

func rawSHA(sha string) string {
	raw, _ := hex.DecodeString(sha) // always our own hex
	return string(raw)
}

// draft is a commit before it has a SHA.
type draft struct {
	parents  []*commit
	replays  *commit // a squashed or rebased commit, whose files come along
	message  string
	date     time.Time
	files    map[string]string
	byGitHub bool // another committer, so a rebase never keeps a SHA
}

func (r *Repo) write(d draft) *commit {
	c := &commit{seq: len(r.order), parents: d.parents, message: strings.TrimRight(d.message, "\n"), date: r.at(d.date), tree: r.empty}
	sources := d.parents
	if d.replays != nil {
		sources = append(slices.Clip(sources), d.replays)
	}
	for i, p := range sources {
		if i == 0 {
			c.tree = p.tree
		} else if p.tree != c.tree {
			c.tree = r.overlay(c.tree, p.tree.files)
		}
	}
	written := map[string]file{}
	for path, text := range d.files {
		written[path] = file{r.store("blob", text), c.seq + 1}
	}
	c.tree = r.overlay(c.tree, written)

	committer := "Dev"
	if d.byGitHub {
		committer = "GitHub"
	}
	raw := "tree " + c.tree.sha + "\n"
	for _, p := range c.parents {
		raw += "parent " + p.sha + "\n"
	}
	c.sha = r.store("commit", fmt.Sprintf("%sauthor %s\ncommitter %s\n\n%s\n", raw, ident("Dev", c.date), ident(committer, c.date), c.message))
	if same := r.commits[c.sha]; same != nil {
		return same
	}
	r.commits[c.sha] = c
	r.order = append(r.order, c)
	return c
}

func ident(name string, date time.Time) string {
	return fmt.Sprintf("%s <%s@example.com> %d +0000", name, strings.ToLower(name), date.Unix())
}
