package cli

import (
	"context"

	"github.com/spf13/pflag"

	"github.com/relnotes/relnotes/notes"
)

// releaseFlags say how a release is built from its snapshot.
type releaseFlags struct {
	sourceFlags
	version string
}

func (r *releaseFlags) register(flags *pflag.FlagSet) {
	r.sourceFlags.register(flags)
	flags.StringVar(&r.version, "version", "", "the release's `name`, when TO is not its tag")
}

func (a *app) buildRelease(ctx context.Context, r *releaseFlags, rangeArgs []string) (*notes.Release, error) {
	snap, err := a.loadSnapshot(ctx, &r.sourceFlags, rangeArgs)
	if err != nil {
		return nil, err
	}
	return notes.Build(snap, notes.Options{Name: r.version})
}
