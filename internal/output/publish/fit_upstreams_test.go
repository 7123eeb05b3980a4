package publish

import (
	"strings"
	"testing"

	"github.com/relnotes/relnotes/notes"
	"github.com/relnotes/relnotes/templates"
)

func TestALongBodyKeepsOnlyTheNoteThatANoticeLinks(t *testing.T) {
	text := strings.Repeat("word ", 200)
	all := []notes.Note{{Repository: "acme/widget", Number: 1, Text: text}, {Repository: "acme/engine", Number: 1, Text: text}}
	template, err := templates.Builtin("github-release")
	if err != nil {
		t.Fatal(err)
	}
	document := Document{Template: template, Release: &notes.Release{
		Repository: notes.Repository{Name: "acme/widget"}, Notes: all, Sections: []notes.Section{{Title: "Bug", Notes: all}},
		Lost: []notes.Note{{Repository: "acme/agent", Number: 1, Text: text}},
		CVEs: []notes.CVE{{ID: "CVE-2026-1", LinkedPRs: []int{1}}},
	}}
	room := Room{Bytes: 1800, Needed: func(text string) (int, error) { return len(text), nil }}
	body, leftOut, err := document.Fit(t.Context(), room)
	if err != nil || leftOut != 2 || !strings.Contains(body, "(#1,") {
		t.Errorf("%d notes are left out (error %v), want the two of upstreams:\n%s", leftOut, err, body)
	}
}
