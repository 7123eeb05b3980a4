package fetch

import (
	"context"
	"maps"
	"slices"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/input/claims"
	"github.com/relnotes/relnotes/internal/input/description"
	"github.com/relnotes/relnotes/internal/input/parallel"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

// A follower gathers the pull requests of one snapshot, and what they and its commits name, a round at a time.
type follower struct {
	*Session
	snap *snapshot.Snapshot
	// inRange has the full SHAs of the commits that need no looking up, by their short ones.
	inRange map[string][]string
	found   map[pullref.Number]snapshot.PullRequest
	named   map[string]bool
	// These wait for the next round. A guess is of no use while it is open.
	pulls, guesses []pullref.Number
	commits        []string
	// ofDirectCommits are the claims of the commits that have no pull request.
	ofDirectCommits []claims.Claim
}

// addReferences gives the snapshots their pull requests, with all that they name through any chain.
func (s *Session) addReferences(ctx context.Context, drafts ...*draft) error {
	var followers []*follower
	for _, d := range drafts {
		followers = append(followers, newFollower(s, d.snap, d.also))
	}
	for slices.ContainsFunc(followers, (*follower).isWaiting) { // it ends, since each pull request is followed once
		if err := s.followRound(ctx, followers); err != nil {
			return err
		}
	}
	picked := make([][]pullref.Number, len(drafts))
	for i, f := range followers {
		drafts[i].arrivals, picked[i] = f.arrivals()
	}
	if err := s.loadCommitSubjects(ctx, sortedSet(slices.Concat(picked...))); err != nil {
		return err
	}
	for i, f := range followers {
		f.fillSnapshot(picked[i])
	}
	return nil
}

func (f *follower) isWaiting() bool { return len(f.pulls)+len(f.guesses)+len(f.commits) > 0 }

func (f *follower) fillSnapshot(picked []pullref.Number) {
	s, snap := f.Session, f.snap
	snap.PullRequests = make([]snapshot.PullRequest, 0, len(f.found))
	for _, number := range slices.Sorted(maps.Keys(f.found)) {
		pr := f.found[number]
		if slices.Contains(picked, number) {
			pr.CommitSubjects = s.pull(number).CommitSubjects
		}
		snap.PullRequests = append(snap.PullRequests, pr)
	}
	for _, name := range slices.Sorted(maps.Keys(f.named)) {
		if s.cache.IsCommit(name) {
			snap.NamedCommits = append(snap.NamedCommits, snapshot.NamedCommit{SHA: name, PullRequests: pullref.Convert[int](s.linked(name))})
		}
	}
}

func newFollower(s *Session, snap *snapshot.Snapshot, also []int) *follower {
	f := &follower{
		Session: s, snap: snap, pulls: pullref.Convert[pullref.Number](also),
		inRange: map[string][]string{}, found: map[pullref.Number]snapshot.PullRequest{}, named: map[string]bool{},
	}
	graphs := []*history.Graph{f.addSpan(snap.Range, snap.To)}
	if snap.Shipped != nil {
		graphs = append(graphs, f.addSpan(*snap.Shipped, snap.From))
	} else { // with two spans, each may name the other's commits
		for _, commit := range graphs[0].Commits {
			f.inRange[history.Short(commit.SHA)] = append(f.inRange[history.Short(commit.SHA)], commit.SHA)
		}
	}
	for _, graph := range graphs {
		for at, isDirect := range graph.WithoutPullRequest() {
			made := claims.OfCommit(graph.Commits[at].Message, !isDirect, s.repository)
			f.follow(made)
			if isDirect {
				f.ofDirectCommits = append(f.ofDirectCommits, made...)
			}
		}
	}
	return f
}

func (f *follower) addSpan(span snapshot.Span, tip snapshot.End) *history.Graph {
	f.pulls = append(f.pulls, pullref.Convert[pullref.Number](span.PullRequests)...)
	for _, branch := range span.Branches {
		f.pulls = append(f.pulls, pullref.Convert[pullref.Number](branch.Unplaced)...)
	}
	return history.OfSpan(span, tip.SHA)
}

func (f *follower) follow(made []claims.Claim) {
	for _, claim := range made {
		if claim.Needs&claims.OtherBranch != 0 && claim.Pull != 0 {
			f.guesses = append(f.guesses, claim.Pull)
		} else if claim.Pull != 0 {
			f.pulls = append(f.pulls, claim.Pull)
		}
		isNamed := func(sha string) bool { return history.IsAbbreviation(claim.Commit, sha) }
		if claim.Commit != "" && !slices.ContainsFunc(f.inRange[history.Short(claim.Commit)], isNamed) {
			f.commits = append(f.commits, claim.Commit)
		}
	}
}

func (s *Session) followRound(ctx context.Context, followers []*follower) error {
	var commits []string
	for _, f := range followers {
		f.keepWhatIsAtHand()
		commits = append(commits, f.commits...)
	}
	if err := s.loadLinks(ctx, nil, sortedSet(commits)); err != nil {
		return err
	}
	var numbers []pullref.Number
	for _, f := range followers {
		f.followCommits()
		numbers = append(append(numbers, f.pulls...), f.guesses...)
	}
	if err := s.loadPulls(ctx, numbers, false); err != nil {
		return err
	}
	for _, f := range followers {
		loaded := slices.Concat(f.pulls, slices.DeleteFunc(f.guesses, f.isKnownToBeOpen))
		f.pulls, f.guesses = nil, nil
		f.keep(loaded)
	}
	return nil
}

// keepWhatIsAtHand comes first, so that all that it names shares one query with the rest.
func (f *follower) keepWhatIsAtHand() {
	f.keep(slices.DeleteFunc(slices.Clone(f.pulls), func(number pullref.Number) bool {
		_, _, current := f.cache.Pull(number)
		return !current
	}))
}

// followCommits takes those whose links have been loaded.
func (f *follower) followCommits() {
	for _, name := range f.commits {
		f.named[name] = true
		f.cache.KnownSince(name, f.snap.To.Date)
		f.pulls = append(f.pulls, f.linked(name)...)
	}
	f.commits = nil
	f.guesses = slices.DeleteFunc(f.guesses, f.isKnownToBeOpen)
}

func (f *follower) isKnownToBeOpen(number pullref.Number) bool {
	pull, known, _ := f.cache.Pull(number)
	return known && !pull.Merged() && pull.ClosedAt.IsZero()
}

func (f *follower) keep(numbers []pullref.Number) {
	var added []pullref.Number
	for _, number := range numbers {
		pull := f.pull(number)
		if _, seen := f.found[number]; seen || !pull.Exists {
			continue
		}
		pull.Files, pull.MoreFiles, pull.CommitSubjects = nil, false, nil // the cache may have them, but they were not asked for
		f.found[number] = pull.PullRequest
		added = append(added, number)
	}
	read := func(number *pullref.Number) []claims.Claim {
		pull := f.found[*number]
		return claims.OfPullRequest(&pull, description.Scan(pull.Body), f.repository)
	}
	for _, made := range parallel.Map(added, read) {
		f.follow(made)
	}
}

// arrivals are the pull requests that commits without one name. Those that are picked may have been so only in part.
func (f *follower) arrivals() (all, picked []pullref.Number) {
	for _, claim := range f.ofDirectCommits {
		if _, found := f.found[claim.Pull]; found && claim.Verb != claims.Reverts {
			all = append(all, claim.Pull)
		}
		if claim.Verb == claims.Backports && f.named[claim.Commit] {
			picked = append(picked, f.linked(claim.Commit)...)
		}
	}
	return append(all, picked...), sortedSet(picked)
}

// linked lists the merged pull requests of a commit whose links have been loaded.
func (s *Session) linked(sha string) []pullref.Number {
	var numbers []pullref.Number
	links, _ := s.cache.Link(sha)
	for _, link := range links {
		numbers = append(numbers, link.Number)
	}
	return numbers
}

func (s *Session) loadCommitSubjects(ctx context.Context, numbers []pullref.Number) error {
	numbers = slices.DeleteFunc(slices.Clone(numbers), func(number pullref.Number) bool { return s.pull(number).CommitSubjects != nil })
	store := func(number pullref.Number, commits []ownCommit) {
		pull := s.pull(number)
		for _, own := range commits {
			pull.CommitSubjects = append(pull.CommitSubjects, history.Subject(own.Commit.Message))
		}
		s.cache.AddPull(pull)
	}
	return batchQuery[pullref.Number, []ownCommit]{
		stage: "reading the commits that were picked", size: 20, choose: selectOwnCommits, store: store, skip: s.skipCommits,
	}.run(ctx, s, numbers)
}
