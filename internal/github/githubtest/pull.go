package githubtest

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// Method is a way to land a pull request.
type Method string

// The merge methods.
const (
	Merge  Method = "merge"
	Squash Method = "squash"
	Rebase Method = "rebase"
)

// State is the state of a pull request.
type State string

// The states.
const (
	Open   State = "open"
	Closed State = "closed"
	Merged State = "merged"
)

// PR describes a pull request. Only Number is required.
type PR struct {
	Number int
	Title  string // default "Change NUMBER"
	Body   string
	Author string // "" is a deleted account, "name[bot]" an app
	Labels []string

	Milestone string
	Closes    []Issue

	Base string // default main
	Head string // default "pr-NUMBER"; an existing branch brings its commits, unless Fork
	Fork bool
	From string // where the head starts; default the tip of Base

	Files    []string          // changed paths; only the API shows them, so they cost no trees
	Huge     bool              // GitHub will neither list nor count its files
	Contents map[string]string // changed files that git holds too

	BrokenFiles bool // every query for its files times out
	NullCommit  bool // the first of its commits is always null

	Commits  int       // new head commits; default len(Messages), or 1 if it would have none
	Messages []string  // of those commits; default the title
	Started  time.Time // their date; default Date
	Date     time.Time // of the merge

	// For Land.
	By            Method // default Merge
	Subject       string // replaces the whole message of the merge or squash commit
	NoMergeCommit bool   // the API answers null for mergeCommit

	// For AddPR.
	State       State    // default Merged if Repo or MergeCommit is set, else Open
	Repo        string   // another repository of the fork network
	Shares      []string // existing commits that are the pull request's own
	MergeCommit string   // an existing commit; with Repo, default the last of Shares
}

type pull struct {
	PR
	commits           []*commit
	merge             *commit
	mergedAt, updated time.Time
}

// Note returns a pull request body that holds text in a release-note block.
func Note(text string) string {
	return "```release-note\n" + strings.TrimSuffix(text, "\n") + "\n```\n"
}

// Land merges a new pull request and returns the new tip of its base.
func (r *Repo) Land(pr PR) string {
	defer r.lock()()
	if pr.State != "" || pr.Repo != "" || pr.MergeCommit != "" || pr.Shares != nil {
		fail("pr %d: state, repo, shares and a merge commit are for pull requests that are not landed", pr.Number)
	}
	if !slices.Contains([]Method{"", Merge, Squash, Rebase}, pr.By) {
		fail("pr %d: unknown merge method %q", pr.Number, pr.By)
	}
	pr.State = Merged
	p := r.newPull(pr)
	tip, head := r.tip(p.Base), p.head()
	land := func(d draft) {
		d.parents, d.date, d.byGitHub = append([]*commit{tip}, d.parents...), p.Date, true
		tip = r.write(d)
		p.link(tip)
	}
	switch p.By {
	case Squash:
		land(draft{replays: head, message: cmp.Or(p.Subject, fmt.Sprintf("%s (#%d)", p.Title, p.Number))})
	case Rebase:
		for _, c := range p.commits {
			if len(c.parents) < 2 {
				land(draft{replays: c, message: c.message})
			}
		}
	default:
		owner, _, _ := strings.Cut(r.name, "/")
		if p.Fork {
			owner = cmp.Or(p.Author, "ghost")
		}
		message := fmt.Sprintf("Merge pull request #%d from %s/%s\n\n%s", p.Number, owner, p.Head, p.Title)
		land(draft{parents: []*commit{head}, message: cmp.Or(p.Subject, message)})
	}
	r.branches[p.Base], p.merge, p.mergedAt = tip, tip, tip.date
	r.register(p)
	return tip.sha
}

// AddPR records a pull request without moving a branch: one that is open or
// closed, belongs to another repository, or shares another's merge commit. It
// returns the SHA of the head.
func (r *Repo) AddPR(pr PR) string {
	defer r.lock()()
	if pr.By != "" || pr.Subject != "" {
		fail("pr %d: a merge method and subject are for pull requests that are landed", pr.Number)
	}
	if pr.State == "" && (pr.Repo != "" || pr.MergeCommit != "") {
		pr.State = Merged
	}
	if pr.State = cmp.Or(pr.State, Open); !slices.Contains([]State{Open, Closed, Merged}, pr.State) {
		fail("pr %d: unknown state %q", pr.Number, pr.State)
	}
	p := r.newPull(pr)
	if p.State == Merged {
		if p.MergeCommit != "" {
			p.merge = r.must(p.MergeCommit)
			p.link(p.merge)
		} else if p.Repo != "" {
			p.merge = p.head()
		}
		p.mergedAt = r.at(p.Date)
	}
	r.register(p)
	return p.head().sha
}

// Edit changes the title, body, author or labels of a pull request and makes it
// the most recently updated one. The function must not call the Repo.
func (r *Repo) Edit(number int, edit func(*PR)) {
	defer r.lock()()
	p := r.pulls[number]
	if p == nil {
		fail("unknown pr %d", number)
	}
	pr := p.PR
	edit(&pr)
	p.Title, p.Body, p.Author, p.Labels = pr.Title, pr.Body, pr.Author, slices.Clone(pr.Labels)
	p.updated = r.at(time.Time{})
}

// newPull fills in the defaults and writes the head commits.
func (r *Repo) newPull(pr PR) *pull {
	if pr.Number < 1 || pr.Repo == "" && r.pulls[pr.Number] != nil {
		fail("pr number %d is invalid or taken", pr.Number)
	}
	p := &pull{PR: pr, commits: r.mustAll(pr.Shares)}
	p.Title = cmp.Or(p.Title, fmt.Sprintf("Change %d", p.Number))
	p.Base = cmp.Or(p.Base, DefaultBranch)
	p.Head = cmp.Or(p.Head, fmt.Sprintf("pr-%d", p.Number))
	p.Labels, p.Files = slices.Clone(p.Labels), slices.Clone(p.Files)
	for _, path := range slices.Sorted(maps.Keys(p.Contents)) {
		if !slices.Contains(p.Files, path) {
			p.Files = append(p.Files, path)
		}
	}

	var head *commit
	if len(p.commits) > 0 {
		head = p.head()
	} else {
		base := r.tip(p.Base)
		head = base
		if p.From != "" {
			head = r.must(p.From)
		} else if branch := r.branches[p.Head]; branch != nil && !p.Fork {
			head = branch
		}
		p.commits = r.diverge(base, head).ahead
	}
	n := max(p.Commits, len(p.Messages))
	if n == 0 && (len(p.commits) == 0 || len(p.Contents) > 0) {
		n = 1
	}
	for i := range n {
		d := draft{parents: []*commit{head}, message: p.Title, date: cmp.Or(p.Started, p.Date)}
		if i < len(p.Messages) {
			d.message = p.Messages[i]
		} else if n > 1 {
			d.message = fmt.Sprintf("%s, part %d", p.Title, i+1)
		}
		if i == n-1 {
			d.files = p.Contents
		}
		head = r.write(d)
		p.commits = append(p.commits, head)
	}
	return p
}

func (r *Repo) register(p *pull) {
	for _, c := range p.commits {
		p.link(c)
	}
	p.updated = r.at(time.Time{})
	if p.Repo == "" {
		r.pulls[p.Number] = p
		r.marks[fmt.Sprintf("pr:%d", p.Number)] = cmp.Or(p.merge, p.head())
	}
}

func (p *pull) head() *commit { return p.commits[len(p.commits)-1] }

func (p *pull) link(c *commit) {
	if !slices.Contains(c.pulls, p) {
		c.pulls = append(c.pulls, p)
	}
}
