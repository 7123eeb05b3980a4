package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/input/description"
	"github.com/relnotes/relnotes/internal/input/mapfile"
	"github.com/relnotes/relnotes/internal/markdown"
	"github.com/relnotes/relnotes/notes"
)

// A Suggestion is a corrected block, with its fences, to paste over one in a description.
type Suggestion struct {
	PullRequest int `json:"pull_request,omitempty"`
	// Codes are those of the rules that changed something.
	Codes []string `json:"codes"`
	Block string   `json:"block"`
}

// Suggest is the note's text as the rules that are on would correct it, or empty if they would change nothing.
func (r *Report) Suggest(note notes.Note) string {
	text, codes := r.correct(note.Text, note)
	if len(codes) == 0 {
		return ""
	}
	return text
}

// correct takes one of the note's texts, and also returns the codes of the rules that changed it.
func (r *Report) correct(text string, note notes.Note) (corrected string, codes []string) {
	if len(placeholder(text)) > 0 { // it needs writing, not polishing
		return text, nil
	}
	for _, rule := range wordingRules(note.Urgent) {
		if r.isOff(rule.code, note.MergedIn) {
			continue
		}
		better := apply(rule.find(text), text)
		if better != text {
			codes = append(codes, rule.code)
		}
		text = better
	}
	return text, codes
}

func apply(slips []slip, text string) string {
	var out strings.Builder
	copied := 0
	for _, s := range slips {
		out.WriteString(text[copied:s.start])
		out.WriteString(s.better)
		copied = s.end
	}
	return out.String() + text[copied:]
}

// offerBlocks corrects the blocks that gave these notes. It works on the author's own text, so that markers and tags stay.
func (r *Report) offerBlocks(snap *snapshot.Snapshot, number int, published []notes.Note) {
	pull := snap.PullRequest(number)
	isReworded := slices.ContainsFunc(r.mapsOf[number], func(m mapfile.Map) bool { return len(m.Note.Wording()) > 0 })
	if pull == nil || isReworded {
		return
	}
	own := slices.DeleteFunc(slices.Clone(published), func(note notes.Note) bool { return note.WrittenIn() != number })
	for _, block := range description.Scan(pull.Body, r.rules.BlockNames...).Blocks {
		var codes []string
		var text strings.Builder
		rest := block.Text + "\n"
		// With line tags, a block gives several notes. Each ends a line.
		for len(own) > 0 {
			before, after, found := strings.Cut(rest, own[0].RawText+"\n")
			if !found {
				break
			}
			corrected, changedBy := r.correctRaw(own[0])
			text.WriteString(before + corrected + "\n")
			codes = append(codes, changedBy...)
			rest = after
			own = own[1:]
		}
		if len(codes) > 0 {
			slices.Sort(codes)
			info, lines := r.blockInfo(block), text.String()+rest
			if r.rules.Reads(notes.AudienceBlocks) && block.Heading != "" {
				info = block.Name + " " + block.Heading
				_, lines, _ = strings.Cut(lines, "\n")
			}
			corrected := fenced(info, lines)
			r.Suggestions = append(r.Suggestions, Suggestion{number, slices.Compact(codes), corrected})
		}
	}
}

// correctRaw reads a lone item as the sentence that it is published as.
func (r *Report) correctRaw(note notes.Note) (corrected string, codes []string) {
	bullet := ""
	if !strings.Contains(note.RawText, "\n") && strings.IndexAny(note.RawText, "-+*") == 0 {
		bullet = listItem.FindString(note.RawText)
	}
	corrected, codes = r.correct(note.RawText[len(bullet):], note)
	return bullet + corrected, codes
}

func (r *Report) blockInfo(block description.Block) string {
	info := r.rules.BlockNames[0]
	if block.Urgent {
		info += "-action-required"
	}
	if block.Type != "" {
		info += ":" + block.Type
	}
	return info
}

// fenced takes whole lines, and a fence that none of them can close.
func fenced(info, lines string) string {
	fence := markdown.Fence{Char: '`', Length: 3}
	run := 0
	for _, c := range []byte(lines) {
		run++
		if c != '`' {
			run = 0
		}
		fence.Length = max(fence.Length, run+1)
	}
	return fence.String() + info + "\n" + lines + fence.String()
}

// markdown withholds a block that a comment would spoil: it breaks each at sign, and cuts a long text short.
func (s Suggestion) markdown() string {
	const longest = 10_000
	codes := strings.Join(s.Codes, ", ")
	if strings.Contains(s.Block, "@") || len(s.Block) > longest {
		return fmt.Sprintf("\n**Suggestion** (%s): the output of `relnotes check` has a corrected block.\n", codes)
	}
	return fmt.Sprintf("\n**Suggestion** (%s), to paste in place of the block:\n\n%s\n", codes, fenced("text", s.Block+"\n"))
}
