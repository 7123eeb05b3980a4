package claims

import "slices"

const (
	// partialWords say that a backport leaves something out.
	partialWords vocabulary = " partial partially partly "
	// portionWords say so only before the original, as in "part of #1". After it they may be its title.
	portionWords vocabulary = partialWords + "part parts most some half bits portion subset "
	// omissionWords say so when a thing follows, as in "only the warning". "Only log once" is a title.
	omissionWords vocabulary = " only just except without excluding minus "
	determiners   vocabulary = " the its one those "
)

// saysPartialBefore finds "Partial backport of #1" and "Backport only the warning from #1".
func saysPartialBefore(o opening, beforeOriginals []token) bool {
	return partialWords.hasAny(o.labels) || portionWords.hasAny(o.lead) || portionWords.hasAny(beforeOriginals) ||
		omitsSomething(beforeOriginals)
}

// saysPartialAfter finds "#1: only the warning", "#1 (docs only)" and "#1, in part".
// "To 1.2 only" limits the branch, and "#1: Allow partial reads" is the original's title.
func saysPartialAfter(tail []token) bool {
	for len(tail) > 0 {
		remark := (marks + ") [ ] ").cut(tail)
		tail = tail[min(len(remark)+1, len(tail)):]
		remark = withoutBranch(remark)
		if len(remark) == 0 {
			continue
		}
		last := len(remark) - 1
		isOneWord := last == 0 && partialWords.has(remark[0])
		isInPart := last == 1 && remark[0].is("in") && remark[1].is("part")
		isThingOnly := (last == 1 || last == 2 && remark[0].is("the")) && remark[last].is("only")
		if isOneWord || isInPart || isThingOnly || omitsSomething(remark[:min(len(remark), 3)]) {
			return true
		}
	}
	return false
}

func omitsSomething(words []token) bool {
	words = slices.DeleteFunc(slices.Clone(words), func(t token) bool { return t.is("of", ":", "but", "for") })
	return len(words) > 1 && omissionWords.has(words[0]) && determiners.has(words[1])
}

// withoutBranch drops "to the 1.2 branch" and its like.
func withoutBranch(remark []token) []token {
	isBranch := func(t token) bool { return isBranchName(t.word) }
	first := slices.IndexFunc(remark, isBranch)
	if first < 0 {
		return remark
	}
	before := remark[:first]
	for len(before) > 0 && before[len(before)-1].is("to", "for", "on", "onto", "into", "in", "the") {
		before = before[:len(before)-1]
	}
	return slices.Concat(before, slices.DeleteFunc(slices.Clone(remark[first:]), isBranch))
}

// spreadPartialBackports lets the author's word that a backport is partial outrank a branch name or a stock sentence.
// One that names no original is about all of them.
func (r *reader) spreadPartialBackports() {
	for _, said := range r.found {
		if said.Verb != Backports || said.Certainty != Partial {
			continue
		}
		for i, c := range r.found {
			isSameOriginal := !said.HasTarget() || (c.Pull == said.Pull && c.Commit == said.Commit)
			if c.Verb == Backports && isSameOriginal {
				r.found[i].lower(Partial)
			}
		}
	}
}
