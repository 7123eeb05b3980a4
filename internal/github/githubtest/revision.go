package githubtest

import (
	"cmp"
	"strconv"
	"strings"
)

// ref finds a branch or tag by its full or short name. The branch wins a tie,
// the opposite of git, to expose clients that leave a tag unqualified.
func (r *Repo) ref(name string) (full string, c *commit) {
	for _, prefix := range []string{"", "refs/", "refs/heads/", "refs/tags/"} {
		full = prefix + name
		if short, ok := strings.CutPrefix(full, "refs/heads/"); ok && r.branches[short] != nil {
			return full, r.branches[short]
		}
		if short, ok := strings.CutPrefix(full, "refs/tags/"); ok && r.tags[short].target != nil {
			return full, r.tags[short].target
		}
	}
	return "", nil
}

// resolve returns the commit that a rev-parse expression names, or nil.
func (r *Repo) resolve(rev string, marks map[string]*commit) *commit {
	if i := strings.LastIndexAny(rev, "~^"); i >= 0 {
		return ancestor(r.resolve(rev[:i], marks), rev[i:])
	}
	if rev == "HEAD" {
		return r.branches[DefaultBranch]
	}
	_, c := r.ref(rev)
	if c = cmp.Or(r.commits[rev], c, marks[rev]); c != nil || len(rev) < 4 {
		return c
	}
	prefix := strings.ToLower(rev)
	for _, candidate := range r.order {
		if strings.HasPrefix(candidate.sha, prefix) {
			if c != nil {
				return nil // ambiguous
			}
			c = candidate
		}
	}
	return c
}

// ancestor applies one suffix: ~N, ^N or ^{commit}.
func ancestor(c *commit, suffix string) *commit {
	if c == nil || suffix == "^{commit}" || suffix == "^{}" || suffix == "^0" {
		return c
	}
	n, err := strconv.Atoi(cmp.Or(suffix[1:], "1"))
	if err != nil || n < 0 {
		return nil
	}
	steps, parent := n, 0
	if suffix[0] == '^' {
		steps, parent = 1, n-1
	}
	for range steps {
		if parent < 0 || parent >= len(c.parents) {
			return nil
		}
		c = c.parents[parent]
	}
	return c
}

func (r *Repo) must(rev string) *commit {
	c := r.resolve(cmp.Or(rev, "HEAD"), r.marks)
	if c == nil {
		fail("unknown revision %q", rev)
	}
	return c
}

func (r *Repo) mustAll(revs []string) []*commit {
	var all []*commit
	for _, rev := range revs {
		all = append(all, r.must(rev))
	}
	return all
}

func (r *Repo) tip(branch string) *commit {
	if r.branches[branch] == nil {
		fail("unknown branch %q", branch)
	}
	return r.branches[branch]
}
