package githubtest

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
)

const maxBlobText = 512_000

func missing(format string, a ...any) gqlError {
	return gqlError{Type: "NOT_FOUND", Message: "Could not resolve " + fmt.Sprintf(format, a...) + "."}
}

func (e *execution) root() node {
	return node{
		"__typename": "Query",
		"rateLimit":  node{"limit": 1000, "remaining": 990, "resetAt": time.Unix(0, 0).UTC()},
		"viewer":     node{"login": Viewer, "url": webURL + "/apps/github-actions"},
		"search":     e.search,
		"nodes":      e.labelsByID,
		"repository": func(a args) any {
			name := a.string("owner") + "/" + a.string("name")
			if !e.knownAs(name) {
				return missing("to a Repository with the name '%s'", name)
			}
			return e.repository()
		},
	}
}

// search knows one question: how many of an author's pull requests were merged before a time, or up to it.
func (e *execution) search(a args) any {
	var repo, author, bound string
	_, err := fmt.Sscanf(a.string("query"), "repo:%s is:pr is:merged author:%s merged:<%s", &repo, &author, &bound)
	bound, isInclusive := strings.CutPrefix(bound, "=")
	at, timeErr := time.Parse(time.RFC3339, bound)
	if err != nil || timeErr != nil || repo != e.name {
		return e.reject("the search %q is not modelled", a["query"])
	}
	count := 0
	for _, p := range e.Repo.pulls {
		isIndexed := !slices.Contains(e.Repo.PrivateUsers, p.Author) && !slices.Contains(e.unindexed, p.Number)
		isInTime := p.mergedAt.Before(at) || (isInclusive && p.mergedAt.Equal(at))
		if p.State == Merged && p.Author == author && isIndexed && isInTime {
			count++
		}
	}
	return node{"issueCount": count}
}

func (e *execution) repository() node {
	return node{
		"nameWithOwner":        e.name,
		"url":                  webURL + "/" + e.name,
		"defaultBranchRef":     func(args) any { return e.ref("refs/heads/"+DefaultBranch, "refs/heads/") },
		"isPrivate":            e.Repo.IsPrivate,
		"viewerPermission":     nil, // as for an app
		"object":               e.lookUp,
		"refs":                 e.refs,
		"pullRequests":         e.pullRequests,
		"pullRequestTemplates": e.pullRequestTemplates,
		"ref": func(a args) any {
			full, c := e.Repo.ref(a.string("qualifiedName"))
			if c == nil {
				return nil
			}
			return e.ref(full, strings.Join(strings.SplitAfterN(full, "/", 3)[:2], ""))
		},
		"pullRequest": func(a args) any {
			number, _ := a.int("number")
			if p := e.Repo.pulls[number]; p != nil {
				return e.pull(p)
			}
			return missing("to a PullRequest with the number of %d", number)
		},
	}
}

// lookUp answers Repository.object.
func (e *execution) lookUp(a args) any {
	expression := cmp.Or(a.string("oid"), a.string("expression"))
	rev, path, hasPath := strings.Cut(expression, ":")
	c := e.Repo.resolve(rev, nil)
	switch {
	case c == nil && e.Repo.objects[expression].kind == "blob":
		return e.blob(expression)
	case c == nil && e.Repo.objects[expression].kind == "tree":
		return e.tree(expression)
	case c == nil:
		return nil
	case hasPath && path == "":
		return e.tree(c.tree.sha)
	case hasPath:
		return e.entry(c, path)
	}
	full, _ := e.Repo.ref(rev)
	if name, ok := strings.CutPrefix(full, "refs/tags/"); ok && e.Repo.tags[name].sha != c.sha {
		return node{"__typename": "Tag", "oid": e.Repo.tags[name].sha, "target": e.commit(c)}
	}
	return e.commit(c)
}

func (e *execution) ref(full, prefix string) node {
	return node{
		"name":   strings.TrimPrefix(full, prefix),
		"target": func(args) any { return e.lookUp(args{"expression": full}) },
		"compare": func(a args) any {
			head := e.Repo.resolve(a.string("headRef"), nil)
			if head == nil {
				return missing("head ref '%s'", a.string("headRef"))
			}
			_, base := e.Repo.ref(full)
			d := e.Repo.diverge(base, head)
			if d.mergeBase == nil {
				return nil
			}
			return node{"aheadBy": len(d.ahead), "behindBy": d.behind}
		},
	}
}

