package ledger

import (
	"cmp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/input/claims"
	"github.com/relnotes/relnotes/internal/input/description"
	"github.com/relnotes/relnotes/internal/input/parallel"
)

// addParts makes the graph, and places in it the pull requests that GitHub merged.
func (l *Ledger) addParts(parts []snapshot.Part) {
	size := 0
	for _, p := range parts {
		size += len(p.Commits)
	}
	l.commits = make([]Commit, 0, size)
	l.positions = make(map[string]history.Position, size)
	l.byShortSHA = make(map[string][]history.Position, size)
	for _, p := range parts {
		l.parts = append(l.parts, part{trunk: p.Tip.Ref})
		if len(p.Commits) == 0 {
			l.addStandIns(p)
		} else {
			l.addPart(p)
		}
	}
	made := parallel.Map(l.commits, func(commit *Commit) []claims.Claim {
		return claims.OfCommit(commit.Message, !commit.isDirect, l.repository)
	})
	for at := history.Position(len(l.commits) - 1); at >= 0; at-- { // a merge before its side
		l.commits[at].claims = made[at]
		l.setOwner(at)
	}
}

func (l *Ledger) addPart(p snapshot.Part) {
	index := len(l.parts) - 1
	offset := history.Position(len(l.commits))
	ordered := history.OfSpan(p.Span, p.Tip.SHA)
	outerOf := map[string]*Item{}
	for _, branch := range p.Branches {
		for _, commit := range branch.Commits {
			outerOf[commit.SHA] = l.Pull(branch.PullRequest)
		}
	}
	for local, isDirect := range ordered.WithoutPullRequest() {
		raw := &ordered.Commits[local]
		commit := Commit{
			Commit: raw, IsMerge: ordered.IsMerge(history.Position(local)), IsVirtual: outerOf[raw.SHA] != nil,
			part: index, mergedBy: history.Mainline, isDirect: isDirect,
		}
		if merge := ordered.MergedBy[local]; merge != history.Mainline {
			commit.mergedBy = offset + merge
		}
		at := l.addCommit(commit, l.parentsOf(ordered, history.Position(local), offset, commit.IsVirtual))
		l.placePulls(at, outerOf[raw.SHA])
	}
	for at := offset; int(at) < len(l.commits); at++ {
		if merge := l.commits[at].mergedBy; merge != history.Mainline {
			l.commits[merge].sideStart = min(l.commits[merge].sideStart, l.commits[at].sideStart)
		}
	}
	for _, branch := range p.Branches {
		if o := l.Pull(branch.PullRequest).occurrenceIn(index); o != nil {
			o.Unplaced = branch.Unplaced
		}
	}
	for _, repeat := range p.Repeats {
		if item := l.Pull(repeat.PullRequest); item != nil && len(item.Occurrences) == 1 {
			item.Occurrences[0].SquashedIn = repeat.Squash
		}
	}
}

// parentsOf finds a commit's parents in its own part or an earlier one.
// A squashed branch is taken to start where its squash does, as if it had been rebased there.
func (l *Ledger) parentsOf(ordered *history.Graph, local, offset history.Position, isVirtual bool) []history.Position {
	var parents []history.Position
	for _, sha := range ordered.Commits[local].Parents {
		if at, isInPart := ordered.Position(sha); isInPart {
			parents = append(parents, offset+at)
		} else if at, isEarlier := l.positions[sha]; isEarlier && !isVirtual {
			parents = append(parents, at)
		}
	}
	if !isVirtual || len(parents) > 0 {
		return parents
	}
	for merge := ordered.MergedBy[local]; merge != history.Mainline; merge = ordered.MergedBy[merge] {
		if at, found := l.positions[ordered.Commits[merge].Parents[0]]; found && !ordered.IsMerge(merge) {
			return []history.Position{at}
		}
	}
	return nil
}

