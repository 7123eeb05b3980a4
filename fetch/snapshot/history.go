package snapshot

import "slices"

// A History is some of a repository's commits, which may lead to many tips, with their pull requests.
// A snapshot holds one with two parts: what was read of FROM, and the range. It is not a stored format.
type History struct {
	Repository Repository
	// Parts have each commit once, and after its parents.
	Parts []Part
	// PullRequests holds those of the parts and those that they refer to, by number.
	PullRequests []PullRequest
	NamedCommits []NamedCommit
	NoteFolders  []NoteFolder
	// LacksNamedCommits is set if commits outside the parts were never looked up.
	LacksNamedCommits bool
	// HasFiles says whether the changed files of the parts' pull requests were fetched.
	HasFiles bool
	Details  Details
}

// A Part is what one tip adds to those before it.
type Part struct {
	Span
	Tip End
	// PullRequestTemplates are those that its pull requests were written from.
	PullRequestTemplates []string
}

// History returns the snapshot's commits and pull requests.
func (s *Snapshot) History() *History {
	h := &History{
		Repository: s.Repository, PullRequests: s.PullRequests, NamedCommits: s.NamedCommits,
		LacksNamedCommits: s.Version == 1, HasFiles: s.HasFiles, NoteFolders: s.NoteFolders, Details: s.Details,
	}
	if s.Shipped != nil {
		h.Parts = append(h.Parts, Part{*s.Shipped, s.From, s.PullRequestTemplates})
	}
	h.Parts = append(h.Parts, Part{s.Range, s.To, s.PullRequestTemplates})
	return h
}

// Fill gives snapshots that have only their commits the numbers of their pull requests,
// and each part the templates of the snapshot that ends where it does, or else the usual ones.
func (h *History) Fill(ranges []*Snapshot, usualTemplates []string) {
	templatesAt := map[string][]string{}
	for _, snap := range ranges {
		templatesAt[snap.To.SHA] = snap.PullRequestTemplates
	}
	pullsOf := map[string][]int{}
	for i, part := range h.Parts {
		h.Parts[i].PullRequestTemplates = usualTemplates
		if own, found := templatesAt[part.Tip.SHA]; found {
			h.Parts[i].PullRequestTemplates = own
		}
		for _, commit := range part.Commits {
			pullsOf[commit.SHA] = commit.PullRequests
		}
		for _, branch := range part.Branches {
			for _, commit := range branch.Commits {
				pullsOf[branch.Into] = slices.Concat(pullsOf[branch.Into], commit.PullRequests)
			}
		}
	}
	for _, snap := range ranges {
		for _, commit := range snap.Range.Commits {
			snap.Range.PullRequests = append(snap.Range.PullRequests, pullsOf[commit.SHA]...)
		}
	}
}

// Refs are a repository's tips at one moment.
type Refs struct {
	Repository Repository
	Default    End
	// Tags are those that name a commit.
	Tags     []End
	Branches []ReleaseBranch
}

// A ReleaseBranch is one that is named for a line, or for a major version.
type ReleaseBranch struct {
	End
	// Open are the pull requests that are proposed for it, and LatestMerge is the newest that was merged into it.
	Open        []int
	LatestMerge int
	// Contains has, for the branch of a major version, the first releases of the lines that it contains.
	Contains []string
}

// Tag is zero if there is none of that name.
func (r Refs) Tag(name string) End {
	for _, tag := range r.Tags {
		if tag.Ref == name {
			return tag
		}
	}
	return End{}
}