func (e *execution) refs(a args) any {
	prefix := a.string("refPrefix")
	if !strings.HasSuffix(prefix, "/") {
		return e.reject("refPrefix %q must end with a slash", prefix)
	}
	var names []string
	for name := range e.Repo.branches {
		names = append(names, "refs/heads/"+name)
	}
	for name := range e.Repo.tags {
		names = append(names, "refs/tags/"+name)
	}
	names = slices.DeleteFunc(names, func(full string) bool {
		name, ok := strings.CutPrefix(full, prefix)
		return !ok || !strings.Contains(strings.ToLower(name), strings.ToLower(a.string("query")))
	})
	slices.Sort(names)
	order, _ := a["orderBy"].(obj)
	if order["field"] == "TAG_COMMIT_DATE" {
		slices.SortStableFunc(names, func(x, y string) int { return e.Repo.must(x).date.Compare(e.Repo.must(y).date) })
	}
	if order["direction"] == "DESC" {
		slices.Reverse(names)
	}
	return connection(e, a, names, func(full string) node { return e.ref(full, prefix) })
}

func (e *execution) commit(c *commit) node {
	return node{
		"__typename": "Commit", "oid": c.sha, "committedDate": c.date, "message": c.message,
		"tree":    func(args) any { return e.tree(c.tree.sha) },
		"parents": func(a args) any { return connection(e, a, c.parents, e.commit) },
		"history": func(a args) any { return connection(e, a, changing(a.string("path"), e.history(c)), e.commit) },
		"file": func(a args) any {
			if object := e.entry(c, a.string("path")); object != nil {
				return node{"object": object}
			}
			return missing("file for path '%s'", a.string("path"))
		},
		"associatedPullRequests": func(a args) any {
			pulls := slices.DeleteFunc(slices.Clone(c.pulls), func(p *pull) bool { return p.Repo == "" && slices.Contains(e.lagging, p.Number) })
			slices.SortStableFunc(pulls, byCreation)
			return connection(e, a, pulls, e.pull)
		},
	}
}

// history caches log, which would otherwise run again for every page.
func (s *Server) history(c *commit) []*commit {
	if s.logs[c] == nil {
		s.logs[c] = log(c)
	}
	return s.logs[c]
}

// changing keeps the commits in which a file differs from that of every parent. With no path it keeps all.
func changing(path string, commits []*commit) []*commit {
	if path == "" {
		return commits
	}
	return slices.DeleteFunc(slices.Clone(commits), func(c *commit) bool {
		own, exists := c.tree.files[path]
		isSame := func(parent *commit) bool { return parent.tree.files[path] == own }
		return slices.ContainsFunc(c.parents, isSame) || (len(c.parents) == 0 && !exists)
	})
}

// entry returns the Blob or Tree at path, or nil.
func (e *execution) entry(c *commit, path string) any {
	if f, ok := c.tree.files[path]; ok {
		return e.blob(f.blob)
	}
	below := map[string]file{}
	for name, f := range c.tree.files {
		if rest, ok := strings.CutPrefix(name, path+"/"); ok {
			below[rest] = f
		}
	}
	if len(below) == 0 {
		return nil
	}
	return e.tree(e.Repo.storeTree(below))
}

func (e *execution) blob(sha string) node {
	text := e.Repo.objects[sha].data
	n := node{"__typename": "Blob", "oid": sha, "byteSize": len(text), "text": nil, "isBinary": true, "isTruncated": false}
	if !strings.Contains(text, "\x00") {
		n["text"], n["isBinary"], n["isTruncated"] = text[:min(len(text), maxBlobText)], false, len(text) > maxBlobText
	}
	return n
}

// byCreation takes numbers as the order in which pull requests were opened.
func byCreation(a, b *pull) int { return a.Number - b.Number }

