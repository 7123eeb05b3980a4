package cli

import (
	"context"
	"errors"
	"os"
	"slices"

	"github.com/spf13/pflag"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/notes"
)

// releaseFlags say how a release is built from its snapshot.
type releaseFlags struct {
	sourceFlags
	maps []string
}

func (r *releaseFlags) register(flags *pflag.FlagSet) {
	r.sourceFlags.register(flags)
	flags.StringArrayVar(&r.maps, "maps", nil, "correct notes with the maps in this `folder`; repeatable")
	flags.StringSliceVar(&r.filters.IncludeLabels, "include-label", nil, "keep only pull requests with this `label`; repeatable")
	flags.StringSliceVar(&r.filters.ExcludeLabels, "exclude-label", nil, "leave out pull requests with this `label`; repeatable")
	flags.StringSliceVar(&r.filters.ExcludeAuthors, "exclude-author", nil, "leave out pull requests by this `login`; repeatable")
}

// noteOptions loads the maps, so that their faults show before any request is made.
func (a *app) noteOptions(r *releaseFlags) (notes.Options, error) {
	opts := notes.Options{Name: r.version, TagPrefix: r.tagPrefix, Rules: a.config.Rules(), Filters: r.filters}
	faults := []error{r.filters.Check()}
	for _, dir := range slices.DeleteFunc(r.maps, func(dir string) bool { return dir == "" }) { // --maps= clears the configured ones
		faults = append(faults, opts.Maps.Load(os.DirFS(dir), dir))
	}
	for _, warning := range opts.Maps.Warnings() {
		a.console.Warnf("%s", warning)
	}
	return opts, errors.Join(faults...)
}

func (a *app) buildRelease(ctx context.Context, r *releaseFlags, rangeArgs []string) (*snapshot.Snapshot, *notes.Release, error) {
	opts, err := a.noteOptions(r)
	if err != nil {
		return nil, nil, err
	}
	snap, err := a.loadSnapshot(ctx, &r.sourceFlags, rangeArgs)
	if err != nil {
		return nil, nil, err
	}
	opts.Filters = r.filters // the demo drops some
	release, err := notes.Build(snap, opts)
	if err != nil {
		return nil, nil, err
	}
	if r.version == "" && release.NextVersion != "" && len(snap.Range.Commits) > 0 {
		a.console.Infof("the notes suggest the version %s; --version names another", release.NextVersion)
	}
	for _, unused := range release.UnusedMaps() {
		a.console.Debugf("warning: %s", unused)
	}
	return snap, release, nil
}
