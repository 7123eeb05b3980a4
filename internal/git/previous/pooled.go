package previous

import (
	"cmp"
	"context"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/git/refs"
	"github.com/relnotes/relnotes/internal/git/versions"
)

// Pooled chooses for many releases, from commits that are at hand.
type Pooled struct {
	pool *history.Pool
	// fallback measures what the pool cannot.
	fallback Ancestry
	// query lacks only its To.
	query      Query
	repository snapshot.Repository
	tags       []versions.Tag
	commits    map[string]string
	// near has the tags of each line and of the one before it, which alone can matter to a version.
	near     map[versions.Line][]versions.Tag
	byCommit map[string][]versions.Tag
}

// NewPooled makes a chooser. The fallback may be nil if the pool is a whole history.
func NewPooled(pool *history.Pool, all snapshot.Refs, scheme versions.Scheme, skipShipped bool, fallback Ancestry) *Pooled {
	p := &Pooled{
		pool: pool, fallback: fallback, repository: all.Repository, tags: refs.Tags(all),
		query:   Query{DefaultBranch: all.Default.Ref, Scheme: scheme, SkipShipped: skipShipped},
		commits: map[string]string{"refs/heads/" + all.Default.Ref: all.Default.SHA, all.Default.Ref: all.Default.SHA},
		near:    map[versions.Line][]versions.Tag{}, byCommit: map[string][]versions.Tag{},
	}
	for _, tag := range p.tags {
		p.byCommit[tag.Commit] = append(p.byCommit[tag.Commit], tag)
		p.commits["refs/tags/"+tag.Name] = tag.Commit
		if v, isVersion := scheme.Parse(tag.Name); isVersion {
			next := versions.Line{Major: v.Major, Minor: v.Minor + 1}
			p.near[v.Line()] = append(p.near[v.Line()], tag)
			p.near[next] = append(p.near[next], tag)
		}
	}
	return p
}

// Before finds where the range of a release starts. That is zero for the first release.
func (p *Pooled) Before(ctx context.Context, to snapshot.End) (snapshot.End, error) {
	q := p.query
	q.To = to
	tags := p.tags
	if lines := q.NearLines(); len(lines) > 0 && q.IsSettledBy(p.near[lines[0]]) {
		tags = p.near[lines[0]]
	}
	choice, err := q.Choose(ctx, tags, p)
	if choice.Tag == "" {
		return snapshot.End{}, err
	}
	return snapshot.End{Ref: choice.Tag, SHA: choice.Commit, IsTag: true, Date: choice.Date.UTC()}, err
}

// Ranges starts a snapshot for each release, and one for from..to unless that is zero. They have only their commits.
func (p *Pooled) Ranges(ctx context.Context, releases []snapshot.End, from, to snapshot.End) ([]*snapshot.Snapshot, error) {
	var ranges []*snapshot.Snapshot
	for _, release := range releases {
		start, err := p.Before(ctx, release)
		if err != nil {
			return nil, err
		}
		snap, commits := p.between(start, release)
		snap.ReleasesInRange = p.inside(snap, commits)
		ranges = append(ranges, snap)
	}
	if to.SHA != "" {
		snap, _ := p.between(from, to)
		ranges = append(ranges, snap)
	}
	return ranges, nil
}

func (p *Pooled) between(from, to snapshot.End) (*snapshot.Snapshot, *history.Graph) {
	commits := p.pool.Between(from.SHA, to.SHA)
	span := snapshot.Span{Commits: commits.Commits}
	return &snapshot.Snapshot{Version: snapshot.Version, Repository: p.repository, From: from, To: to, Range: span}, commits
}

// inside is Query.Inside for the range of a release.
func (p *Pooled) inside(snap *snapshot.Snapshot, commits *history.Graph) []string {
	q := p.query
	q.To = snap.To
	var tags []versions.Tag
	for _, commit := range commits.Commits {
		tags = append(tags, p.byCommit[commit.SHA]...)
	}
	if len(q.Inside(snap.From, tags, commits)) == 0 {
		return nil
	}
	return q.Inside(snap.From, p.tags, commits) // only the other tags show which of these are aliases
}

// Compare implements Ancestry.
func (p *Pooled) Compare(ctx context.Context, head string, names ...string) (map[string]*Distance, error) {
	headCommit := cmp.Or(p.commits[head], head)
	distances := map[string]*Distance{}
	for _, name := range names {
		if !p.pool.Covers(headCommit) || !p.pool.Covers(p.commits[name]) {
			return p.fallback.Compare(ctx, head, names...)
		}
		if ahead, behind, areRelated := p.pool.Distance(headCommit, p.commits[name]); areRelated {
			distances[name] = &Distance{Ahead: ahead, Behind: behind}
		}
	}
	return distances, nil
}