func (e *execution) pullRequests(a args) any {
	// A list argument may arrive as a bare value; no state's name contains another's.
	states, base := strings.ToLower(fmt.Sprint(a["states"])), a.string("baseRefName")
	pulls := slices.DeleteFunc(slices.Collect(maps.Values(e.Repo.pulls)), func(p *pull) bool {
		return a["states"] != nil && !strings.Contains(states, string(p.State)) || base != "" && p.Base != base ||
			a["headRefName"] != nil && p.Head != a.string("headRefName")
	})
	order, _ := a["orderBy"].(obj)
	if order["field"] == "UPDATED_AT" {
		slices.SortFunc(pulls, func(a, b *pull) int { return a.updated.Compare(b.updated) })
	} else {
		slices.SortFunc(pulls, byCreation)
	}
	if order["direction"] == "DESC" {
		slices.Reverse(pulls)
	}
	return connection(e, a, pulls, e.pull)
}

func (e *execution) pull(p *pull) node {
	changedFiles := len(p.Files)
	if p.Huge {
		changedFiles = 0
	}
	n := node{
		"number": p.Number, "title": p.Title, "author": actor(p.Author),
		"url":   fmt.Sprintf("%s/%s/pull/%d", webURL, cmp.Or(p.Repo, e.name), p.Number),
		"state": strings.ToUpper(string(p.State)), "merged": p.State == Merged,
		"mergedAt": nil, "closedAt": nil, "mergeCommit": nil, "updatedAt": p.updated,
		"baseRefName": p.Base, "headRefName": p.Head, "headRefOid": p.head().sha,
		"isCrossRepository": p.Fork, "changedFiles": changedFiles,
		"body": func(args) any {
			e.bodies++
			return p.Body
		},
		"repository": func(args) any {
			if p.Repo != "" {
				return node{"nameWithOwner": p.Repo, "url": webURL + "/" + p.Repo}
			}
			return e.repository()
		},
		"labels": func(a args) any {
			return connection(e, a, p.Labels, e.label)
		},
		"milestone": milestone(p.Milestone),
		"closingIssuesReferences": func(a args) any {
			return connection(e, a, p.Closes, e.issue)
		},
		"files": func(a args) any {
			e.timesOut = e.timesOut || p.BrokenFiles
			if p.Huge {
				return nil
			}
			return connection(e, a, p.Files, func(path string) node { return node{"path": path} })
		},
		"commits": func(a args) any {
			return connection(e, a, p.commits, func(c *commit) node {
				if p.NullCommit && c == p.commits[0] {
					return nil
				}
				return node{"commit": e.commit(c)}
			})
		},
	}
	if p.State == Merged {
		n["mergedAt"], n["closedAt"] = p.mergedAt, p.mergedAt
	}
	if p.State == Closed {
		n["closedAt"] = p.head().date
	}
	if p.merge != nil && !p.NoMergeCommit {
		n["mergeCommit"] = func(args) any { return e.commit(p.merge) }
	}
	return n
}

func actor(login string) any {
	if login == "" {
		return nil
	}
	if app, ok := strings.CutSuffix(login, "[bot]"); ok {
		return node{"__typename": "Bot", "login": app, "url": webURL + "/apps/" + app}
	}
	return node{"__typename": "User", "login": login, "url": webURL + "/" + login}
}

// connection returns the page of items that first, last and after select.
func connection[T any](e *execution, a args, items []T, toNode func(T) node) any {
	start, end := 0, len(items)
	if a["after"] != nil {
		raw, _ := base64.StdEncoding.DecodeString(a.string("after"))
		digits, ok := strings.CutPrefix(string(raw), "cursor:")
		offset, err := strconv.Atoi(digits)
		if !ok || err != nil || offset < 0 {
			return e.reject("%q is not a cursor that this server returned", a["after"])
		}
		start = min(offset, end)
	}
	if last, ok := a.int("last"); ok {
		start = max(start, end-last)
	} else {
		first, _ := a.int("first")
		end = min(end, start+first)
	}
	nodes, page := []node{}, node{"hasNextPage": end < len(items), "endCursor": nil}
	for _, item := range items[start:end] {
		nodes = append(nodes, toNode(item))
	}
	if len(nodes) > 0 {
		page["endCursor"] = base64.StdEncoding.EncodeToString(fmt.Appendf(nil, "cursor:%d", end))
	}
	return node{"totalCount": len(items), "pageInfo": page, "nodes": nodes}
}

// reject fails the test for an argument that only shows as bad when it is used.
func (e *execution) reject(format string, a ...any) gqlError {
	message := fmt.Sprintf(format, a...)
	e.t.Errorf("githubtest: invalid query: %s", message)
	return gqlError{Message: message}
}
