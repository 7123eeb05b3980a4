package handedit

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/relnotes/relnotes/internal/failure"
)

// A part names the flag that a passage comes from.
type part string

const (
	sectionPart   part = "s"
	artifactsPart part = "a"
)

var flagOfPart = map[part]string{sectionPart: "--section", artifactsPart: "--artifacts"}

// A record is what is known of one passage from run to run.
type record struct {
	identity
	// rewording is the checksum of a person's words for it.
	rewording string
	// isOwn marks what a person added.
	isOwn, isDeleted, isMoved bool

	// The rest is not stored. heading is the one that the passage was last written under.
	heading *record
	// stored and fresh are the passage in those two texts, if they have it.
	stored, fresh *passage
}

// shownSum is the checksum of the passage as it was last written.
func (r *record) shownSum() string { return cmp.Or(r.rewording, r.sum) }

func (r *record) hasOwnWords() bool { return r.rewording != "" || r.isOwn }

func (r *record) isEdited() bool { return r.hasOwnWords() || r.isDeleted || r.isMoved }

// A memory is stored as 1 or 0 for usedMaps, and then the records in the order of the text, with commas between:
//
//	KIND SUM [.SOURCE] [_OPENING] [~REWORDING] [:FLAGS]
//
// The flags are o (own), d (deleted), m (moved) and the part's letter. Deleted passages come last.
type memory struct {
	usedMaps bool
	records  []*record
}

var storedRecord = regexp.MustCompile(`^([1-6ip])([0-9a-z]+)(?:\.([0-9a-z]+))?(?:_([0-9a-z]+))?(?:~([0-9a-z]+))?(?::(o?)(d?)(m?)([sa]?))?$`)

func parseMemory(text string) (memory, error) {
	if text == "" {
		return memory{}, nil
	}
	damaged := failure.WithHint(failure.Input("the relnotes marker is damaged, so edits cannot be told from generated text"),
		"restore the marker's line, or pass --force to discard the edits")
	fields := strings.Split(text, ",")
	if fields[0] != "0" && fields[0] != "1" {
		return memory{}, damaged
	}
	m := memory{usedMaps: fields[0] == "1"}
	var previous *record
	for _, field := range fields[1:] {
		f := storedRecord.FindStringSubmatch(field)
		if f == nil {
			return memory{}, damaged
		}
		r := &record{
			identity:  identity{kind: kind(f[1][0]), sum: f[2], source: f[3], opening: f[4], part: part(f[9])},
			rewording: f[5], isOwn: f[6] != "", isDeleted: f[7] != "", isMoved: f[8] != "",
		}
		if !r.isDeleted {
			r.heading = previous
			for r.heading != nil && !r.heading.holds(r.kind) {
				r.heading = r.heading.heading
			}
			previous = r
		}
		m.records = append(m.records, r)
	}
	return m, nil
}

func (m memory) String() string {
	fields := []string{"0"}
	if m.usedMaps {
		fields[0] = "1"
	}
	for _, r := range m.records {
		flags := onlyIf("o", r.isOwn) + onlyIf("d", r.isDeleted) + onlyIf("m", r.isMoved) + string(r.part)
		fields = append(fields, string(r.kind)+r.sum+
			optional(".", r.source)+optional("_", r.opening)+optional("~", r.rewording)+optional(":", flags))
	}
	return strings.Join(fields, ",")
}

// onlyIf is the text, or nothing.
func onlyIf(text string, condition bool) string {
	if condition {
		return text
	}
	return ""
}

func optional(sign, value string) string { return onlyIf(sign+value, value != "") }

// shortSum is Sum in at most seven characters, since a memory has thousands.
func shortSum(text string) string {
	sum, _ := strconv.ParseUint(Sum(text)[:9], 16, 64) // Sum is hexadecimal
	return strconv.FormatUint(sum, 36)
}
