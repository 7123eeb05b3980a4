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
	scheme   versions.Scheme
	refs     refs.Refs
	commits  map[string]string
	// near has the tags of each line and of the one before it, which alone can matter to a version.
	near     map[versions.Line][]versions.Tag
	byCommit map[string][]versions.Tag
}

// NewPooled takes a nil fallback if the pool is a whole history.
func NewPooled(pool *history.Pool, all refs.Refs, scheme versions.Scheme, fallback Ancestry) *Pooled {
	p := &Pooled{pool: pool, fallback: fallback, scheme: scheme, refs: all, near: map[versions.Line][]versions.Tag{}}
	p.commits = map[string]string{"refs/heads/" + all.Default.Ref: all.Default.SHA, all.Default.Ref: all.Default.SHA}
	p.byCommit = map[string][]versions.Tag{}
	for _, tag := range all.Tags {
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
func (p *Pooled) Before(ctx context.Context, to snapshot.End, skipShipped bool) (snapshot.End, error) {
	q := Query{To: to, DefaultBranch: p.refs.Default.Ref, Scheme: p.scheme, SkipShipped: skipShipped}
	tags := p.refs.Tags
	if lines := q.NearLines(); len(lines) > 0 && q.IsSettledBy(p.near[lines[0]]) {
		tags = p.near[lines[0]]
	}
	choice, err := q.Choose(ctx, tags, p)
	if choice.Tag == "" {
		return snapshot.End{}, err
	}
	return snapshot.End{Ref: choice.Tag, SHA: choice.Commit, IsTag: true, Date: choice.Date.UTC()}, err
}

// Inside is Query.Inside for the range of a release.
func (p *Pooled) Inside(snap *snapshot.Snapshot) []string {
	q := Query{To: snap.To, DefaultBranch: p.refs.Default.Ref, Scheme: p.scheme}
	commits := history.New(snap.Range.Commits, snap.To.SHA)
	var tags []versions.Tag
	for _, commit := range commits.Commits {
		tags = append(tags, p.byCommit[commit.SHA]...)
	}
	if len(q.Inside(snap.From, tags, commits)) == 0 {
		return nil
	}
	return q.Inside(snap.From, p.refs.Tags, commits) // only the other tags show which of these are aliases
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
