package publish

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/git/versions"
)

// A match says how surely a release on GitHub is the wanted one.
type match int

const (
	noMatch match = iota
	draftOfSameWork
	draftWithTag
	ownDraftWithTag
	publishedWithTag
)

// untagged is what GitHub makes of a draft's tag when an update does not send it again.
var untagged = regexp.MustCompile(`^untagged-[0-9a-f]+$`)

// tagOf is a release's tag or, if one of relnotes' drafts has lost that, the one it had. It is empty if that is unknown.
func (want Release) tagOf(r *remoteRelease) string {
	if !r.GetDraft() || !untagged.MatchString(r.GetTagName()) {
		return r.GetTagName()
	}
	b := parseBody(r.GetBody())
	_, isVersion := want.Scheme.Parse(r.GetName())
	if b.marked && (isVersion || r.GetName() == want.Tag) {
		return cmp.Or(b.suggested, b.tag, r.GetName())
	}
	return cmp.Or(b.suggested, b.tag)
}

func (want Release) match(r *remoteRelease) match {
	body := parseBody(r.GetBody())
	tag := want.tagOf(r)
	isAnotherBranchsGuess := want.Suggested && body.branch != "" && body.branch != want.Branch
	switch {
	case tag == want.Tag && !r.GetDraft():
		return publishedWithTag
	case isAnotherBranchsGuess && !want.startsItsBranch():
		return noMatch
	case tag == want.Tag && body.marked:
		return ownDraftWithTag
	case tag == want.Tag:
		return draftWithTag
	case r.GetDraft() && want.continues(r) && !want.leavesBehind(r):
		return draftOfSameWork
	}
	return noMatch
}

// continues reports whether the wanted release is the work of a draft that has another tag.
func (want Release) continues(draft *remoteRelease) bool {
	tag := want.tagOf(draft)
	branch := parseBody(draft.GetBody()).branch
	wanted, _ := want.Scheme.Parse(want.Tag)
	drafted, _ := want.Scheme.Parse(tag)
	isOnlyACandidate := want.Scheme.IsPrerelease(want.Tag) && !want.Scheme.IsPrerelease(tag)
	isForALaterLine := want.hasBranch(wanted.Line()) && drafted.Line().Compare(wanted.Line()) > 0
	_, isFromAReleaseBranch := versions.LineOf(branch)
	isForAnotherBranchsLine := isFromAReleaseBranch && drafted.Line() != wanted.Line()
	switch {
	case branch == "", drafted.Prefix != wanted.Prefix, isOnlyACandidate:
		return false
	case branch == want.Branch:
		return true
	case isForALaterLine, isForAnotherBranchsLine:
		return false
	}
	isTagged := want.Branch == ""
	return (isTagged || want.startsItsBranch()) && want.Holds(draft.GetTargetCommitish())
}

// leavesBehind reports whether a draft stays with its version, because that has been tagged or cut to a release branch.
func (want Release) leavesBehind(draft *remoteRelease) bool {
	tag := want.tagOf(draft)
	if tag == want.Previous || slices.Contains(want.Tags, tag) {
		return true
	}
	drafted, isVersion := want.Scheme.Parse(tag)
	if !isVersion {
		return false
	}
	wanted, _ := want.Scheme.Parse(want.Tag)
	leadsToWanted := drafted.IsPrerelease() && drafted.Final() == want.Tag
	if !drafted.IsPatch() && want.hasBranch(drafted.Line()) {
		return !leadsToWanted
	}
	// The guess may have been too low: the work of a draft v1.0.1 can be tagged v2.0.0, or cut to release-1.1.
	isGuess := parseBody(draft.GetBody()).suggested == tag
	if isGuess && want.startsAfterFinalAbove(drafted) && !want.Holds(draft.GetTargetCommitish()) {
		return true
	}
	return isGuess && slices.ContainsFunc(want.branchedLines, func(line versions.Line) bool {
		return drafted.Line().Compare(line) < 0 && line.Compare(wanted.Line()) < 0
	})
}