func (l *Ledger) addCommit(commit Commit, parents []history.Position) history.Position {
	at := l.ancestry.Add(parents)
	commit.sideStart = at
	l.commits = append(l.commits, commit)
	short := history.Short(commit.SHA)
	l.byShortSHA[short] = append(l.byShortSHA[short], at)
	if !commit.IsVirtual {
		l.positions[commit.SHA] = at
	}
	return at
}

// placePulls adds a commit to the occurrences of the pull requests that hold it. Outer is nil unless it is in a squashed branch.
func (l *Ledger) placePulls(at history.Position, outer *Item) {
	commit := &l.commits[at]
	for _, number := range commit.PullRequests {
		item := l.Pull(number)
		o := item.occurrenceIn(commit.part)
		if o == nil {
			o = l.addOccurrence(item, at, Merged)
		} else {
			l.hold(o, at)
		}
		if outer != nil {
			o.Via = InBranch
			o.Outer = outer
		}
		if commit.mergedBy == history.Mainline {
			l.parts[commit.part] = part{trunk: item.Pull.BaseBranch, trunkMerge: item}
		}
	}
}

// addStandIns gives a commit each to pull requests that are listed without any, as in a preview.
func (l *Ledger) addStandIns(p snapshot.Part) {
	var items []*Item
	for _, number := range p.PullRequests {
		items = append(items, l.Pull(number))
	}
	slices.SortStableFunc(items, func(a, b *Item) int { return a.Date().Compare(b.Date()) })
	var parents []history.Position
	for _, item := range items {
		standIn := Commit{Commit: &snapshot.Commit{}, IsVirtual: true, part: len(l.parts) - 1, mergedBy: history.Mainline}
		at := l.addCommit(standIn, parents)
		l.addOccurrence(item, at, Merged)
		l.positions[p.Tip.SHA] = at
		parents = []history.Position{at}
	}
}

func (l *Ledger) setOwner(at history.Position) {
	commit := &l.commits[at]
	switch {
	case len(commit.holders) > 0:
		commit.Owner = slices.MinFunc(commit.holders, func(a, b *Occurrence) int { return cmp.Compare(a.At, b.At) })
	case commit.mergedBy != history.Mainline:
		commit.Owner = l.commits[commit.mergedBy].Owner
	}
}

// An outsideCommit is one that a text names, and that the graph lacks.
type outsideCommit struct {
	// item is the pull request that merged it first, or else the commit's own.
	item    *Item
	subject string
}

func (l *Ledger) addOutsideCommits(named []snapshot.NamedCommit) {
	l.outside = map[string]outsideCommit{}
	for _, commit := range named {
		if _, isInGraph := l.find(commit.SHA); isInGraph {
			continue
		}
		var first *Item // later pull requests may have carried the commit on
		for _, number := range commit.PullRequests {
			if pull := l.Pull(number); pull != nil && (first == nil || pull.Date().Before(first.Date())) {
				first = pull
			}
		}
		if first == nil {
			first = l.addCommitItem(commit.SHA, commit.Message)
			first.claims = claims.OfCommit(commit.Message, false, l.repository)
		}
		l.outside[commit.SHA] = outsideCommit{first, history.Subject(commit.Message)}
	}
}

func (l *Ledger) addCommitItem(sha, message string) *Item {
	_, body, _ := strings.Cut(message, "\n")
	item := &Item{ID: l.CommitID(sha), Pull: &snapshot.PullRequest{
		Title: history.Subject(description.Clean(message)), Body: body, URL: l.repository.URL + "/commit/" + sha, MergeCommit: sha,
	}}
	l.items = append(l.items, item)
	l.byID[item.ID] = item
	return item
}

// A commitClaim is a claim in the message of the commit at that position.
type commitClaim struct {
	claims.Claim
	at history.Position
}

// collectCommitClaims gives each item the claims of its own commits.
func (l *Ledger) collectCommitClaims() {
	for at, commit := range l.commits {
		for _, claim := range commit.claims {
			item := commit.Owner.Item
			item.claimsInCommit = append(item.claimsInCommit, commitClaim{claim, history.Position(at)})
		}
	}
}
