package notes

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/input/claims"
	"github.com/relnotes/relnotes/internal/input/description"
	"github.com/relnotes/relnotes/internal/input/mapfile"
	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/internal/warning"
)

const (
	appSuffix = "[bot]"
	ghost     = "ghost"
)

// A change is a pull request while the release is being built.
type change struct {
	*snapshot.PullRequest
	number  pullref.Number
	claims  []claims.Claim
	maps    []mapfile.Map
	inRange bool
	// base has all that a note of this pull request would have, but its text.
	base Note
	// written are the notes in its blocks, whatever labels and maps say.
	written []Note
	title   titleReading
	// lacksNote is true if, maps aside, it has no note and does not say that it needs none.
	lacksNote   bool
	hasStaleMap bool
	// urgentLabel outranks a note that is inherited.
	urgentLabel string
	// originals are what it is a backport of, each by one of backportClaims. saysBackport is set even if none is found.
	originals      []pullref.Number
	backportClaims []claims.Claim
	saysBackport   bool
	// These are nil unless a map replaces its claims.
	mappedReverts, mappedOriginals *[]claims.Claim
	// shippedThrough completes a reason, if FROM has a copy of it.
	shippedThrough string
	// shippedAs is the pull request by which FROM has it, which may be itself.
	shippedAs *change

	// alone is what it says by itself, resolved adds what it has from its originals, and final is what the range
	// makes of it. Only a change in the range gets that far.
	alone           verdict
	resolved, final *verdict
	// These break cycles of backports.
	resolving, deciding bool

	trace    []string
	warnings []Warning
	// relayed are those of the warnings that already name the original which they are about.
	relayed []Warning
}

func (c *change) isMerged() bool { return !c.MergedAt.IsZero() }

// date is when it was merged or, if it was landed, closed.
func (c *change) date() time.Time { return cmp.Or(c.MergedAt, c.ClosedAt) }

// A verdict has notes only if its outcome is Published. Once it is resolved, it then has at least one.
type verdict struct {
	outcome     Outcome
	reason      string
	notes       []Note
	duplicateOf []pullref.Number
	fromTitle   bool
}

// publish is the verdict on a pull request's own notes.
func publish(reason string, notes ...Note) verdict {
	for i := range notes {
		notes[i].Index = i + 1
	}
	return verdict{outcome: Published, reason: reason, notes: notes}
}

func (v verdict) isUrgent() bool { return anyUrgent(v.notes) }

func anyUrgent(notes []Note) bool {
	return slices.ContainsFunc(notes, func(note Note) bool { return note.Urgent })
}

// leavesChangeOut is true if the change itself, not just its note, is no part of the release.
func (v verdict) leavesChangeOut() bool {
	return v.outcome == Reverted || v.outcome == Filtered || v.outcome == Shipped
}

func without(outcome Outcome, format string, args ...any) verdict {
	return verdict{outcome: outcome, reason: fmt.Sprintf(format, args...)}
}

func (c *change) explain(format string, args ...any) {
	// A pull request with several notes takes some steps once for each.
	if step := fmt.Sprintf(format, args...); !slices.Contains(c.trace[max(0, len(c.trace)-8):], step) {
		c.trace = append(c.trace, step)
	}
}

// warn returns the warning, for the caller to add a fix or a file.
func (c *change) warn(code, format string, args ...any) *Warning {
	return c.addWarning(Warning{Code: code, Message: fmt.Sprintf(format, args...)})
}

func (c *change) addWarning(w Warning) *Warning {
	w.PullRequest = c.Number
	if slices.ContainsFunc(c.warnings, func(other Warning) bool { return other.Message == w.Message }) {
		return &w
	}
	c.warnings = append(c.warnings, w)
	return &c.warnings[len(c.warnings)-1]
}

// read parses a pull request.
func (b *builder) read(pr *snapshot.PullRequest, maps []mapfile.Map) *change {
	found := description.Scan(pr.Body, b.rules.blockNamesIn(pr.Body)...)
	c := &change{
		PullRequest: pr, number: pullref.Number(pr.Number), maps: maps,
		claims: claims.OfPullRequest(pr, found, b.snap.Repository), urgentLabel: firstAmong(pr.Labels, b.rules.UrgentLabels),
	}
	c.base = b.baseNote(c, found.Links)
	b.addTitle(c)
	if b.rules.Reads(AudienceBlocks) {
		found.Blocks = b.withAudiences(c, found.Blocks)
	}
	unfilled := b.dropTemplateText(found.Blocks)
	if b.rules.Reads(TaggedLines) {
		found.Blocks = splitAtTags(found.Blocks)
	}
	declaresNone := c.readBlocks(found.Blocks, b.rules)
	b.warnOfUnknownTypes(c)
	switch noneLabel := firstAmong(pr.Labels, b.rules.NoneLabels); {
	case noneLabel != "":
		c.alone = without(None, "has the label %s", noneLabel)
		if len(c.written) > 0 {
			c.warn(warning.LabelConflict, "the label %s hides the note in its description", noneLabel)
		}
	case len(c.written) > 0:
		c.alone = publish("has a note", c.written...)
	case declaresNone:
		c.alone = without(None, "its block says NONE")
	case len(found.Blocks) == 0 && b.rules.readNone(afterHeading(found.Prose)) == isNone:
		c.alone = without(None, "its description says NONE")
	case unfilled:
		c.alone = without(NoNote, "its block has only the words of the pull request template")
	case len(found.Blocks) == 0 && b.rules.Reads(AudienceBlocks):
		c.alone = without(NoNote, "its description has no block that names a category and an audience")
	case found.NearMiss != "":
		c.alone = without(NoNote, "its description has %.60q, which opens no %s block", found.NearMiss, b.rules.blockName())
	case len(found.Blocks) > 0:
		c.alone = without(NoNote, "its block is empty")
	case found.HasExample:
		c.alone = without(NoNote, "its only block is inside a comment, a quote or other code")
	default:
		c.alone = without(NoNote, "its description has no %s block", b.rules.blockName())
	}
	// A map that words or hides the note settles whatever was doubtful in the description.
	if slices.ContainsFunc(maps, func(m mapfile.Map) bool { return hasWording(m) || m.Note.DoNotPublish != nil }) {
		c.warnings = nil
	}
	c.lacksNote = c.alone.outcome == NoNote
	b.warnOfStaleMap(c)
	b.applyMapOutcome(c)
	c.applyMapClaims()
	b.applyMapFields(c, &c.base)
	return c
}

