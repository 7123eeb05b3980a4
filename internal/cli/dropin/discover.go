package dropin

import (
	"context"
	"slices"

	"github.com/relnotes/relnotes/fetch"
	"github.com/relnotes/relnotes/internal/app"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/git/versions"
)

func discoveries() []string {
	return []string{"none", "mergebase-to-latest", "minor-to-minor", "patch-to-patch", "patch-to-latest"}
}

// discoverRange gives an empty end for the default branch.
func (d *dropIn) discoverRange(ctx context.Context, connection app.Connection) (from, to string, err error) {
	session, err := d.app.Connect(ctx, connection)
	if err != nil {
		return "", "", err
	}
	releases, branches, err := releasesAndBranches(ctx, session)
	if err != nil {
		return "", "", err
	}
	branchOf := func(line versions.Line) string {
		for _, spelling := range line.Spellings() {
			if slices.Contains(branches, "release-"+spelling) {
				return "release-" + spelling
			}
		}
		return ""
	}
	minors := releases.Where(func(r versions.Release) bool { return !r.IsPatch() })
	minors = slices.CompactFunc(minors, func(a, b versions.Release) bool { return a.Line() == b.Line() })
	switch {
	case d.discover == "mergebase-to-latest" && len(minors) > 0:
		return minors[0].Tag, branchOf(versions.Line{Major: minors[0].Major, Minor: minors[0].Minor + 1}), nil
	case d.discover == "minor-to-minor" && len(minors) > 1:
		return minors[1].Tag, minors[0].Tag, nil
	case d.discover == "mergebase-to-latest", d.discover == "minor-to-minor":
		return "", "", failure.Input("--discover %s needs more vX.Y.0 tags than the %d that %s has", d.discover, len(minors), connection.Repo)
	}
	at, err := d.latestOfBranch(ctx, session, releases, branches)
	if err != nil {
		return "", "", err
	}
	latest := releases[at]
	switch {
	case d.discover == "patch-to-latest":
		return latest.Tag, branchOf(latest.Line()), nil
	case !latest.IsPatch() || at+1 == len(releases) || releases[at+1].Line() != latest.Line():
		return "", "", failure.Input("the latest release of %s is %s, which has no patch release before it", d.branch, latest.Tag)
	default:
		return releases[at+1].Tag, latest.Tag, nil
	}
}

// releasesAndBranches lists the final releases, the highest first.
func releasesAndBranches(ctx context.Context, session *fetch.Session) (releases versions.Set, branches []string, err error) {
	tags, err := session.Tags(ctx)
	if err != nil {
		return nil, nil, err
	}
	releases = versions.Scheme{}.Releases(versions.Named(tags)).Finals()
	branches, err = session.Branches(ctx)
	return releases, branches, err
}

// latestOfBranch returns the position among the releases of the one that the branch grew from.
func (d *dropIn) latestOfBranch(ctx context.Context, session *fetch.Session, releases versions.Set, branches []string) (int, error) {
	line, isReleaseBranch := versions.LineOf(d.branch)
	if at := slices.IndexFunc(releases, func(r versions.Release) bool { return r.Line() == line }); at >= 0 && isReleaseBranch {
		return at, nil
	}
	// The default, master, stands for the default branch where that has another name.
	var opts fetch.Options
	if d.branch != "master" || slices.Contains(branches, d.branch) {
		opts.To = d.branch
	}
	previous, err := session.PreviousRelease(ctx, opts)
	at := slices.IndexFunc(releases, func(r versions.Release) bool { return r.Tag == previous })
	if at < 0 && err == nil {
		err = failure.Input("the branch %s has no release", d.branch)
	}
	return at, err
}
