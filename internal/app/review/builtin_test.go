package review

import (
	"context"
	"strings"
	"testing"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/app/demo"
	"github.com/relnotes/relnotes/internal/input/mapfile"
	"github.com/relnotes/relnotes/notes"
	"github.com/relnotes/relnotes/templates"
)

func TestTheDemoHasItsSecurityNotice(t *testing.T) {
	opts := Options{
		Store:  mapfile.Store{Folders: []string{t.TempDir()}},
		Notes:  notes.Options{Rules: new(notes.DefaultRules())},
		Fetch:  func(context.Context, notes.Maps) (*snapshot.Snapshot, error) { return demo.Snapshot() },
		Layout: func(context.Context, *notes.Release) (templates.Options, error) { return templates.Options{}, nil },
	}
	must(t, opts.Notes.Maps.Load(demo.Maps, "demo"))
	session, err := Open(t.Context(), opts)
	must(t, err)
	page, err := session.HTML(t.Context())
	if err != nil || !strings.Contains(string(page), "Important Security Information") {
		t.Errorf("the page lacks the notice (error %v)", err)
	}
}
