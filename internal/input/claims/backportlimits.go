package claims

import (
	"slices"
	"strings"
)

var (
	// partialWords say that a backport leaves something out.
	partialWords = strings.Fields(`partial partially partly`)
	// portionWords say so only before the original, as in "part of #1". After it they may be its title.
	portionWords = slices.Concat(partialWords, strings.Fields(`part parts most some half bits portion subset`))
)

// saysPartialBefore finds "Partial backport of #1" and "Backport only the warning from #1".
func saysPartialBefore(st statement, beforeOriginals phrase) bool {
	return st.labels.has(partialWords...) || st.subject.has(portionWords...) ||
		beforeOriginals.has(portionWords...) || omitsSomething(beforeOriginals)
}

// saysPartialAfter finds "#1: only the warning", "#1 (docs only)" and "#1, in part".
// "To 1.2 only" limits the branch, and "#1: Allow partial reads" is the original's title.
func saysPartialAfter(p phrase) bool {
	_, _, after := p.aroundTargets()
	for len(after) > 0 {
		remark := after.before(",", ":", "-", "(", ")", "[", "]")
		if isPartialRemark(withoutTargetBranch(remark)) {
			return true
		}
		after = after[min(len(remark)+1, len(after)):]
	}
	return false
}

func isPartialRemark(remark phrase) bool {
	switch {
	case omitsSomething(remark.first(3)):
		return true
	case len(remark) == 1:
		return remark.has(partialWords...)
	case len(remark) == 2:
		return remark.endsWith("only") || (remark.startsWith("in") && remark.endsWith("part"))
	}
	return len(remark) == 3 && remark.startsWith("the") && remark.endsWith("only")
}

// omitsSomething is true of "only the warning" and "without its tests". "Only log once" is a title.
func omitsSomething(p phrase) bool {
	p = p.without("of", ":", "but", "for")
	return p.startsWith("only", "just", "except", "without", "excluding", "minus") &&
		p[1:].startsWith("the", "its", "one", "those")
}

// withoutTargetBranch drops "to the 1.2 branch" and its like.
func withoutTargetBranch(remark phrase) phrase {
	at := slices.IndexFunc(remark, token.isBranchName)
	if at < 0 {
		return remark
	}
	before := remark[:at]
	for before.endsWith("to", "for", "on", "onto", "into", "in", "the") {
		before = before[:len(before)-1]
	}
	return slices.Concat(before, remark[at:].withoutBranchNames())
}

// spreadPartialBackports lets the author's word that a backport is partial outrank a branch name or a stock sentence.
// A claim that names no original is about all of them.
func (r *reader) spreadPartialBackports() {
	for _, said := range r.found {
		if !said.isBackport() || said.Certainty != Partial {
			continue
		}
		for i, c := range r.found {
			isSameOriginal := !said.HasTarget() || (c.Pull == said.Pull && c.Commit == said.Commit)
			if c.isBackport() && isSameOriginal {
				r.found[i].lower(Partial)
			}
		}
	}
}
