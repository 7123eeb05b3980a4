package review

import (
	"context"
	"reflect"
	"strings"
	"testing"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/input/mapfile"
	"github.com/relnotes/relnotes/notes"
	"github.com/relnotes/relnotes/templates"
)

func TestUpstreamNotesAreInTheDocumentAndNotInTheQueue(t *testing.T) {
	snap, dir := fetched(t), t.TempDir()
	engine := &notes.Release{Repository: notes.Repository{Name: "acme/engine"}, Notes: []notes.Note{
		{Repository: "acme/engine", Number: 1, MergedIn: 1, Text: "fix the piston", Urgent: true},
		{Repository: "acme/engine", Number: 70, MergedIn: 70, Text: "fix the valve"},
	}}
	template, err := templates.Builtin(templates.Default)
	must(t, err)
	session, err := Open(t.Context(), Options{
		Store: mapfile.Store{Folders: []string{dir}}, Template: template,
		Notes: notes.Options{
			Rules:     new(notes.DefaultRules()),
			Upstreams: func(*snapshot.Snapshot) []notes.UpstreamRelease { return []notes.UpstreamRelease{{Release: engine}} },
		},
		Layout: func(context.Context, *notes.Release) (templates.Options, error) { return templates.Options{}, nil },
		Fetch:  func(context.Context, notes.Maps) (*snapshot.Snapshot, error) { return snap, nil },
	})
	must(t, err)
	got, err := session.Overview()
	must(t, err)
	alone := open(t, snap, dir, "")
	want, err := alone.Overview()
	must(t, err)
	if !reflect.DeepEqual(got, want) {
		t.Errorf("the queue is\n%+v, want\n%+v", got, want)
	}
	if got, want := (desk{t, session}).detail(1), alone.detail(1); !reflect.DeepEqual(got, want) {
		t.Errorf("#1 is\n%+v, want\n%+v", got, want)
	}
	document, err := session.Markdown(t.Context())
	must(t, err)
	if !strings.Contains(string(document), "acme/engine#70") {
		t.Errorf("the document lacks the upstream's note:\n%s", document)
	}
}
