package claims

import (
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
)

// mostClaims bounds what a text that names thousands of numbers can cost.
const mostClaims = 200

// A reader collects the claims of one pull request or commit.
type reader struct {
	repo snapshot.Repository
	// base is the pull request's base branch, whose name in a sentence is no qualifier.
	base string
	// source is the text that is being read.
	source Source
	found  []Claim
	// previousTargets are what the sentence before this one names, and so what "it" may mean.
	previousTargets []target
}

func (r *reader) from(source Source) *reader {
	r.source = source
	return r
}

func (r *reader) readTitle(title string) {
	if !mayClaim(title) {
		return
	}
	whole, bracketed := r.titleSentences(title)
	r.readRevert(whole)
	r.readBackport(whole)
	for _, s := range bracketed {
		r.readBackport(s)
	}
}

func (r *reader) readProse(prose string) {
	if !mayClaim(prose) {
		return
	}
	for _, s := range r.proseSentences(prose) {
		r.readRevert(s)
		r.readBackport(s)
		_, r.previousTargets, _ = s.tokens.aroundTargets()
	}
}

func (r *reader) add(c Claim) {
	c.Source = r.source
	// A claim must not keep its whole description in memory.
	c.Words = strings.Clone(c.Words)
	c.Title = strings.Clone(c.Title)
	c.Commit = strings.Clone(c.Commit)
	if len(r.found) < mostClaims {
		r.found = append(r.found, c)
	}
}

// addTargets makes the claim about each of the targets that may be this repository's.
func (r *reader) addTargets(claim Claim, targets ...target) {
	for _, t := range targets {
		if t.isForeign {
			continue
		}
		c := claim
		c.Pull, c.Commit = t.pull, t.commit
		// A partial revert is in doubt already, but a partial backport is sure of its original.
		if t.hasOtherOwner && (c.Certainty == Sure || c.isBackport()) {
			c.Certainty = Unclear
		}
		r.add(c)
	}
}

// addMentions makes the claim about each of the first few pull requests that a text mentions.
func (r *reader) addMentions(claim Claim, text string) {
	mentions := Mentions(text, r.repo)
	for _, number := range mentions[:min(len(mentions), 5)] {
		claim.Pull = number
		r.add(claim)
	}
}
