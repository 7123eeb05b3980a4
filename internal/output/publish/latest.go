package publish

import (
	"context"
	"slices"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/git/versions"
)

// isPrerelease goes by the flag, then by the mark that the release has under this tag, and then by the tag.
func (want Release) isPrerelease(old *remoteRelease) bool {
	switch {
	case want.Prerelease != nil:
		return *want.Prerelease
	case isPublished(old):
		return old.GetPrerelease()
	}
	return want.Scheme.IsPrerelease(want.Tag) || (old.GetPrerelease() && want.tagOf(old) == want.Tag)
}

// isLatest goes by the flag, or else is true of the highest final version of the main product.
func (want Release) isLatest(old *remoteRelease, releases []*remoteRelease) (bool, error) {
	isPrerelease := want.isPrerelease(old)
	if want.Latest != nil && *want.Latest && isPrerelease {
		return false, failure.WithHint(failure.Input("%s is a pre-release, which GitHub does not make the latest", want.Tag),
			"pass --prerelease=false, or leave out --latest")
	}
	if want.Latest != nil {
		return *want.Latest, nil
	}
	tags := slices.Clone(want.Tags)
	for _, r := range releases {
		if !r.GetDraft() {
			tags = append(tags, r.GetTagName())
		}
	}
	return !isPrerelease && want.isOfMainProduct(tags) && want.Scheme.IsHighest(want.Tag, tags), nil
}

// isOfMainProduct is true if the tag has no prefix, or the only one that final versions have.
func (want Release) isOfMainProduct(tags []string) bool {
	wanted, isVersion := versions.Parse(want.Tag)
	if !isVersion || wanted.Prefix == "" {
		return true
	}
	return !slices.ContainsFunc(tags, func(tag string) bool {
		other, isVersion := versions.Parse(tag)
		return isVersion && other.Prefix != wanted.Prefix && !want.Scheme.IsPrerelease(tag)
	})
}

// movesLatest reports whether --latest asks for a change to a published release, which does not itself say if it is the latest.
func (p *publication) movesLatest(ctx context.Context) (bool, error) {
	if p.want.Latest == nil || !isPublished(p.current) {
		return false, nil
	}
	latest, err := p.get(ctx, "latest")
	isLatest := latest.GetID() == p.current.GetID()
	return isLatest != *p.want.Latest, err
}