func (b *builder) baseNote(c *change, links []description.Link) Note {
	note := Note{
		Number: c.Number, URL: c.URL, Title: description.Clean(c.Title), Author: b.author(c.Author), Urgent: c.urgentLabel != "",
		Labels:        nameSet(c.Labels),
		Kinds:         withPrefix(c.Labels, b.rules.KindPrefix),
		SIGs:          withPrefix(c.Labels, b.rules.SIGPrefix),
		Areas:         withPrefix(c.Labels, b.rules.AreaPrefix),
		Documentation: []Link{},
		Data:          map[string]any{},
	}
	for _, link := range links {
		note.Documentation = append(note.Documentation, Link{link.Description, link.URL, linkType(link.URL)})
	}
	return note
}

func (c *change) readBlocks(blocks []description.Block, rules *Rules) (declaresNone bool) {
	seen := map[string]int{}
	for i, block := range blocks {
		if block.LeftOpen {
			c.warn(warning.OpenBlock, "its block is never closed, so it is read up to the first blank line")
		}
		if block.EndsInDoubt {
			c.warn(warning.OpenBlock, "its block may end at the wrong fence, since code with no language follows at once").
				Fix = "give code in a note a language, and leave a blank line after the block"
		}
		none := rules.readNone(block.Text)
		if none == isNone || slices.Contains([]string{"none", "no-release-note"}, block.Type) {
			declaresNone = true
			continue
		}
		if none == mayBeNone {
			c.warn(warning.UnclearNone, "its block may only mean NONE: %.60q; it is published", block.Text)
		}
		if isBlank(block.Text) {
			continue
		}
		note := c.base.withText(block.Text)
		note.Urgent = note.Urgent || block.Urgent || firstAmong([]string{block.Type}, rules.UrgentKinds) != ""
		note.SIGs = nameSet(append([]string{block.Audience}, note.SIGs...))
		if at, repeated := seen[note.Text]; repeated {
			c.written[at].SIGs = nameSet(slices.Concat(c.written[at].SIGs, note.SIGs))
			c.written[at].Urgent = c.written[at].Urgent || note.Urgent
			continue
		}
		c.explain("Text: from block %d of the description of #%d.", i+1, c.Number)
		if block.Type != "" {
			note.Kinds = mapfile.Names{block.Type}.Plain(rules.KindPrefix)
			c.explain("Kind: %s, from the type of that block.", block.Type)
		}
		if note.Urgent && !c.base.Urgent {
			c.explain("Urgent: that block says that action is required.")
		}
		seen[note.Text] = len(c.written)
		c.written = append(c.written, note)
	}
	return declaresNone
}

func (n Note) withText(raw string) Note {
	n.RawText = raw
	n.Text = tidy(raw)
	n.Urgent = n.Urgent || saysUrgent(raw)
	return n
}

func (b *builder) author(a snapshot.Author) Author {
	switch {
	case a.Login == "":
		return b.authorNamed(ghost)
	case a.IsApp:
		return b.authorNamed(strings.TrimSuffix(a.Login, appSuffix) + appSuffix)
	case a.URL == "":
		return b.authorNamed(a.Login)
	}
	return Author{a.Login, a.URL}
}

// authorNamed links to the host that the repository is on.
func (b *builder) authorNamed(login string) Author {
	host := strings.TrimSuffix(b.snap.Repository.URL, b.snap.Repository.Name)
	if app, isApp := strings.CutSuffix(login, appSuffix); isApp {
		return Author{login, host + "apps/" + url.PathEscape(app)}
	}
	if org, team, isTeam := strings.Cut(login, "/"); isTeam {
		return Author{login, host + "orgs/" + url.PathEscape(org) + "/teams/" + url.PathEscape(team)}
	}
	return Author{login, host + url.PathEscape(login)}
}

func linkType(address string) string {
	u, err := url.Parse(strings.ToLower(address))
	switch {
	case err != nil:
	case u.Host == "github.com" && strings.HasPrefix(u.Path+"/", "/kubernetes/enhancements/"):
		return "KEP"
	case strings.HasSuffix("."+u.Host, ".kubernetes.io") && strings.Contains(u.Path, "/docs/"):
		return "official"
	}
	return "external"
}