// startsAfterFinalAbove reports whether the previous release is a final one with a higher version.
func (want Release) startsAfterFinalAbove(drafted versions.Version) bool {
	previous, isVersion := want.Scheme.Parse(want.Previous)
	return isVersion && !want.Scheme.IsPrerelease(want.Previous) && versions.Compare(previous, drafted) > 0
}

// isOtherWork is true of a draft that guessed a patch release's name for commits that the release does not have.
func (want Release) isOtherWork(draft *remoteRelease) bool {
	body := parseBody(draft.GetBody())
	wanted, _ := want.Scheme.Parse(want.Tag)
	isGuess := body.suggested == want.Tag && !want.isReleaseBranch(body.branch)
	return wanted.IsPatch() && isGuess && !want.Holds(draft.GetTargetCommitish())
}

func (want Release) hasBranch(line versions.Line) bool {
	return slices.Contains(want.branchedLines, line)
}

// startsItsBranch is true of X.Y.0 on the release branch of X.Y, which inherits the draft from where it was cut.
func (want Release) startsItsBranch() bool {
	wanted, isVersion := want.Scheme.Parse(want.Tag)
	return isVersion && !wanted.IsPatch() && want.isReleaseBranch(want.Branch)
}

// isReleaseBranch reports whether the branch is the one for the wanted version's line.
func (want Release) isReleaseBranch(branch string) bool {
	wanted, _ := want.Scheme.Parse(want.Tag)
	line, hasLine := versions.LineOf(branch)
	return hasLine && line == wanted.Line()
}

// find gives the best match, and the other drafts of that release. Among equals it takes one of the same commits, then one
// that a person has worked on, then the release branch's, and then the oldest, so that two runs at once keep the same one.
func (want Release) find(releases []*remoteRelease) (best *remoteRelease, twins []*remoteRelease) {
	var matches []*remoteRelease
	for _, r := range releases {
		if want.tagOf(r) == "" && parseBody(r.GetBody()).marked {
			twins = append(twins, r) // it may be this release or another, so it is only named
		} else if want.match(r) != noMatch {
			matches = append(matches, r)
		}
	}
	if len(matches) == 0 {
		return nil, twins
	}
	isFromReleaseBranch := func(r *remoteRelease) bool { return want.isReleaseBranch(parseBody(r.GetBody()).branch) }
	best = slices.MaxFunc(matches, func(a, b *remoteRelease) int {
		return cmp.Or(
			cmp.Compare(want.match(a), want.match(b)),
			preferTrue(!want.isOtherWork(a), !want.isOtherWork(b)),
			preferTrue(!isUntouched(a), !isUntouched(b)),
			preferTrue(isFromReleaseBranch(a), isFromReleaseBranch(b)),
			cmp.Compare(b.GetID(), a.GetID()))
	})
	branch := parseBody(best.GetBody()).branch
	for _, r := range matches {
		isSameBranch := branch != "" && parseBody(r.GetBody()).branch == branch
		isSameStage := want.Scheme.IsPrerelease(want.tagOf(r)) == want.Scheme.IsPrerelease(want.tagOf(best))
		isSame := want.tagOf(r) == want.tagOf(best) || (isSameBranch && isSameStage)
		if r.GetID() != best.GetID() && r.GetDraft() && isSame {
			twins = append(twins, r)
		}
	}
	return best, twins
}

func preferTrue(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// isUntouched is true of a draft that holds nothing but what relnotes wrote.
func isUntouched(r *remoteRelease) bool {
	b := parseBody(r.GetBody())
	hasOwnText := !b.marked || b.format > format || b.isEdited() || strings.TrimSpace(b.before+b.after) != ""
	isRenamed := r.GetName() != r.GetTagName() || (b.suggested != "" && b.suggested != r.GetTagName())
	return r.GetDraft() && !hasOwnText && !isRenamed && len(r.Assets) == 0
}
