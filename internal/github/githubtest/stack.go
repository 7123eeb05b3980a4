package githubtest

import "fmt"

// LandStack merges pull requests, the bottom one first, with one merge commit, and returns that. Each is based on the
// head of the one before. The commit's subject names the top one, and every commit is linked only to the bottom one.
func (r *Repo) LandStack(prs ...PR) string {
	defer r.lock()()
	var stack []*pull
	for i, pr := range prs {
		pr.State = Merged
		if i > 0 {
			pr.Base = stack[i-1].Head
		}
		p := r.newPull(pr)
		stack = append(stack, p)
		r.branches[p.Head] = p.head()
	}
	bottom, top := stack[0], stack[len(stack)-1]
	message := fmt.Sprintf("Merge pull request #%d from %s\n\n%s", top.Number, top.Head, top.Title)
	merge := r.write(draft{parents: []*commit{r.tip(bottom.Base), top.head()}, message: message, byGitHub: true})
	r.branches[bottom.Base] = merge
	bottom.link(merge)
	for _, p := range stack {
		p.merge, p.mergedAt, p.updated = merge, merge.date, merge.date
		r.pulls[p.Number] = p
		for _, c := range p.commits {
			bottom.link(c)
		}
	}
	return merge.sha
}
