package dropin

import (
	"context"
	"fmt"
	"slices"

	"github.com/relnotes/relnotes/fetch"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/git/versions"
	"github.com/relnotes/relnotes/internal/github"
)

func discoveries() []string {
	return []string{"none", "mergebase-to-latest", "minor-to-minor", "patch-to-patch", "patch-to-latest"}
}

// discoverRange gives an empty end for the default branch.
func (a *app) discoverRange(ctx context.Context, opts fetch.Options) (from, to string, err error) {
	releases, branches, err := a.refs(ctx, opts)
	if err != nil {
		return "", "", err
	}
	branchOf := func(major, minor int) string {
		if name := fmt.Sprintf("release-%d.%d", major, minor); slices.Contains(branches, name) {
			return name
		}
		return ""
	}
	minors := slices.DeleteFunc(slices.Clone(releases), func(v versions.Version) bool { return v.Patch > 0 })
	switch {
	case a.discover == "mergebase-to-latest" && len(minors) > 0:
		return minors[0].Tag, branchOf(minors[0].Major, minors[0].Minor+1), nil
	case a.discover == "minor-to-minor" && len(minors) > 1:
		return minors[1].Tag, minors[0].Tag, nil
	case a.discover == "mergebase-to-latest", a.discover == "minor-to-minor":
		return "", "", failure.Input("--discover %s needs more vX.Y.0 tags than the %d that %s has", a.discover, len(minors), opts.Repo)
	}
	at, err := a.latestOfBranch(ctx, opts, releases, branches)
	if err != nil {
		return "", "", err
	}
	switch latest := releases[at]; {
	case a.discover == "patch-to-latest":
		return latest.Tag, branchOf(latest.Major, latest.Minor), nil
	case latest.Patch == 0 || at+1 == len(releases) || versions.CompareLines(releases[at+1], latest) != 0:
		return "", "", failure.Input("the latest release of %s is %s, which has no patch release before it", a.branch, latest.Tag)
	default:
		return releases[at+1].Tag, latest.Tag, nil
	}
}

// refs lists the final releases, the highest first, and the branches.
func (a *app) refs(ctx context.Context, opts fetch.Options) (releases []versions.Version, branches []string, err error) {
	client, err := github.New(github.Options{Endpoints: github.Endpoints{REST: opts.APIURL, GraphQL: opts.GraphQLURL}, Token: opts.Token, Log: opts.Log})
	if err != nil {
		return nil, nil, err
	}
	defer client.Close()
	tags, err := client.Refs(ctx, a.org, a.repo, "refs/tags/")
	if err != nil {
		return nil, nil, err
	}
	for _, tag := range tags {
		if v, ok := versions.Parse(tag); ok && v.Prefix == "" && !v.IsPrerelease() {
			releases = append(releases, v)
		}
	}
	slices.SortFunc(releases, func(x, y versions.Version) int { return versions.Compare(y, x) })
	branches, err = client.Refs(ctx, a.org, a.repo, "refs/heads/")
	return releases, branches, err
}

// latestOfBranch returns the position among the releases of the one that the branch grew from.
func (a *app) latestOfBranch(ctx context.Context, opts fetch.Options, releases []versions.Version, branches []string) (int, error) {
	line, isReleaseBranch := versions.LineOf(a.branch)
	if at := slices.IndexFunc(releases, func(v versions.Version) bool { return versions.CompareLines(v, line) == 0 }); at >= 0 && isReleaseBranch {
		return at, nil
	}
	// The default, master, stands for the default branch where that has another name.
	if opts.Log = nil; a.branch != "master" || slices.Contains(branches, a.branch) {
		opts.To = a.branch
	}
	snap, err := fetch.Range(ctx, opts)
	if err != nil {
		return 0, err
	}
	at := slices.IndexFunc(releases, func(v versions.Version) bool { return v.Tag == snap.From.Ref })
	if at < 0 {
		return 0, failure.Input("the branch %s has no release", snap.To.Ref)
	}
	return at, nil
}
