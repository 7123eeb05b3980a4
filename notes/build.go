package notes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/input/mapfile"
)

// Options adjust a release. The zero value follows Kubernetes' conventions.
type Options struct {
	// Name is the release's version. It defaults to the suggested one, else to the ref that the range ends at.
	Name string
	// TagPrefix goes before the version that is suggested for a first release.
	TagPrefix string
	// Rules default to DefaultRules.
	Rules   *Rules
	Maps    Maps
	Filters Filters
}

// Build decides what becomes of every pull request in the snapshot's range.
func Build(snap *snapshot.Snapshot, opts Options) (*Release, error) {
	if err := opts.Filters.checkAgainst(snap); err != nil {
		return nil, err
	}
	defaults := DefaultRules()
	b := builder{snap: snap, opts: opts, rules: cmp.Or(opts.Rules, &defaults), changes: map[int]*change{}, given: map[entryKey]int{}, carried: map[int]bool{}}
	mapsOf := map[int][]mapfile.Map{}
	for _, m := range opts.Maps.loaded {
		mapsOf[int(m.PR)] = append(mapsOf[int(m.PR)], m)
	}
	for i, pr := range snap.PullRequests {
		b.changes[pr.Number] = b.read(&snap.PullRequests[i], mapsOf[pr.Number])
	}
	var inRange []*change
	for _, number := range snap.Range.PullRequests {
		c := b.changes[number]
		if c == nil {
			return nil, fmt.Errorf("the snapshot lacks pull request #%d", number)
		}
		c.inRange, inRange = true, append(inRange, c)
	}
	b.timeline, b.shippedBy = newTimeline(snap.Range, snap.To.SHA, b.changes), b.findShipped()
	slices.SortFunc(inRange, func(x, y *change) int {
		return cmp.Or(x.MergedAt.Compare(y.MergedAt), b.timeline.landed[x.Number]-b.timeline.landed[y.Number], x.Number-y.Number)
	})
	for _, c := range inRange {
		b.decide(c)
	}
	b.warnOfRevertedOriginals(inRange)
	return b.release(inRange), nil
}

// Preview builds the release that one pull request would make by itself, whether or not it is merged.
func Preview(snap *snapshot.Snapshot, number int, opts Options) (*Release, error) {
	alone := snapshot.Snapshot{Repository: snap.Repository, PullRequests: snap.PullRequests, Range: snapshot.Span{PullRequests: []int{number}}}
	opts.Filters.Paths, opts.Filters.SkipShipped = nil, false // these need a range
	return Build(&alone, opts)
}

type builder struct {
	snap      *snapshot.Snapshot
	opts      Options
	rules     *Rules
	changes   map[int]*change
	timeline  *timeline
	shippedBy map[int]int
	given     map[entryKey]int // the pull request that gave each entry
	// carried has the pull requests of the range and their originals: true for those whose change stands.
	carried map[int]bool
}

// decide settles the outcome of a change in the range.
func (b *builder) decide(c *change) verdict {
	if c.final != nil {
		return *c.final
	}
	c.deciding = true
	v := b.offer(c)
	if by := b.timeline.reverted[c.Number]; by != "" {
		v = without(Reverted, "undone by %s", by)
	} else if filtered, leftOut := b.filter(c); leftOut {
		v = filtered
	}
	if v.outcome == Published {
		v = b.withoutEchoes(c, v)
	}
	if v.outcome == Published && len(c.refs.Originals) > 0 {
		v = b.deduplicate(c, v)
	}
	for _, note := range v.notes {
		for _, key := range b.keys(note) {
			b.given[key] = c.Number
		}
	}
	for _, number := range b.lineage(c) {
		b.carried[number] = b.carried[number] || v.outcome != Reverted
	}
	b.addWarnings(c, v)
	c.deciding, c.final = false, &v
	return v
}

func (b *builder) addWarnings(c *change, v verdict) {
	if v.leavesChangeOut() {
		c.warnings = nil // nothing in its description can matter
	}
	if _, placed := b.timeline.landed[c.Number]; placed && c.MergeCommit == "" {
		c.warn("GitHub records no merge commit for it; it counts because one of its commits is in the range")
	}
	if by := b.timeline.partlyReverted[c.Number]; by != "" && v.outcome == Published {
		c.warn("it was partly reverted by %s; check that its note still holds", by)
	}
	if c.urgentLabel != "" && v.outcome == None {
		c.warn("it has the label %s, but gives no note", c.urgentLabel)
	}
}

func (b *builder) release(inRange []*change) *Release {
	r := &Release{
		Repository: Repository{b.snap.Repository.Name, b.snap.Repository.URL},
		From:       Ref(b.snap.From), To: Ref(b.snap.To),
		SIGName: b.rules.SIGName,
		Notes:   []Note{}, Contributors: b.contributors(inRange), CVEs: b.cves(),
		Account: b.account(inRange),
		built:   b,
	}
	for _, c := range slices.Backward(inRange) {
		for _, note := range c.final.notes {
			note.MergedIn, note.MergedAt, note.Commit = c.Number, c.MergedAt, c.MergeCommit
			if note.Feature = slices.Contains(note.Kinds, "feature"); note.mappedFeature != nil {
				note.Feature = *note.mappedFeature
			}
			note.SIGNames = make([]string, len(note.SIGs))
			for i, sig := range note.SIGs {
				note.SIGNames[i] = b.rules.displayName(sig)
			}
			r.Notes = append(r.Notes, note)
		}
	}
	r.NextVersion = b.nextVersion(r.Notes)
	r.Name = cmp.Or(b.opts.Name, r.NextVersion, r.To.Ref)
	b.rules.arrange(r)
	b.addDependencies(r)
	return r
}

func (b *builder) account(inRange []*change) Account {
	a := Account{
		Commits: len(b.snap.Range.Commits), PullRequests: []Disposition{},
		CommitsWithoutPullRequest: b.timeline.strays(), Warnings: append(append([]string{}, b.snap.Warnings...), b.opts.Maps.warnings...),
	}
	for _, c := range slices.SortedFunc(slices.Values(inRange), func(x, y *change) int { return x.Number - y.Number }) {
		a.PullRequests = append(a.PullRequests, Disposition{c.Number, c.blank.Title, c.URL, c.final.outcome, c.final.reason})
		for _, warning := range c.warnings {
			a.Warnings = append(a.Warnings, fmt.Sprintf("#%d: %s", c.Number, warning))
		}
	}
	return a
}

func (b *builder) contributors(inRange []*change) []Author {
	authors := []Author{}
	for _, c := range inRange {
		if !c.final.leavesChangeOut() && c.Author.Login != "" {
			authors = append(authors, c.blank.Author)
		}
		for _, note := range c.final.notes {
			authors = append(authors, note.Author)
		}
	}
	authors = slices.DeleteFunc(authors, func(a Author) bool { return a.Login == ghost || b.rules.isBot(a.Login) })
	slices.SortStableFunc(authors, func(x, y Author) int { return strings.Compare(strings.ToLower(x.Login), strings.ToLower(y.Login)) })
	return slices.CompactFunc(authors, func(x, y Author) bool { return strings.EqualFold(x.Login, y.Login) })
}
