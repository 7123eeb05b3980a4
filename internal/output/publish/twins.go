package publish

import (
	"context"
	"fmt"
	"slices"

	"github.com/relnotes/relnotes/internal/github"
)

func (p *publication) removeTwins(ctx context.Context) (err error) {
	for _, twin := range p.twins {
		if slices.Contains(p.editedTwins, twin.GetHTMLURL()) {
			continue
		}
		isRemoved := isUntouched(twin)
		if isRemoved && !p.dryRun {
			isRemoved, err = p.removeDraft(ctx, twin.GetID())
		}
		switch {
		case err != nil:
			return err
		case isRemoved:
			p.result.Removed = append(p.result.Removed, twin.GetHTMLURL())
		default:
			p.editedTwins = append(p.editedTwins, twin.GetHTMLURL())
		}
	}
	p.twins = nil
	return nil
}

// removeDraft looks once more, and leaves a draft that a person has touched or published meanwhile.
func (r Repository) removeDraft(ctx context.Context, id int64) (isGone bool, err error) {
	err = r.Client.Write(ctx, writePermission, func(ctx context.Context) (github.Request, error) {
		draft, err := r.get(ctx, fmt.Sprint(id))
		isGone = draft == nil || isUntouched(draft)
		if draft == nil || !isGone {
			return nil, err
		}
		return func(ctx context.Context) error {
			_, err := r.Client.REST.Repositories.DeleteRelease(ctx, r.Owner, r.Name, id)
			return unlessGone(err)
		}, nil
	})
	return isGone, err
}
