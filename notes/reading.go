package notes

import (
	"net/url"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/input/description"
	"github.com/relnotes/relnotes/internal/input/mapfile"
	"github.com/relnotes/relnotes/internal/ledger"
	"github.com/relnotes/relnotes/internal/warning"
)

// A reading is what a pull request, or a commit without one, says by itself, with its maps.
type reading struct {
	*ledger.Item
	*conventions
	remarks
	maps      []mapfile.Map
	templates *pullRequestTemplates
	commits   []*ledger.Commit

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

	// alone is what it says by itself, and resolved adds what it has from its originals or its title.
	alone    verdict
	resolved *verdict
	// isResolving breaks cycles of backports.
	isResolving bool
}

func (r *reading) read() {
	r.urgentLabel = firstAmong(r.Pull.Labels, r.rules.UrgentLabels)
	r.base = r.baseNote()
	if r.IsPullRequest() {
		r.readPullRequest()
	} else {
		r.readCommit()
	}
	r.applyMapOutcome()
	r.applyMapFields(&r.base)
}

func (r *reading) readPullRequest() {
	var found findings
	if !r.rules.Reads(Titles) { // rules apply all the same
		titleReader{}.read(r, &found)
	}
	for _, each := range r.readers {
		each.read(r, &found)
	}
	r.alone = r.conclude(found)
	// A map that words or hides the note settles whatever was doubtful in the description.
	if slices.ContainsFunc(r.maps, func(m mapfile.Map) bool { return hasWording(m) || m.Note.DoNotPublish != nil }) {
		r.warnings = nil
	}
	r.lacksNote = r.alone.outcome == NoNote
	r.warnOfStaleMap()
}

func (r *reading) baseNote() Note {
	labels := r.Pull.Labels
	note := Note{
		Number: r.Number, URL: r.Pull.URL, Title: description.Clean(r.Pull.Title), Author: r.author(r.Pull.Author),
		Urgent:        r.urgentLabel != "",
		Labels:        nameSet(labels),
		Kinds:         withPrefix(labels, r.rules.KindPrefix),
		SIGs:          withPrefix(labels, r.rules.SIGPrefix),
		Areas:         withPrefix(labels, r.rules.AreaPrefix),
		Documentation: []Link{},
		Data:          map[string]any{},
		source:        r,
	}
	r.details.addTo(&note, r.Pull)
	return note
}

// conclude makes notes of the blocks that the readers found, or says why there are none.
func (r *reading) conclude(found findings) verdict {
	declaresNone := r.readBlocks(found.Blocks)
	if found.hasClosedTypes {
		r.warnOfUnknownTypes()
	}
	hasBlocks := len(found.Blocks) > 0
	switch noneLabel := firstAmong(r.Pull.Labels, r.rules.NoneLabels); {
	case noneLabel != "":
		if len(r.written) > 0 {
			r.warn(warning.LabelConflict, "the label %s hides the note in its description", noneLabel)
		} else if r.title.breach != "" {
			r.warn(warning.LabelConflict, "the label %s hides it, although %s says that it is a breaking change", noneLabel, r.title.breach)
		}
		return without(None, "has the label %s", noneLabel)
	case len(r.written) > 0:
		return publish("has a note", r.written...)
	case declaresNone:
		return without(None, "its block says NONE")
	case !hasBlocks && r.rules.readNone(afterHeading(found.Prose)) == isNone:
		return without(None, "its description says NONE")
	case found.whyNoNote != "":
		return without(NoNote, "%s", found.whyNoNote)
	case found.NearMiss != "":
		return without(NoNote, "its description has %.60q, which opens no %s block", found.NearMiss, r.rules.blockName())
	case hasBlocks:
		return without(NoNote, "its block is empty")
	case found.HasExample:
		return without(NoNote, "its only block is inside a comment, a quote or other code")
	}
	return without(NoNote, "its description has no %s block", r.rules.blockName())
}

func (r *reading) readBlocks(blocks []description.Block) (declaresNone bool) {
	type identity struct{ text, url string }
	seen := map[identity]int{}
	for i, block := range blocks {
		r.warnOfOpenBlock(block)
		none := r.rules.readNone(block.Text)
		if none == isNone || slices.Contains([]string{"none", "no-release-note"}, block.Type) {
			declaresNone = true
			continue
		}
		if none == mayBeNone {
			r.warn(warning.UnclearNone, "its block may only mean NONE: %.60q; it is published", block.Text)
		}
		if isBlank(block.Text) {
			continue
		}
		note := r.base.withText(block.Text)
		note.Urgent = note.Urgent || block.Urgent || firstAmong([]string{block.Type}, r.rules.UrgentKinds) != ""
		note.SIGs = nameSet(append([]string{block.Audience}, note.SIGs...))
		r.readCredit(block, &note)
		if at, isRepeat := seen[identity{note.Text, note.URL}]; isRepeat {
			r.written[at].SIGs = nameSet(slices.Concat(r.written[at].SIGs, note.SIGs))
			r.written[at].Urgent = r.written[at].Urgent || note.Urgent
			continue
		}
		r.explain("Text: from block %d of the description of #%d.", i+1, r.Number)
		if block.Type != "" {
			note.Kinds = mapfile.Names{block.Type}.Plain(r.rules.KindPrefix)
			r.explain("Kind: %s, from the type of that block.", block.Type)
		}
		if note.Urgent && !r.base.Urgent {
			r.explain("Urgent: that block says that action is required.")
		}
		seen[identity{note.Text, note.URL}] = len(r.written)
		r.written = append(r.written, note)
	}
	return declaresNone
}

func (r *reading) warnOfOpenBlock(block description.Block) {
	if block.LeftOpen {
		r.warn(warning.OpenBlock, "its block is never closed, so it is read up to the first blank line")
	}
	if block.EndsInDoubt {
		w := r.warn(warning.OpenBlock, "its block may end at the wrong fence, since code with no language follows at once")
		w.Fix = "give code in a note a language, and leave a blank line after the block"
	}
}

func (r *reading) warnOfUnknownTypes() {
	for _, note := range r.written {
		if len(note.Kinds) > 0 && r.rules.placeOf(note).kind == "" {
			r.warn(warning.UnknownType, "no section takes its note of the type %.40q; it is published", note.Kinds[0])
		}
	}
}

func (n Note) withText(raw string) Note {
	n.RawText = raw
	n.Text = tidy(raw)
	n.Urgent = n.Urgent || saysUrgent(raw)
	return n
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
