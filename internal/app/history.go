package app

import (
	"context"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/fetch"
	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/app/demo"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/git/refs"
	"github.com/relnotes/relnotes/internal/git/versions"
	"github.com/relnotes/relnotes/internal/lines"
	"github.com/relnotes/relnotes/notes"
)

// A historySource is a session with GitHub, or the demo.
type historySource interface {
	Refs(ctx context.Context, withBranches bool) (snapshot.Refs, error)
	Resolve(ctx context.Context, ref string) (snapshot.End, error)
	History(context.Context, fetch.Options, fetch.Question) (*snapshot.History, []*snapshot.Snapshot, error)
}

// A historyJob is one that spans releases.
type historyJob struct {
	*App
	origin historySource
	source Source
	opts   notes.Options
	refs   snapshot.Refs
	// lines has the oldest first.
	lines []refs.Line
}

func (a *App) newHistoryJob(ctx context.Context, o ReleaseOptions, withBranches bool) (*historyJob, error) {
	if o.SnapshotFile != "" {
		return nil, failure.Input("a snapshot has only one range, and this needs many")
	}
	j := &historyJob{App: a, source: o.Source}
	var err error
	if j.opts, err = a.NoteOptions(o); err != nil {
		return nil, err
	}
	if err := o.check(ctx); err != nil {
		return nil, err
	}
	if o.Demo && len(o.Upstreams) > 0 {
		return nil, failure.Input("the demo has an upstream for only one release, and this needs many")
	}
	if o.Demo {
		j.source.TagPrefix, j.source.TagPattern = "", "" // the project's own are not the demo's
		j.origin, err = demo.NewProject(a.Config.Preset)
	} else {
		j.origin, err = a.Connect(ctx, o.Connection)
	}
	if err != nil {
		return nil, err
	}
	if j.refs, err = j.origin.Refs(ctx, withBranches); err != nil {
		return nil, err
	}
	scheme := j.scheme()
	j.lines = refs.Lines(j.refs, scheme)
	if len(j.refs.Tags) > 0 && len(scheme.Releases(refs.Tags(j.refs))) == 0 {
		a.Listener.Warn("none of the repository's tags is taken for a release; --tag-prefix and --tag-pattern say which are")
	}
	return j, nil
}

// scheme says which tags are releases. If nothing else does, the tags of the range imply their prefix.
func (j *historyJob) scheme() versions.Scheme {
	scheme, _ := versions.NewScheme(j.source.TagPrefix, j.source.TagPattern) // Source.check has seen it
	for _, ref := range []string{j.source.To, j.source.From} {
		named, isVersion := versions.Parse(j.refs.Tag(strings.TrimPrefix(ref, "refs/tags/")).Ref)
		if isVersion && scheme == (versions.Scheme{}) {
			scheme.Prefix = named.Prefix
		}
	}
	return scheme
}

// read fetches what a question needs, and some more pull requests.
func (j *historyJob) read(ctx context.Context, q fetch.Question, also []int) (*notes.History, []*snapshot.Snapshot, error) {
	q.Refs = j.refs
	source := j.source.withMaps(j.opts.Maps)
	source.Also = append(source.Also, also...)
	wanted := source.fetchOptions()
	wanted.NoteFiles = j.readsNoteFiles()
	upstreams, err := j.upstreamsOf(source)
	if err != nil {
		return nil, nil, err
	}
	wanted.Modules = source.withVersionFiles(upstreams)
	fetched, ranges, err := j.origin.History(ctx, wanted, q)
	if err == nil {
		err = j.fetchUpstreams(ctx, source, upstreams, ranges...)
	}
	if err != nil {
		return nil, nil, err
	}
	h, err := notes.Read(fetched, j.opts)
	if err != nil {
		return nil, nil, err
	}
	h.DiscardDescriptions()
	return h, ranges, nil
}

// view reads some lines and the default branch as far back as the question says, with the open pull requests into other lines too.
func (j *historyJob) view(ctx context.Context, q fetch.Question, read, proposedIn []refs.Line, also []int) (*lines.View, error) {
	var tips []snapshot.End
	for _, line := range read {
		tips = append(tips, line.Tips()...)
		q.Cuts = append(q.Cuts, line.Finals()...)
	}
	q.Tips = slices.Concat(tips, []snapshot.End{j.refs.Default}, q.Tips)
	for _, line := range proposedIn {
		also = append(slices.Clip(also), line.Branch.Open...)
	}
	h, _, err := j.read(ctx, q, also)
	if err != nil {
		return nil, err
	}
	return lines.New(h, j.refs), nil
}

func (j *historyJob) resolve(ctx context.Context, ref string) (snapshot.End, error) {
	ref, err := j.resolveHead(ctx, j.source, ref)
	if tag := j.refs.Tag(ref); err != nil || tag.SHA != "" {
		return tag, err
	}
	return j.origin.Resolve(ctx, ref)
}

// lineOf is the index of the line that has a release or branch, or -1.
func (j *historyJob) lineOf(end snapshot.End) int {
	return slices.IndexFunc(j.lines, func(line refs.Line) bool { return slices.Contains(line.Tips(), end) })
}
