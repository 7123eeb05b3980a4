package fetch

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/github"
)

// An endQuery resolves one end of the range.
type endQuery struct {
	ref     string
	onlyTag bool // set once a branch has turned out to hide a tag of the same name

	tag    *slot[oid]
	commit *slot[endCommit]
	files  []func() fileAnswer
}

type endCommit struct {
	Typename string `graphql:"__typename"`
	OID      string
	Commit   struct{ CommittedDate time.Time } `graphql:"... on Commit"`
}

var objectID = regexp.MustCompile(`^[0-9a-f]{40}(?:[0-9a-f]{24})?$`)

func (e *endQuery) add(q *query, modules []string) {
	asTag := "refs/tags/" + strings.TrimPrefix(e.ref, "refs/tags/")
	name := e.ref
	if e.onlyTag {
		name = asTag
	}
	commit := q.variable(name + "^{commit}")
	e.tag = add[oid](q, "object(expression:%s)", q.variable(asTag+"^{commit}"))
	e.commit = add[endCommit](q, "object(expression:%s)", commit)
	e.files = nil
	for _, path := range modules {
		e.files = append(e.files, selectFile(q, commit, path))
	}
}

func (e *endQuery) check(f *fetcher) error {
	commit := e.commit.value
	if commit == nil && f.doubt("ref "+e.ref) {
		return github.Incomplete("nothing for %s", e.ref)
	}
	if commit == nil {
		return nil
	}
	if !objectID.MatchString(commit.OID) {
		return github.Incomplete("no commit for %s", e.ref)
	}
	for _, answer := range e.files {
		switch file := answer(); {
		case file.commit != commit.OID:
			return github.Incomplete("two different commits for %s", e.ref)
		case file.blob == nil && !file.notFound && f.doubt("go.mod at "+e.ref):
			return github.Incomplete("nothing for a go.mod file at %s", e.ref)
		}
	}
	return nil
}

// settle is false if the query must be repeated because a tag and a branch share the name. As in git, the tag wins.
func (e *endQuery) settle() bool {
	if e.onlyTag || e.tag.value == nil || (e.commit.value != nil && e.commit.value.OID == e.tag.value.OID) {
		return true
	}
	e.onlyTag = true
	return false
}

func (e *endQuery) end() snapshot.End {
	if e.commit == nil {
		return snapshot.End{}
	}
	name := strings.TrimPrefix(strings.TrimPrefix(e.ref, "refs/tags/"), "refs/heads/")
	return snapshot.End{Ref: name, SHA: e.commit.value.OID, IsTag: e.tag.value != nil, Date: e.commit.value.Commit.CommittedDate.UTC()}
}

func describe(from, to snapshot.End) string {
	if from.SHA == "" {
		return "the history of " + to.Ref
	}
	return fmt.Sprintf("%s..%s", from.Ref, to.Ref)
}
