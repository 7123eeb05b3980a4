package mapfile

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/relnotes/relnotes/internal/input/description"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// storeWith has one file, under the name that a new map for #1 would get.
func storeWith(t *testing.T, content string) (Store, string) {
	dir := t.TempDir()
	path := filepath.Join(dir, "pr-1-map.yaml")
	must(t, os.WriteFile(path, []byte(content), 0o666))
	return Store{Folders: []string{dir}}, path
}

func contentOf(t *testing.T, path string) string {
	content, err := os.ReadFile(path)
	must(t, err)
	return string(content)
}

func TestReplaceChangesOnlyItsDocument(t *testing.T) {
	for name, c := range map[string]struct{ before, after string }{
		"among others": {
			"# top\npr:   2\n---\n# mine\npr: 1\ncommit: old\n\n# foot\n--- # next\npr: 3",
			"# top\npr:   2\n---\n# mine\npr: 1\ncommit: new\npr_body: Body\n\n# foot\n--- # next\npr: 3",
		},
		"the last of two": {
			"pr: 1\ncommit: old\n---\npr: 1\ncommit: old",
			"pr: 1\ncommit: old\n---\npr: 1\ncommit: new\npr_body: Body\n",
		},
		"BOM and CRLF": {
			"\ufeffpr: 1\r\ncommit: old\r\n---\npr: 2\n",
			"\ufeffpr: 1\r\ncommit: new\r\npr_body: Body\r\n---\npr: 2\n",
		},
		"indented": {
			"  PR-Body: |\n    a\n\n    b\n  pr: 1\n  commit: old\n",
			"  pr_body: Body\n  pr: 1\n  commit: new\n",
		},
		"a comment beside the body": {
			"pr: 1\ncommit: old\npr_body: Body # as it is\n",
			"pr: 1\ncommit: new\npr_body: Body # as it is\n",
		},
		"flow": {
			"pr: 2\n--- {pr: 1, commit: old} # why\n",
			"pr: 2\n---\n{pr: 1, commit: new, pr_body: \"Body\"} # why\n",
		},
		"odd line breaks": {
			"# a\u2028\u2028\u2028\npr: 2\n---\n{pr: 1, commit: old}\n---\npr: 3\n",
			"# a\u2028\u2028\u2028\npr: 2\n---\n{pr: 1, commit: new, pr_body: \"Body\"}\n---\npr: 3\n",
		},
		"a shared anchor": {
			"pr: 2\ncommit: &c old\n---\npr: 1\ncommit: *c\n",
			"pr: 2\ncommit: &c new\n---\npr: 1\ncommit: *c\npr_body: Body\n",
		},
		"a broken neighbour": {
			"pr: 1\ncommit: old\n---\npr: [",
			"pr: 1\ncommit: new\npr_body: Body\n---\npr: [",
		},
		"only another's": {"pr: 2", "pr: 2\n---\npr: 1\npr_body: Body\n"},
		"empty":          {"", "pr: 1\npr_body: Body\n"},
	} {
		store, path := storeWith(t, c.before)
		document, err := store.Find(1)
		must(t, err)
		text := strings.Replace(document.Text, "old", "new", 1)
		if text == "" {
			text = "pr: 1"
		}
		err = document.Replace(t.Context(), text, "Body")
		if got := contentOf(t, path); err != nil || got != c.after {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestReplaceRefusesAMapThatIsNotAsItWasSeen(t *testing.T) {
	for _, c := range []struct{ seen, now string }{
		{"pr: 1\n", "pr: 1\n# checked\n"}, {"pr: 1\n", "pr: 2\n"}, {"", "pr: 1\n"},
		{"pr: 1\n", "pr: 1\n---\npr: 1\ncommit: a\n"}, {"", "pr: ["},
	} {
		store, path := storeWith(t, c.seen)
		document, err := store.Find(1)
		must(t, err)
		must(t, os.WriteFile(path, []byte(c.now), 0o666))
		err = document.Replace(t.Context(), "pr: 1\ncommit: mine\n", "")
		if !errors.Is(err, ErrChanged) || contentOf(t, path) != c.now {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

func TestReplaceRefusesToBreakAnotherMap(t *testing.T) {
	const before = "pr: 1\ncommit: &c a\n---\npr: 2\ncommit: *c\n"
	store, path := storeWith(t, before)
	document, err := store.Find(1)
	must(t, err)
	if err := document.Replace(t.Context(), "pr: 1\n", ""); err == nil || contentOf(t, path) != before {
		t.Errorf("got %v", err)
	}
}

func TestWritersOfOneFileKeepEachOthersMaps(t *testing.T) {
	store, path := storeWith(t, "pr: 1\n---\npr: 2\n---\npr: 3\n---\npr: 4\n")
	var documents []Document
	for number := range pullref.Number(4) {
		document, err := store.Find(number + 1)
		must(t, err)
		documents = append(documents, document)
	}
	var writers sync.WaitGroup
	for _, document := range documents {
		writers.Go(func() {
			if err := document.Replace(t.Context(), document.Text+"commit: mine\n", ""); err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	if got := contentOf(t, path); strings.Count(got, "mine") != len(documents) {
		t.Errorf("got %q", got)
	}
}

func TestAnyTextIsShownAndRecordedAsItIs(t *testing.T) {
	pieces := []string{"\n", "\n", " ", "  ", "\t", "a", "é", "---", "...", "- ", "# ", "#> ",
		": ", "'", `"`, "\\", "|", "no", "1", "\u2028", "\u00a0", "😀"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		raw := ""
		for range 1 + random.IntN(8) {
			raw += pieces[random.IntN(len(pieces))]
		}
		body := description.Clean(raw)
		for _, text := range []string{"pr: 1\n", "pr: 1\npr_body: |\n  old\n\n # remark\ncommit: a\n", "{pr: 1}\n"} {
			maps, problems := Parse("", withBody(text, subject{number: 1}, body))
			if len(problems) > 0 || len(maps) != 1 || maps[0].Body != body {
				t.Fatalf("%q in %q: got %+v, %v", body, text, maps, problems)
			}
		}
		note := Item{Text: fmt.Sprint("A", body, "."), Author: new("1"),
			Kinds: &Names{}, SIGs: &Names{}, Areas: &Names{}, ActionRequired: new(false)}
		for _, notes := range [][]Item{{note}, {note, note}} {
			draft := NewDraft(Document{PR: 1}, Current{Notes: notes, Reworded: note})
			maps, _ := Parse("", draft.Text)
			if shown := maps[0].Note.Wording(); len(shown) != len(notes) || shown[0].Text != note.Text {
				t.Fatalf("%q is shown as %q", note.Text, draft.Text)
			}
			got, _ := draft.Result(strings.Replace(draft.Text, "sigs: []", "sigs: [cli]", 1))
			if got != "pr: 1\nreleasenote:\n  sigs: [cli]\n" {
				t.Fatalf("%q is saved as %q", draft.Text, got)
			}
		}
	}
}
