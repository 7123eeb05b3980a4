package claims

import (
	"slices"
	"strings"
)

// A token is a word, a punctuation mark, a reference or a quoted title. Exactly one field is set.
type token struct {
	word   string // in lower case; also a punctuation mark
	target *target
	quote  string
}

func (t token) is(words ...string) bool { return slices.Contains(words, t.word) }
func (t token) isTarget() bool          { return t.target != nil }
func (t token) isQuote() bool           { return t.quote != "" }
func (t token) isAdverb() bool          { return strings.HasSuffix(t.word, "ly") }
func (t token) isEmptyBox() bool        { return t.is("[ ]", "[]") }

// isBranchName is true of such words as 1.2, release-1.2 and main, and of a code span, which is left as one backtick.
func (t token) isBranchName() bool {
	return strings.ContainsAny(t.word, "0123456789") ||
		t.is("main", "master", "trunk", "develop", "stable", "release", "branch", "`")
}

// A phrase is a run of tokens.
type phrase []token

func (p phrase) has(words ...string) bool { return len(p.before(words...)) < len(p) }

func (p phrase) hasOnly(words ...string) bool { return len(p.without(words...)) == 0 }

func (p phrase) startsWith(words ...string) bool { return len(p) > 0 && p[0].is(words...) }

func (p phrase) endsWith(words ...string) bool { return len(p) > 0 && p[len(p)-1].is(words...) }

func (p phrase) first(n int) phrase { return p[:min(n, len(p))] }

func (p phrase) last(n int) phrase { return p[max(0, len(p)-n):] }

// before returns the part before the first of the words, or the whole phrase if it has none of them.
func (p phrase) before(words ...string) phrase {
	if at := slices.IndexFunc(p, func(t token) bool { return t.is(words...) }); at >= 0 {
		return p[:at]
	}
	return p
}

func (p phrase) without(words ...string) phrase {
	return slices.DeleteFunc(slices.Clone(p), func(t token) bool { return t.is(words...) })
}

func (p phrase) withoutBranchNames() phrase {
	return slices.DeleteFunc(slices.Clone(p), token.isBranchName)
}

// splitAtTarget returns the part before the first reference, and the part from it on, which is empty if there is none.
func (p phrase) splitAtTarget() (before, from phrase) {
	if at := slices.IndexFunc(p, token.isTarget); at >= 0 {
		return p[:at], p[at:]
	}
	return p, nil
}

// leadingTargets reads the list of references that the phrase starts with, such as "#1, #2 and PR #3".
func (p phrase) leadingTargets() (targets []target, after phrase) {
	after = p
	for i, t := range p {
		if t.isTarget() {
			targets = append(targets, *t.target)
			after = p[i+1:]
		} else if !t.is(",", "&", "+", "and", "commit", "commits", "pr", "prs") {
			break
		}
	}
	return targets, after
}

// aroundTargets splits the phrase at its first list of references.
func (p phrase) aroundTargets() (before phrase, targets []target, after phrase) {
	before, from := p.splitAtTarget()
	targets, after = from.leadingTargets()
	return before, targets, after
}
