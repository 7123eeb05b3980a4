package notes

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/input/mapfile"
	"github.com/relnotes/relnotes/internal/input/parallel"
	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/internal/warning"
)

// Options adjust a release. The zero value follows Kubernetes' conventions.
type Options struct {
	// Name is the release's version. It defaults to the suggested one, else to the ref that the range ends at.
	Name string
	// TagPrefix goes before the version that is suggested for a first release.
	TagPrefix string
	// TagPattern is a regular expression. A version that it does not match is not suggested.
	TagPattern string
	// Rules default to DefaultRules.
	Rules   *Rules
	Maps    Maps
	Filters Filters
	// NewContributors lists those that the snapshot has. NoIndirect leaves out indirect Go modules.
	NewContributors, NoIndirect bool
	// IsUpgrade writes for a reader who runs FROM, and has seen nothing of the range. It leaves out the reverts of
	// the range's own work, and the security notices whose fix has shipped.
	IsUpgrade bool
}

// Build decides what becomes of every pull request in the snapshot's range.
func Build(snap *snapshot.Snapshot, opts Options) (*Release, error) {
	if err := opts.Filters.checkAgainst(snap); err != nil {
		return nil, err
	}
	b := builder{
		snap: snap, opts: opts, rules: cmp.Or(opts.Rules, new(DefaultRules())),
		changes: map[pullref.Number]*change{}, stands: map[pullref.Number]bool{},
		published: published{map[pullref.Number]*change{}, map[entryKey]*change{}, map[branchKey]*change{}},
	}
	b.readTemplates()
	b.readFooters()
	mapsOf := map[pullref.Number][]mapfile.Map{}
	for _, m := range opts.Maps.loaded {
		mapsOf[m.PR] = append(mapsOf[m.PR], m)
	}
	read := func(pr *snapshot.PullRequest) *change { return b.read(pr, mapsOf[pullref.Number(pr.Number)]) }
	for _, c := range parallel.Map(snap.PullRequests, read) {
		b.changes[c.number] = c
	}
	for _, number := range snap.Range.PullRequests {
		c := b.changes[pullref.Number(number)]
		if c == nil {
			return nil, fmt.Errorf("the snapshot lacks pull request #%d", number)
		}
		b.inRange = append(b.inRange, c)
	}
	b.timeline = newTimeline(snap, snap.Range, snap.To, b.changes)
	b.inRange = append(b.inRange, b.timeline.arrived...)
	for _, c := range b.inRange {
		c.inRange = true
	}
	b.linkBackports()
	for _, repeat := range snap.Range.Repeats {
		if c := b.changes[pullref.Number(repeat.PullRequest)]; c != nil {
			c.shippedThrough = fmt.Sprintf("the squash of its branch in #%d", repeat.Squash)
		}
	}
	slices.SortFunc(b.inRange, func(x, y *change) int {
		return cmp.Or(x.date().Compare(y.date()), cmp.Compare(b.timeline.of(x).landed, b.timeline.of(y).landed), x.Number-y.Number)
	})
	for _, c := range b.inRange {
		b.decide(c)
	}
	b.warnOfRevertsOutside()
	b.warnOfUnplaced()
	b.warnOfMentions()
	if b.rules.FoldUpdates {
		b.foldUpdates()
	}
	return b.release(), nil
}

// Preview builds the release that one pull request would make by itself, whether or not it is merged.
func Preview(snap *snapshot.Snapshot, number int, opts Options) (*Release, error) {
	alone := snapshot.Snapshot{
		Version: snap.Version, Repository: snap.Repository, Range: snapshot.Span{PullRequests: []int{number}},
		PullRequests: snap.PullRequests, NamedCommits: snap.NamedCommits, PullRequestTemplates: snap.PullRequestTemplates,
	}
	opts.Filters.Paths, opts.Filters.SkipShipped = nil, false // these need a range
	return Build(&alone, opts)
}

type builder struct {
	snap    *snapshot.Snapshot
	opts    Options
	rules   *Rules
	changes map[pullref.Number]*change
	// inRange is in the order of the merges.
	inRange  []*change
	timeline *timeline
	// templateLines are those of the note blocks in the pull request template.
	templateLines map[string]bool
	footers       map[pullref.Number][]string
	published     published
	// warnings are about no pull request.
	warnings     []Warning
	hasLongChain bool
	// stands has the pull requests of the range and their originals. It is false for those that were reverted.
	stands map[pullref.Number]bool
}

