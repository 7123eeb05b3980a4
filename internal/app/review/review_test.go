package review

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/relnotes/relnotes/fetch"
	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/github/githubtest"
	"github.com/relnotes/relnotes/internal/input/mapfile"
	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/notes"
)

const history = `
- {branch: other}
- {pr: 9, onto: other, author: ana, note: Fixed the original., labels: [kind/bug]}
- {tag: v1.0.0}
- {pr: 1, note: Fix a leak, labels: [kind/bug, sig/node]}
- {pr: 2, note: "ACTION REQUIRED: Removed a flag.", labels: [kind/cleanup]}
- {pr: 3, note: NONE}
- {pr: 4, title: Forgot}
- {pr: 5, body: "~~~release-note\nAdded one.\n~~~\n~~~release-note\nAdded two.\n~~~", labels: [kind/feature]}
- {pr: 6, body: "Backport of #9"}`

func must(t rapid.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func fetched(t *testing.T) *snapshot.Snapshot {
	repo, err := githubtest.Parse("acme/widget", history)
	must(t, err)
	snap, err := fetch.Range(t.Context(), fetch.Options{
		Repo: "acme/widget", Token: githubtest.Token, APIURL: githubtest.New(t, repo).URL, From: "v1.0.0",
	})
	must(t, err)
	return snap
}

// A desk is a session with a maps folder that starts with one file, if that has a text.
type desk struct {
	rapid.TB
	*Session
}

func open(t rapid.TB, snap *snapshot.Snapshot, dir, maps string) desk {
	if maps != "" {
		must(t, os.WriteFile(filepath.Join(dir, "a.yaml"), []byte(maps), 0o666))
	}
	session, err := Open(context.Background(), Options{
		Store: mapfile.Store{Folders: []string{dir}}, Notes: notes.Options{Rules: new(notes.DefaultRules())},
		Fetch: func(context.Context, notes.Maps) (*snapshot.Snapshot, error) { return snap, nil },
	})
	must(t, err)
	return desk{t, session}
}

func (d desk) detail(number pullref.Number) Detail {
	detail, err := d.Detail(number)
	must(d, err)
	return detail
}

func (d desk) do(number pullref.Number, action Action, edit func(*Form)) Saved {
	d.Helper()
	seen := d.detail(number)
	form := Form{Notes: slices.Clone(seen.Item.Form.Notes), IsHidden: seen.Item.Form.IsHidden}
	if edit != nil {
		edit(&form)
	}
	saved, err := d.Save(context.Background(), []Step{{number, seen.Item.Revision, action, form}})
	if err != nil || len(saved.Refused) > 0 {
		d.Fatalf("%s %s: %v, %+v", action, number, err, saved.Refused)
	}
	return saved
}

// file leaves out pr_body, which comes last.
func (d desk) file(name string) string {
	text, _ := os.ReadFile(filepath.Join(d.Folder(), name))
	before, _, _ := strings.Cut(string(text), "pr_body:")
	return before
}

func setText(text string) func(*Form) { return func(f *Form) { f.Notes[0].Text = text } }

func TestAMapSaysOnlyWhatWasChanged(t *testing.T) {
	snap := fetched(t)
	for name, c := range map[string]struct {
		number, mapOf pullref.Number
		edit          func(*Form)
		want          string
	}{
		"text":           {1, 1, setText("Fixed it."), "text: |-\n    Fixed it.\n"},
		"kinds":          {1, 1, func(f *Form) { f.Notes[0].Kinds = []string{"kind/Feature"} }, "kinds: [feature]\n"},
		"hidden":         {1, 1, func(f *Form) { f.IsHidden = true }, "do_not_publish: true\n"},
		"no text":        {1, 1, setText(" "), "do_not_publish: true\n"},
		"still urgent":   {2, 2, setText("Gone."), "text: |-\n    Gone.\n"},
		"not urgent":     {2, 2, func(f *Form) { f.Notes[0].IsUrgent = false }, "action_required: false\n"},
		"typed urgency":  {1, 1, setText("ACTION REQUIRED: Move."), "text: |-\n    ACTION REQUIRED: Move.\n"},
		"a note at last": {3, 3, setText("Said."), "text: |-\n    Said.\n"},
		"one of two":     {5, 5, setText("Added 1."), "notes:\n    - text: |-\n        Added 1.\n    - text: |-\n        Added two.\n"},
		"inherited":      {6, 9, setText("Mended."), "text: |-\n    Mended.\n"},
	} {
		t.Run(name, func(t *testing.T) {
			d := open(t, snap, t.TempDir(), "")
			saved := d.do(c.number, Correct, c.edit)
			want := fmt.Sprintf("pr: %d\nreleasenote:\n  %s", c.mapOf, c.want)
			if got := d.file(fmt.Sprintf("pr-%d-map.yaml", c.mapOf)); got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
			if len(saved.Items) != 1 || saved.Items[0].State != Done || !saved.Items[0].IsCorrected {
				t.Errorf("got %+v", saved.Items)
			}
			d.do(c.number, Drop, nil)
			if files := d.opts.Store.Files(); len(files) > 0 || d.detail(c.number).Item.State == Done {
				t.Errorf("dropping left %v", files)
			}
		})
	}
}

func TestAnyFormComesOutAsPreviewedAndCanBeUndone(t *testing.T) {
	snap := fetched(t)
	starts := []string{
		"", "{pr: %d, releasenote: {text: Old., kinds: [bug]}}\n", "pr: %d\nreleasenote:\n  do_not_publish: true\n",
		"# Why.\npr: %d\nreleasenote:\n  text: NONE # Agreed.\n---\npr: 77\n", "pr: 77\r\n---\r\npr: %d\r\nreleasenote:\r\n",
		"pr: %d\nreleasenote:\n  notes:\n  - text: A.\n    kinds: [bug]\n  - text: B.\n  action_required: true\n",
	}
	names := rapid.SampledFrom([][]string{{"bug"}, {"feature"}, {"bug", "feature"}})
	note := rapid.Custom(func(t *rapid.T) Note {
		text := rapid.SampledFrom([]string{"One.", "Two: #2\n\n- a\n- b", "Yes", "Added two.", "`a`: 'b'"}).Draw(t, "text")
		return Note{Text: text, Kinds: names.Draw(t, "kinds"), SIGs: names.Draw(t, "sigs"), IsUrgent: rapid.Bool().Draw(t, "urgent")}
	})
	form := rapid.Custom(func(t *rapid.T) Form {
		wanted := rapid.SliceOfNDistinct(note, 1, 3, func(n Note) string { return n.Text }).Draw(t, "notes")
		return Form{Notes: wanted, IsHidden: rapid.IntRange(0, 4).Draw(t, "hidden") == 4}
	})
	for seed := range 120 {
		number := pullref.Number(seed%6 + 1)
		start := strings.ReplaceAll(starts[seed/6%len(starts)], "%d", fmt.Sprint(int(number)))
		want := form.Example(seed)
		d := open(t, snap, t.TempDir(), start)
		preview, err := d.Preview(number, want)
		must(t, err)
		saved := d.do(number, Correct, func(f *Form) { *f = want })
		got := d.detail(number)
		if got.Item.Form.IsHidden != want.IsHidden || !slices.EqualFunc(got.Item.Form.Notes, want.Notes, new(correction{Session: d.Session}).isSame) {
			t.Fatalf("%s from %q: got %+v, want %+v; the map:\n%s", number, start, got.Item.Form, want, got.Maps)
		}
		if !slices.Equal(preview.Entries, got.Entries) {
			t.Fatalf("%s from %q: previewed %v, got %v", number, start, preview.Entries, got.Entries)
		}
		whole, _ := os.ReadFile(filepath.Join(d.Folder(), "a.yaml"))
		for _, kept := range []string{"# Why.", "# Agreed.", "pr: 77"} {
			if strings.Contains(start, kept) && !strings.Contains(string(whole), kept) {
				t.Fatalf("%q is gone from\n%s", kept, whole)
			}
		}
		undone, err := d.Undo(t.Context(), saved.Undo)
		must(t, err)
		if len(undone.Refused) > 0 || d.file("a.yaml") != start || len(d.opts.Store.Files()) > 1 || d.detail(number).Item.State == Done {
			t.Fatalf("%s from %q: undoing gave %+v and %q", number, start, undone, d.file("a.yaml"))
		}
	}
}

func TestABackportTakesWhatItsOriginalsMapCannotGive(t *testing.T) {
	snap := fetched(t)
	d := open(t, snap, t.TempDir(), "")
	d.do(6, Correct, setText("NONE"))
	if d.file("pr-9-map.yaml") != "" || d.detail(6).Item.Outcome != notes.Hidden {
		t.Errorf("NONE gave %+v", d.detail(6))
	}

	d = open(t, snap, t.TempDir(), "pr: 6\nreleasenote: {kinds: [cleanup]}\n")
	d.do(6, Correct, setText("Mended."))
	if maps := d.detail(6).Maps; len(maps) != 2 {
		t.Errorf("the maps on show: %v", maps)
	}
	d.do(6, Correct, func(f *Form) { f.Notes = append(f.Notes, Note{Text: "Added.", Kinds: []string{"feature"}}) })
	got := d.detail(6).Item.Form.Notes
	if len(got) != 2 || !slices.Equal(got[0].Kinds, []string{"cleanup"}) || !slices.Equal(got[1].Kinds, []string{"feature"}) {
		t.Errorf("got %+v", got)
	}
}

func TestAnOriginalsMapIsNotOverwrittenUnseen(t *testing.T) {
	const hidden = "pr: 6\nreleasenote: {do_not_publish: true}\n"
	d := open(t, fetched(t), t.TempDir(), hidden)
	seen := d.detail(6).Item
	theirs := hidden + "---\npr: 9\nreleasenote: {text: Theirs.}\n"
	must(t, os.WriteFile(filepath.Join(d.Folder(), "a.yaml"), []byte(theirs), 0o666))
	saved, err := d.Save(t.Context(), []Step{{6, seen.Revision, Correct, Form{Notes: []Note{{Text: "Mine."}}}}})
	must(t, err)
	if len(saved.Refused) != 1 || !saved.Refused[0].IsConflict || d.file("a.yaml") != theirs {
		t.Errorf("refused %+v, and left\n%s", saved.Refused, d.file("a.yaml"))
	}
}

func TestTypedWordsMakeANoteUrgent(t *testing.T) {
	snap := fetched(t)
	const overruled = "pr: 1\nreleasenote: {text: Some action required., action_required: false}\n"
	for name, c := range map[string]struct {
		maps string
		edit func(*Form)
		want []bool
	}{
		"in a sentence":        {"", setText("Moved it; action required."), []bool{true}},
		"denied":               {"", setText("Moved it. No action required."), []bool{false}},
		"against an older map": {overruled, setText("**Action required:** Move."), []bool{true}},
		"overruled before":     {overruled, setText("Some action required, rarely."), []bool{false}},
		"in a second note":     {"", func(f *Form) { f.Notes = append(f.Notes, Note{Text: "[ACTION REQUIRED] Move."}) }, []bool{false, true}},
	} {
		d := open(t, snap, t.TempDir(), c.maps)
		var got []bool
		for _, note := range d.do(1, Correct, c.edit).Items[0].Notes {
			got = append(got, note.IsUrgent)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestDetailsWithNoTextAreRefused(t *testing.T) {
	d := open(t, fetched(t), t.TempDir(), "")
	_, err := d.Preview(4, Form{Notes: []Note{{IsUrgent: true}}})
	if err == nil || !strings.Contains(err.Error(), "type one first") {
		t.Errorf("got %v", err)
	}
}

func TestAChangeOnDiskIsNeverOverwrittenUnseen(t *testing.T) {
	d := open(t, fetched(t), t.TempDir(), "pr: 1\n")
	saved := d.do(1, Correct, setText("Mine."))
	seen := d.detail(1)
	const theirs = "pr: 1\nreleasenote: {text: Theirs.}\n"
	must(t, os.WriteFile(seen.Maps[0].Name, []byte(theirs), 0o666))

	late, err := d.Save(t.Context(), []Step{{1, seen.Item.Revision, Correct, seen.Item.Form}})
	must(t, err)
	undone, err := d.Undo(t.Context(), saved.Undo)
	must(t, err)
	for _, result := range []Saved{late, undone} {
		if len(result.Refused) != 1 || !result.Refused[0].IsConflict || d.file("a.yaml") != theirs {
			t.Errorf("got %+v and %q", result, d.file("a.yaml"))
		}
	}
	if got := d.detail(1).Differences; !slices.Equal(got, []Difference{{"The published text", "Mine.", "Theirs."}}) {
		t.Errorf("got %v", got)
	}
}

func TestDroppingKeepsWhatAFormCannotSay(t *testing.T) {
	d := open(t, fetched(t), t.TempDir(), "pr: 1\nreleasenote:\n  text: Old.\n  author: bo\ndatafields:\n  a: b\n")
	d.do(1, Drop, nil)
	if got := d.file("a.yaml"); got != "pr: 1\nreleasenote:\n  author: bo\ndatafields:\n  a: b\n" {
		t.Errorf("got %q", got)
	}
}

func TestAcceptingConfirmsAStaleMap(t *testing.T) {
	d := open(t, fetched(t), t.TempDir(), "pr: 1\nreleasenote: {text: Fixed it.}\npr_body: \"```release-note\\nOther\\n```\"\n")
	before := d.detail(1).Item.Findings
	after := d.do(1, Accept, nil).Items[0]
	if len(before) != 1 || len(after.Findings) != 0 || after.State != Done || after.Notes[0].Text != "Fixed it." {
		t.Errorf("got %v, then %+v", before, after)
	}
}

func TestNothingIsWrittenThroughALinkOutOfTheFolder(t *testing.T) {
	snap := fetched(t)
	for _, link := range []string{"reviewed", "pr-1-map.yaml"} {
		dir, outside := t.TempDir(), t.TempDir()
		must(t, os.WriteFile(filepath.Join(outside, "pr-1-map.yaml"), []byte("pr: 1\n"), 0o666))
		target := strings.TrimSuffix(filepath.Join(outside, link), "reviewed")
		if err := os.Symlink(target, filepath.Join(dir, link)); err != nil {
			t.Skip(err)
		}
		d := open(t, snap, dir, "")
		saved, err := d.Save(t.Context(), []Step{{Number: 1, Revision: d.detail(1).Item.Revision, Action: Suggest}})
		must(t, err)
		files, _ := os.ReadDir(outside)
		text, _ := os.ReadFile(filepath.Join(outside, "pr-1-map.yaml"))
		if len(saved.Refused) != 1 || len(files) != 1 || string(text) != "pr: 1\n" {
			t.Errorf("%s: got %+v, %v and %q", link, saved.Refused, files, text)
		}
	}
}

func TestARecordOpensAsPeopleSaveIt(t *testing.T) {
	fixture, err := os.ReadFile("../../../testdata/formats/review-v1/reviewed/pr-1.json")
	must(t, err)
	d := open(t, fetched(t), t.TempDir(), "")
	d.do(1, Accept, nil)
	must(t, os.WriteFile(d.recordFile(1), []byte("\uFEFF"+strings.ReplaceAll(string(fixture), "\n", "\r\n")), 0o666))
	if state := d.detail(1).Item.State; state != Done {
		t.Errorf("got %s", state)
	}
}
