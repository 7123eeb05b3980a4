package dropin

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/fetch"
	"github.com/relnotes/relnotes/internal/artifacts"
	"github.com/relnotes/relnotes/internal/atomicfile"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/notes"
	"github.com/relnotes/relnotes/templates"
)

func (a *app) generate(ctx context.Context) error {
	a.output = cmp.Or(a.output, filepath.Join(os.TempDir(), "release-notes-"+strings.ToLower(rand.Text())))
	own, templateErr := a.ownTemplate()
	var opts notes.Options
	faults := []error{a.checkFlags(), templateErr, atomicfile.Check(a.output)}
	for _, dir := range a.maps {
		faults = append(faults, opts.Maps.Load(os.DirFS(dir), dir))
	}
	if err := errors.Join(faults...); err != nil {
		return err
	}
	snap, err := a.snapshot(ctx)
	if err != nil {
		return err
	}
	opts.Name = snap.To.Ref
	release, err := notes.Build(snap, opts)
	if err != nil {
		return err
	}
	var document []byte
	if a.format == "json" {
		document, err = a.mergedJSON(snap, release)
	} else {
		document, err = a.markdown(ctx, own, release)
	}
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return err
	}
	if err := atomicfile.Write(a.output, document); err != nil {
		return err
	}
	a.console.Summary(release)
	a.console.Infof("Release notes written to file: %s", a.output)
	return nil
}

func (a *app) checkFlags() error {
	switch {
	case a.format != "markdown" && a.format != "json":
		return failure.Input("--format takes markdown or json, not %q", a.format)
	case !slices.Contains(discoveries(), a.discover):
		return failure.Input("--discover takes %s, not %q", strings.Join(discoveries(), ", "), a.discover)
	case a.record != "" && a.replay != "":
		return failure.Input("--record and --replay cannot be used together")
	}
	return nil
}

// downloads lists only Kubernetes' own archives, as the other tool does.
func (a *app) downloads(ctx context.Context, version string) ([]templates.DownloadGroup, error) {
	if a.tars == "" {
		return nil, nil
	}
	files, err := artifacts.List(a.tars)
	if err != nil {
		return nil, err
	}
	groups := artifacts.DefaultGroups("kubernetes")
	for i, patterns := range [][]string{
		{"kubernetes.tar.gz", "kubernetes-src.tar.gz"}, {"kubernetes-client*.tar.gz"}, {"kubernetes-server*.tar.gz"}, {"kubernetes-node*.tar.gz"},
	} {
		groups[i].Patterns = patterns
	}
	files = slices.DeleteFunc(files, func(file templates.Download) bool {
		return strings.Contains(file.Name, "/") || !slices.ContainsFunc(groups, func(g artifacts.Group) bool { return g.Takes(file.Name) })
	})
	// The other tool has the source archives in this order.
	if at := slices.IndexFunc(files, func(file templates.Download) bool { return file.Name == "kubernetes.tar.gz" }); at > 0 {
		files = slices.Concat(files[at:at+1], files[:at], files[at+1:])
	}
	defer a.console.EndProgress()
	if err := artifacts.Hash(ctx, a.tars, files, a.console.Progress); err != nil {
		return nil, err
	}
	prefix := "https://dl.k8s.io"
	if a.bucket != "kubernetes-release" && a.bucket != "" {
		prefix = "https://storage.googleapis.com/" + a.bucket
	}
	return artifacts.Arrange(files, groups, artifacts.Location(prefix+"/{version}/{file}", "", version)), nil
}

func (a *app) check(ctx context.Context) error {
	if len(a.pulls) == 0 || slices.Min(a.pulls) < 1 || slices.Max(a.pulls) > math.MaxInt32 {
		return failure.Input("--pr needs the numbers of pull requests")
	}
	opts, err := a.connection()
	if err != nil {
		return err
	}
	opts.Progress = nil
	snap, err := fetch.PullRequests(ctx, opts, a.pulls...)
	if err != nil {
		return err
	}
	var problems []error
	for _, number := range a.pulls {
		release, err := notes.Preview(snap, number, notes.Options{})
		if err != nil {
			problems = append(problems, failure.Input("pull request #%d of %s was not found", number, opts.Repo))
		} else if d := release.Account.PullRequests[0]; d.Outcome == notes.NoNote {
			problems = append(problems, failure.Input("#%d has no release note: %s", number, d.Reason))
		} else {
			a.console.Infof("#%d: %s", number, d.Reason)
		}
	}
	return errors.Join(problems...)
}
