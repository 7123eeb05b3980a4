package publish

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/github"
	"github.com/relnotes/relnotes/internal/github/graphql"
)

// checkTag notes whether the tag exists at another commit than the one that the notes end at.
func (p *publication) checkTag(ctx context.Context, tag string) error {
	if tag == p.checkedTag || !slices.Contains(p.want.Tags, tag) {
		return nil
	}
	p.checkedTag = tag
	commit, err := graphql.Require(ctx, p.Repository.Repository, "commit for the tag "+tag,
		func(q *graphql.Query) graphql.Field[graphql.Object] {
			return graphql.Select[graphql.Object](q, "object(expression:%s)", q.Variable("refs/tags/"+tag+"^{commit}"))
		})
	if err == nil && commit.OID != p.want.Commit {
		p.misplaced = fmt.Sprintf("the tag %s is at %s, but the notes end at %s",
			tag, history.Short(commit.OID), history.Short(p.want.Commit))
	}
	return err
}

type branch struct {
	Name   string
	Target graphql.Object
}

// write saves the release, minding GitHub's rule that a target with other workflows than the default branch takes
// "workflows: write". That holds even of a target that a draft got earlier, and that its tag has since made needless.
func (p *publication) write(ctx context.Context, plan func(context.Context) (github.Request, error)) error {
	refusal := p.Client.Write(ctx, writePermission, plan)
	target := cmp.Or(p.sent.GetTargetCommitish(), p.current.GetTargetCommitish())
	if p.sent == nil || target == "" || !github.MayLack(refusal, "workflows: write") {
		return refusal
	}
	main, err := graphql.Require(ctx, p.Repository.Repository, "default branch", func(q *graphql.Query) graphql.Field[branch] {
		return graphql.Select[branch](q, "defaultBranchRef")
	})
	if err != nil || target == main.Name || target == main.Target.OID {
		return refusal
	}
	isTagged := slices.Contains(p.want.Tags, p.sent.GetTagName())
	if isTagged && p.current.GetDraft() {
		p.harmlessTarget = &main.Name
		return p.Client.Write(ctx, writePermission, plan)
	}
	remedy := "push the tag first, or use a token that has it"
	if isTagged {
		remedy = "use a token that has it"
	}
	if graphql.IsSHA(target) {
		target = history.Short(target)
	}
	cause, _ := errors.AsType[*github.Error](refusal)
	err = fmt.Errorf(`the token may lack the permission "workflows: write", which a release at %s takes `+
		"if its workflows differ from those of %s: %w", target, main.Name, cause)
	return failure.WithHint(err, `a workflow's own token cannot have it: %s. The token also needs "contents: write"`, remedy)
}
