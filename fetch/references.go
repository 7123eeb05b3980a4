package fetch

import (
	"context"
	"maps"
	"slices"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/input/claims"
	"github.com/relnotes/relnotes/internal/input/parallel"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

// A follower gathers a history: the pull requests of its commits, and all that those name, a round at a time.
type follower struct {
	*Session
	wanted Options
	parts  []snapshot.Part
	// floor is the commit that the first part starts after.
	floor string
	// inParts has the commits that need no looking up, by their short SHA.
	inParts map[string][]*snapshot.Commit
	found   map[pullref.Number]snapshot.PullRequest
	named   map[string]bool

	// claimsOf has those of each pull request that was found, and claimsInParts those of the parts' own pull requests and commits.
	claimsOf      map[pullref.Number][]claims.Claim
	claimsInParts []claimBy
	// ofCommits are the claims of commits without a pull request, and all reverts.
	ofCommits []claims.Claim

	// These wait for the next round. A guess is of no use while it is open.
	pulls, guesses []pullref.Number
	commits        []string
}

// A claimBy is a claim with the pull request that makes it, if that is known.
type claimBy struct {
	claims.Claim
	by pullref.Number
}

// A listedPart is the commits that a tip adds, before their pull requests are known.
type listedPart struct {
	from, tip snapshot.End
	commits   *history.Graph
}

func (s *Session) newFollower(wanted Options) *follower {
	return &follower{
		Session: s, wanted: wanted, pulls: pullref.Convert[pullref.Number](wanted.Also),
		inParts: map[string][]*snapshot.Commit{}, found: map[pullref.Number]snapshot.PullRequest{}, named: map[string]bool{},
		claimsOf: map[pullref.Number][]claims.Claim{},
	}
}

// addParts finds the pull requests of some commits, and follows what they name through any chain.
func (f *follower) addParts(ctx context.Context, listed []listedPart) error {
	spans, err := f.buildSpans(ctx, listed, f.wanted.Thorough)
	if err != nil {
		return err
	}
	var graphs []*history.Graph
	for i, span := range spans {
		f.parts = append(f.parts, snapshot.Part{Span: span, Tip: listed[i].tip})
		graphs = append(graphs, history.OfSpan(span, listed[i].tip.SHA))
		for at := range graphs[i].Commits {
			commit := &graphs[i].Commits[at]
			f.inParts[history.Short(commit.SHA)] = append(f.inParts[history.Short(commit.SHA)], commit)
		}
	}
	for i, span := range spans {
		f.followSpan(span, graphs[i])
	}
	if err := f.followAll(ctx); err != nil {
		return err
	}
	for _, span := range spans {
		for _, number := range pullref.Convert[pullref.Number](span.PullRequests) {
			for _, claim := range f.claimsOf[number] {
				f.claimsInParts = append(f.claimsInParts, claimBy{claim, number})
			}
		}
	}
	return nil
}

// commit finds one of the parts' by a name that may be abbreviated, or returns nil.
func (f *follower) commit(name string) *snapshot.Commit {
	for _, commit := range f.inParts[history.Short(name)] {
		if history.IsAbbreviation(name, commit.SHA) {
			return commit
		}
	}
	return nil
}

func (f *follower) followSpan(span snapshot.Span, graph *history.Graph) {
	f.pulls = append(f.pulls, pullref.Convert[pullref.Number](span.PullRequests)...)
	for _, branch := range span.Branches {
		f.pulls = append(f.pulls, pullref.Convert[pullref.Number](branch.Unplaced)...)
	}
	for at, isDirect := range graph.WithoutPullRequest() {
		made := claims.OfCommit(graph.Commits[at].Message, !isDirect, f.repository)
		f.follow(made, isDirect)
		for _, claim := range made {
			f.claimsInParts = append(f.claimsInParts, claimBy{claim, pullref.Number(graph.PullRequestOf(history.Position(at)))})
		}
	}
}

func (f *follower) follow(made []claims.Claim, isOfDirectCommit bool) {
	for _, claim := range made {
		if claim.Needs&claims.OtherBranch != 0 && claim.Pull != 0 {
			f.guesses = append(f.guesses, claim.Pull)
		} else if claim.Pull != 0 {
			f.pulls = append(f.pulls, claim.Pull)
		}
		if claim.Commit != "" && f.commit(claim.Commit) == nil && !f.named[claim.Commit] {
			f.commits = append(f.commits, claim.Commit)
		}
		if isOfDirectCommit || claim.Verb == claims.Reverts {
			f.ofCommits = append(f.ofCommits, claim)
		}
	}
}

// followAll ends, since each pull request and commit is followed once.
func (f *follower) followAll(ctx context.Context) error {
	for len(f.pulls)+len(f.guesses)+len(f.commits) > 0 {
		if err := f.followRound(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (f *follower) followRound(ctx context.Context) error {
	// What is at hand comes first, so that all that it names shares one query with the rest.
	f.keep(slices.DeleteFunc(slices.Clone(f.pulls), func(number pullref.Number) bool {
		_, _, isCurrent := f.cache.Pull(number)
		return !isCurrent
	}))
	names := sortedSet(f.commits)
	f.commits = nil
	if err := f.loadLinks(ctx, nil, names); err != nil {
		return err
	}
	for _, name := range names {
		f.followCommit(name)
	}
	f.guesses = slices.DeleteFunc(f.guesses, f.isKnownToBeOpen)
	if err := f.loadPulls(ctx, slices.Concat(f.pulls, f.guesses), false); err != nil {
		return err
	}
	loaded := slices.Concat(f.pulls, slices.DeleteFunc(f.guesses, f.isKnownToBeOpen))
	f.pulls, f.guesses = nil, nil
	f.keep(loaded)
	return nil
}

// followCommit goes on to the pull requests of a commit that has been looked up or, if it has none, to what its message names.
func (f *follower) followCommit(name string) {
	f.named[name] = true
	for _, part := range f.parts[max(0, len(f.parts)-1):] {
		f.cache.KnownSince(name, part.Tip.Date)
	}
	linked := f.linked(name)
	f.pulls = append(f.pulls, linked...)
	if len(linked) == 0 {
		f.follow(claims.OfCommit(f.messageOf(name), false, f.repository), true)
	}
}

func (f *follower) isKnownToBeOpen(number pullref.Number) bool {
	pull, known, _ := f.cache.Pull(number)
	return known && !pull.Merged() && pull.ClosedAt.IsZero()
}

// keep takes in pull requests that have been loaded, and follows their claims.
func (f *follower) keep(numbers []pullref.Number) {
	var added []pullref.Number
	for _, number := range numbers {
		if _, isSeen := f.found[number]; isSeen {
			continue
		}
		if pull := f.pull(number); pull.Exists {
			pull.Files, pull.MoreFiles, pull.CommitSubjects = nil, false, nil // the cache may have them, but they were not asked for
			f.found[number] = pull.PullRequest
			added = append(added, number)
		}
	}
	read := func(number *pullref.Number) []claims.Claim { return f.readClaims(f.found[*number]) }
	for i, made := range parallel.Map(added, read) {
		if len(made) > 0 {
			f.claimsOf[added[i]] = made
			f.follow(made, false)
		}
	}
}

// readClaims gives those of a pull request's own words and its maps and, for a backport, those that its squash lists.
func (f *follower) readClaims(pull snapshot.PullRequest) []claims.Claim {
	made := claims.OfPullRequest(&pull, f.repository)
	for _, original := range f.wanted.Originals[pull.Number] {
		made = append(made, claims.Claim{Verb: claims.Backports, Pull: pullref.Number(original)})
	}
	isBackport := slices.ContainsFunc(made, func(claim claims.Claim) bool { return claim.Verb == claims.Backports })
	if squash := f.commit(pull.MergeCommit); isBackport && squash != nil {
		made = append(made, claims.Listed(squash.Message)...)
	}
	return made
}

// pullsNamedBy lists the pull requests, among those found, that a claim names by a number or by a commit outside the parts.
func (f *follower) pullsNamedBy(claim claims.Claim) []pullref.Number {
	var numbers []pullref.Number
	if f.named[claim.Commit] {
		numbers = f.linked(claim.Commit)
	}
	return slices.DeleteFunc(append(numbers, claim.Pull), func(number pullref.Number) bool {
		_, isFound := f.found[number]
		return !isFound
	})
}

// finish adds the details that only some pull requests need, and returns the history.
func (f *follower) finish(ctx context.Context) (*snapshot.History, error) {
	withFiles, err := f.addInnerOfCopied(ctx)
	if err != nil {
		return nil, err
	}
	var byCommit []pullref.Number
	for _, claim := range f.ofCommits {
		if f.named[claim.Commit] { // it may be only one of its pull request's commits
			byCommit = append(byCommit, f.linked(claim.Commit)...)
		}
		if claim.Verb != claims.Reverts {
			withFiles = append(withFiles, f.pullsNamedBy(claim)...)
		}
	}
	for _, part := range f.parts {
		withFiles = append(withFiles, pullref.Convert[pullref.Number](part.PullRequests)...)
	}
	if err := f.addCommitSubjects(ctx, sortedSet(byCommit)); err != nil {
		return nil, err
	}
	if f.wanted.Files {
		if err := f.addFiles(ctx, sortedSet(withFiles)); err != nil {
			return nil, err
		}
		if err := f.addCommitFiles(ctx); err != nil {
			return nil, err
		}
	}
	if err := f.addDetails(ctx); err != nil {
		return nil, err
	}
	h := &snapshot.History{Repository: f.repository, Parts: f.parts, HasFiles: f.wanted.Files, Details: f.wanted.Details}
	h.PullRequests = make([]snapshot.PullRequest, 0, len(f.found))
	for _, number := range slices.Sorted(maps.Keys(f.found)) {
		h.PullRequests = append(h.PullRequests, f.found[number])
	}
	for _, name := range slices.Sorted(maps.Keys(f.named)) {
		if f.cache.IsCommit(name) {
			linked := pullref.Convert[int](f.linked(name))
			h.NamedCommits = append(h.NamedCommits, snapshot.NamedCommit{SHA: name, PullRequests: linked, Message: f.messageOf(name)})
		}
	}
	return h, nil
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

func (f *follower) addCommitSubjects(ctx context.Context, numbers []pullref.Number) error {
	unknown := slices.DeleteFunc(slices.Clone(numbers), func(number pullref.Number) bool { return f.pull(number).CommitSubjects != nil })
	store := func(number pullref.Number, commits []ownCommit) {
		pull := f.pull(number)
		for _, own := range commits {
			pull.CommitSubjects = append(pull.CommitSubjects, history.Subject(own.Commit.Message))
		}
		f.cache.AddPull(pull)
	}
	err := batchQuery[pullref.Number, []ownCommit]{
		stage: "reading the commits that were picked or reverted", size: 20, choose: selectOwnCommits, store: store, skip: f.skipCommits,
	}.run(ctx, f.Session, unknown)
	for _, number := range numbers {
		if pull, isFound := f.found[number]; isFound {
			pull.CommitSubjects = f.pull(number).CommitSubjects
			f.found[number] = pull
		}
	}
	return err
}
