package notes

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/input/description"
	"github.com/relnotes/relnotes/internal/input/mapfile"
)

const (
	appSuffix = "[bot]"
	ghost     = "ghost"
)

// A change is a pull request while the release is being built.
type change struct {
	*snapshot.PullRequest
	refs    description.References
	maps    []mapfile.Map
	inRange bool
	// blank has all that a note of this pull request would have, but its text.
	blank Note
	// written are the notes in its blocks, whatever labels and maps say.
	written []Note
	// own is what the pull request says by itself, and offered adds what it has from its originals.
	own     verdict
	offered *verdict
	// final is set for a change in the range, once its turn has come.
	final *verdict
	// urgentLabel outranks a note that is inherited.
	urgentLabel string

	resolving, deciding bool
	trace, warnings     []string
}

// A verdict has notes if, and only if, its outcome is Published.
type verdict struct {
	outcome Outcome
	reason  string
	notes   []Note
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

func (c *change) warn(format string, args ...any) {
	if warning := fmt.Sprintf(format, args...); !slices.Contains(c.warnings, warning) {
		c.warnings = append(c.warnings, warning)
	}
}

// read parses a pull request.
func (b *builder) read(pr *snapshot.PullRequest, maps []mapfile.Map) *change {
	found := description.Scan(pr.Body, b.rules.BlockNames...)
	c := &change{PullRequest: pr, maps: maps, refs: found.References(pr, b.snap.Repository), urgentLabel: firstAmong(pr.Labels, b.rules.UrgentLabels)}
	c.blank = b.blankNote(c, found.Links)
	if b.rules.LineTags {
		found.Blocks = splitAtTags(found.Blocks)
	}
	written, saysNone := c.readBlocks(found.Blocks, b.rules.KindPrefix)
	c.written = written
	switch noneLabel := firstAmong(pr.Labels, b.rules.NoneLabels); {
	case noneLabel != "":
		c.own = without(None, "has the label %s", noneLabel)
		if len(written) > 0 {
			c.warn("the label %s hides the note in its description", noneLabel)
		}
	case len(written) > 0:
		c.own = verdict{Published, "has a note", written}
	case saysNone:
		c.own = without(None, "its block says NONE")
	case len(found.Blocks) > 0:
		c.own = without(NoNote, "its block is empty")
	case found.HasExample:
		c.own = without(NoNote, "its only block is inside a comment, a quote or other code")
	default:
		c.own = without(NoNote, "its description has no %s block", append(slices.Clone(b.rules.BlockNames), "release-note")[0])
	}
	// A map that words or hides the note settles whatever was doubtful in the description.
	if slices.ContainsFunc(maps, func(m mapfile.Map) bool { return m.Note.Text != nil || m.Note.DoNotPublish != nil }) {
		c.warnings = nil
	}
	b.applyMapText(c)
	b.applyMapFields(c, &c.blank)
	return c
}

func (b *builder) blankNote(c *change, links []description.Link) Note {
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

func (c *change) readBlocks(blocks []description.Block, kindPrefix string) (notes []Note, saysNone bool) {
	seen := map[string]int{}
	for i, block := range blocks {
		if block.LeftOpen {
			c.warn("its block is never closed, so it is read up to the first blank line")
		}
		if block.EndsInDoubt {
			c.warn("its block may end at the wrong fence, since code with no language follows at once")
		}
		if block.Type == "none" || isNone(block.Text) {
			saysNone = true
			continue
		}
		if block.Text == "" {
			continue
		}
		note := c.blank.withText(block.Text)
		note.Urgent = note.Urgent || block.Urgent
		if at, repeated := seen[note.Text]; repeated {
			notes[at].Urgent = notes[at].Urgent || note.Urgent
			continue
		}
		c.explain("Text: from block %d of the description of #%d.", i+1, c.Number)
		if block.Type != "" {
			note.Kinds = labelNames([]string{block.Type}, kindPrefix)
			c.explain("Kind: %s, from the type of that block.", block.Type)
		}
		if note.Urgent && !c.blank.Urgent {
			c.explain("Urgent: that block says that action is required.")
		}
		seen[note.Text], notes = len(notes), append(notes, note)
	}
	return notes, saysNone
}

func (n Note) withText(raw string) Note {
	n.RawText, n.Text, n.Urgent = raw, tidy(raw), n.Urgent || saysUrgent(raw)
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