// linkBackports finds the originals of every change, and with them what has shipped.
func (b *builder) linkBackports() {
	earlier := b.timeline
	if b.opts.Filters.SkipShipped {
		earlier = newTimeline(b.snap, *b.snap.Shipped, b.snap.From, b.changes)
	}
	inRange, inShipped := b.timeline.claimsInCommits(), earlier.claimsInCommits()
	for _, c := range b.changes {
		if earlier.of(c).placed && !c.inRange {
			earlier.findOriginals(c, inShipped[c])
		} else {
			b.timeline.findOriginals(c, inRange[c])
		}
	}
	if b.opts.Filters.SkipShipped {
		b.markShipped(earlier)
	}
}

// find passes over the numbers that the snapshot lacks.
func (b *builder) find(numbers []pullref.Number) []*change {
	var found []*change
	for _, number := range numbers {
		if c := b.changes[number]; c != nil {
			found = append(found, c)
		}
	}
	return found
}

// decide settles the outcome of a change in the range.
func (b *builder) decide(c *change) verdict {
	if c.final != nil {
		return *c.final
	}
	c.deciding = true
	v := b.resolve(c)
	if place := b.timeline.of(c); place.isReverted() {
		v = without(Reverted, "undone by %s", place.revertedBy)
	} else {
		v = b.filter(c, v)
	}
	if v.outcome == Published {
		v = b.withoutRepeats(c, v)
	}
	if v.outcome == Published {
		v = b.deduplicate(c, v)
	}
	b.recordEntries(c, v.notes)
	stands := v.outcome != Reverted && (v.outcome != Shipped || !b.opts.IsUpgrade)
	for _, number := range b.lineage(c) {
		b.stands[number] = b.stands[number] || stands
	}
	b.addWarnings(c, v)
	c.deciding = false
	c.final = &v
	return v
}

func (b *builder) addWarnings(c *change, v verdict) {
	if v.leavesChangeOut() {
		c.warnings = nil // nothing in its description can matter
	}
	place := b.timeline.of(c)
	if place.placed && place.arrival == nil && c.MergeCommit == "" {
		c.warn(warning.NoMergeCommit, "GitHub records no merge commit for it; it counts because one of its commits is in the range")
	}
	if v.outcome == Published {
		b.warnOfDoubtfulReverts(c)
		b.warnOfPartialPick(c)
	}
	if v.outcome == None {
		b.warnOfSilentReland(c)
	}
	if c.urgentLabel != "" && v.outcome == None {
		c.warn(warning.LabelConflict, "it has the label %s, but gives no note", c.urgentLabel)
	}
}

func (b *builder) release() *Release {
	r := &Release{
		Repository: Repository{b.snap.Repository.Name, b.snap.Repository.URL},
		From:       Ref(b.snap.From), To: Ref(b.snap.To),
		SIGName: b.rules.SIGName, UrgentTitle: cmp.Or(b.rules.UrgentTitle, urgentTitle), ShowAreas: b.rules.ShowAreas,
		NewContributors: b.newContributors(),
		Notes:           []Note{}, Contributors: b.contributors(), CVEs: b.cves(),
		built: b,
	}
	for _, c := range slices.Backward(b.inRange) {
		for _, note := range c.final.notes {
			r.Notes = append(r.Notes, b.finish(c, note))
		}
	}
	commits, ofCommits := b.readCommits()
	r.Notes = append(r.Notes, ofCommits...)
	r.NextVersion = b.nextVersion(r.Notes)
	r.Period = (*Period)(b.snap.Period)
	r.Name = cmp.Or(b.opts.Name, digestName(b.snap.Period), r.NextVersion, r.To.Ref)
	r.OnlySIGs = b.onlySIGs(r.Notes)
	arrange(r)
	b.addAccount(r, commits)
	b.addDependencies(r)
	return r
}

// finish adds what follows from a note's details, and from the change that brought it.
func (b *builder) finish(c *change, note Note) Note {
	note = b.rules.classify(note)
	note.MergedIn, note.MergedAt, note.Commit = c.Number, c.date(), c.MergeCommit
	if place := b.timeline.of(c); place.arrival != nil && place.arrival.road != roadBranch {
		note.Commit = b.timeline.graph.Commits[place.landed].SHA
	}
	note.Feature = *cmp.Or(note.mappedFeature, new(slices.Contains(note.Kinds, "feature")))
	note.Folded = append([]Citation{}, note.Folded...)
	note.SIGNames = make([]string, len(note.SIGs))
	for i, sig := range note.SIGs {
		note.SIGNames[i] = b.rules.displayName(sig)
	}
	return note
}
