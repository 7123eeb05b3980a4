package githubtest

import (
	"fmt"
	"slices"
)

// RenameLabel keeps the label's ID, and moves no pull request's update time.
func (r *Repo) RenameLabel(old, name string) {
	defer r.lock()()
	r.labels[r.labelIndex(old)] = name
	for _, p := range r.pulls {
		if at := slices.Index(p.Labels, old); at >= 0 {
			p.Labels[at] = name
		}
	}
}

// DeleteLabel takes the label off every pull request, and moves no update time.
func (r *Repo) DeleteLabel(name string) {
	defer r.lock()()
	r.labels[r.labelIndex(name)] = ""
	for _, p := range r.pulls {
		p.Labels = slices.DeleteFunc(p.Labels, func(label string) bool { return label == name })
	}
}

// labelIndex numbers the labels in the order in which they are first needed.
func (r *Repo) labelIndex(name string) int {
	if !slices.Contains(r.labels, name) {
		r.labels = append(r.labels, name)
	}
	return slices.Index(r.labels, name)
}

func labelID(index int) string { return fmt.Sprintf("LA_%d", index) }

func (e *execution) label(name string) node {
	return node{"__typename": "Label", "id": labelID(e.Repo.labelIndex(name)), "name": name}
}

// labelsByID answers Query.nodes, which finds only labels here.
func (e *execution) labelsByID(a args) any {
	ids, _ := a["ids"].([]any)
	if len(ids) > 100 {
		return e.reject("nodes takes at most 100 IDs, not %d", len(ids))
	}
	nodes := make([]node, len(ids))
	for index, name := range e.Repo.labels {
		if at := slices.Index(ids, any(labelID(index))); at >= 0 && name != "" {
			nodes[at] = e.label(name)
		}
	}
	return nodes
}
