package web

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/app/review"
	"github.com/relnotes/relnotes/internal/dev/browsertest"
	"github.com/relnotes/relnotes/internal/input/mapfile"
	"github.com/relnotes/relnotes/notes"
	"github.com/relnotes/relnotes/templates"
)

const (
	shownNote   = `document.querySelector("#note[aria-busy=false] #link").textContent`
	editorText  = `document.querySelector("textarea").value`
	theDocument = `fetch("document.md").then((response) => response.text())`
	hostile     = `Kept <img src=x onerror="document.title='run'"> as text.`
)

func textOf(selector string) string {
	return fmt.Sprintf("document.querySelector(%q).textContent", selector)
}

// inventedRelease has the pull requests from #412 on, one for each note.
func inventedRelease(texts ...string) *snapshot.Snapshot {
	snap := &snapshot.Snapshot{}
	for i, text := range texts {
		number := 412 + i
		sha := fmt.Sprintf("%040d", number)
		commit := snapshot.Commit{SHA: sha, Message: "Change", PullRequests: []int{number}}
		if i > 0 {
			commit.Parents = []string{snap.To.SHA}
		}
		snap.To.SHA = sha
		snap.Range.Commits = append(snap.Range.Commits, commit)
		snap.Range.PullRequests = append(snap.Range.PullRequests, number)
		snap.PullRequests = append(snap.PullRequests, snapshot.PullRequest{
			Number: number, Title: hostile, Body: hostile + "\n\n```release-note\n" + text + "\n```",
			Labels: []string{[]string{"kind/feature", "kind/bug"}[i%2]}, MergeCommit: sha, MergedAt: time.Unix(int64(number), 0),
		})
	}
	return snap
}

func serve(t testing.TB, snap *snapshot.Snapshot) (url, maps string, stop func()) {
	maps = t.TempDir()
	server, stop := serveFolder(t, maps, func() *snapshot.Snapshot { return snap })
	return server.URL(), maps, stop
}

// serveFolder's stop returns once the port is free.
func serveFolder(t testing.TB, maps string, fetch func() *snapshot.Snapshot) (server *Server, stop func()) {
	template, err := templates.Builtin("notes")
	if err != nil {
		t.Fatal(err)
	}
	options := review.Options{
		Store: mapfile.Store{Folders: []string{maps}}, Notes: notes.Options{Rules: new(notes.DefaultRules())}, Template: template,
		Layout: func(context.Context, *notes.Release) (templates.Options, error) { return templates.Options{}, nil },
		Fetch:  func(context.Context, notes.Maps) (*snapshot.Snapshot, error) { return fetch(), nil },
	}
	session, err := review.Open(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	server, err = Listen(0, maps)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	var serving sync.WaitGroup
	serving.Go(func() { _ = server.Serve(ctx, session) })
	return server, func() {
		cancel()
		serving.Wait()
	}
}

// A reviewer works in one tab.
type reviewer struct{ *browsertest.Tab }

// press sends the keys in one turn of the page's loop, so no response can arrive between them.
// They are bare events, since the driver would type a key even though the page cancels it.
func (r reviewer) press(keys ...string) {
	r.Eval(fmt.Sprintf(`%q.split(" ").forEach((key) => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {
		key: key.replace(/^\w+\+/, ""), ctrlKey: key.startsWith("Ctrl+"), shiftKey: /^([A-Z]$|Shift)/.test(key),
		bubbles: true, cancelable: true})))`, strings.Join(keys, " ")))
}

func (r reviewer) write(text string) { r.Do(chromedp.KeyEvent(text)) }

func (r reviewer) typeAtEnd(text string) {
	r.press("e")
	r.write(text)
	r.press("Escape")
}

func (r reviewer) open(url string, number int) {
	r.Load(chromedp.Navigate(fmt.Sprintf("%s#pr-%d", url, number)))
	r.WaitFor(shownNote, fmt.Sprintf("#%d", number))
}

func (r reviewer) visit(number int) {
	r.Eval(fmt.Sprintf(`location.hash = "pr-%d"`, number))
	r.WaitFor(shownNote, fmt.Sprintf("#%d", number))
}

func (r reviewer) wantPublished(text string) {
	r.WaitFor(fmt.Sprintf("%s.then((text) => text.includes(%q) || text)", theDocument, text), "true")
	r.WaitFor(textOf("#saving"), "All saved")
}

// stall holds back the page's requests whose address has the part, until resume.
func (r reviewer) stall(part string) {
	r.Eval(fmt.Sprintf(`(() => {
		const send = window.fetch;
		const resumed = new Promise((resolve) => { window.resume = () => { window.fetch = send; resolve(); }; });
		window.fetch = (url, options) => url.includes(%q) ? resumed.then(() => send(url, options)) : send(url, options);
	})()`, part))
}

func (r reviewer) resume() { r.Eval("window.resume()") }

func TestReviewingByKeyboard(t *testing.T) {
	tab := reviewer{browsertest.New(t)}
	url, maps, stop := serve(t, inventedRelease("Add --tls flag", "Fixed a leak.", "NONE", "Fix a crash", "Add a gauge"))

	tab.Load(chromedp.Navigate(url + "#pr-412"))
	tab.WaitFor(shownNote, "#412")
	tab.Want(textOf("#title"), hostile)

	// A suggestion is taken, and undone.
	tab.press("s")
	tab.press("a")
	tab.wantPublished("Added `--tls` flag.")
	tab.Want(`location.hash === "#pr-412"`, "false")
	tab.press("z")
	tab.WaitFor(shownNote+" + "+editorText, "#412Add --tls flag")
	tab.wantPublished("Add --tls flag")

	// Half-typed text is previewed as text, and survives a reload.
	tab.typeAtEnd(" <img src=x> half")
	tab.WaitFor(textOf("#preview")+`.includes("half")`, "true")
	tab.Want(`document.querySelectorAll("img").length`, "0")
	tab.Load(chromedp.Reload())
	tab.WaitFor(editorText, "Add --tls flag <img src=x> half")

	// A map that appears on disk is shown beside the edit, and replaced only on request.
	file := filepath.Join(maps, "412.yaml")
	if err := os.WriteFile(file, []byte("# Ours\npr: 412\nreleasenote:\n  text: From disk.\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	tab.press("a")
	tab.WaitFor(textOf("#alerts strong"), "#412 was not saved: ")
	tab.Eval(`document.querySelector("#alerts a").click()`)
	tab.WaitFor(textOf("#conflict:not([hidden]) #theirs ins")+`.startsWith("From")`, "true")
	tab.WaitFor(shownNote+" + "+editorText, "#412Add --tls flag <img src=x> half")
	tab.press("m", "a")
	tab.wantPublished(" half")
	saved, err := os.ReadFile(file)
	if err != nil || !strings.Contains(string(saved), "# Ours") || !strings.Contains(string(saved), " half") {
		t.Errorf("the map: %q, %v", saved, err)
	}

	// A pull request that says NONE gets a note, and another kind.
	tab.Eval(`location.hash = "pr-414"`)
	tab.WaitFor(shownNote, "#414")
	tab.typeAtEnd("Added a late note.")
	tab.press("c")
	tab.Do(chromedp.KeyEvent("bug\r"))
	tab.WaitFor(textOf(".kinds"), "Kindsbugc")
	tab.press("a")
	tab.wantPublished("Added a late note.")

	// The other suggestions are taken at once.
	tab.press("S")
	tab.Want(`document.querySelectorAll("#bulk[open] label:has(ins)").length`, "2")
	tab.Eval(`document.querySelector("#bulk-take").click()`)
	tab.wantPublished("Fixed a crash.")
	tab.wantPublished("Added a gauge.")

	// A second, urgent note is added. Then the pull request is hidden, and the correction dropped.
	tab.visit(413)
	tab.press("n")
	tab.Do(chromedp.KeyEvent("Removed the old pool."))
	tab.press("Escape")
	tab.press("u")
	tab.WaitFor(textOf("#preview")+`.includes("Urgent")`, "true")
	tab.press("a")
	tab.wantPublished("Removed the old pool.")
	tab.visit(413)
	tab.press("h")
	tab.press("a")
	tab.WaitFor(theDocument+`.then((text) => text.includes("Fixed a leak."))`, "false")
	tab.visit(413)
	tab.press("X")
	tab.wantPublished("Fixed a leak.")
	tab.Want(theDocument+`.then((text) => text.includes("old pool"))`, "false")

	// One key for each note finishes the release.
	for range 100 {
		tab.WaitFor(`!document.querySelector("#rest").hidden || `+shownNote+` !== ""`, "true")
		if tab.Eval(`document.querySelector("#rest").hidden`) == "false" {
			break
		}
		tab.press("a")
	}
	tab.WaitFor(textOf("#rest-title"), "All done")

	// A lost server is told, and the text stays.
	tab.press("j")
	tab.WaitFor(shownNote+` !== ""`, "true")
	stop()
	tab.WaitFor(`fetch("api/review").then(() => "up", () => "down")`, "down")
	tab.typeAtEnd(" kept")
	tab.WaitFor(textOf("#alerts strong"), "The server does not answer. ")
	tab.Want(`Object.values(localStorage).join().includes(" kept")`, "true")
}

// The target is a second to open, and 100 ms from a key to the frame that shows the next note.
func BenchmarkThePageWith5000Notes(b *testing.B) {
	texts := make([]string, 5000)
	for i := range texts {
		texts[i] = fmt.Sprintf("Add the --limit-%d flag, which bounds the jobs that one worker takes", i)
	}
	url, _, _ := serve(b, inventedRelease(texts...))
	for name, step := range map[string]func(*browsertest.Tab){
		"open":   func(tab *browsertest.Tab) { tab.Do(chromedp.Navigate("about:blank"), chromedp.Navigate(url)) },
		"accept": func(tab *browsertest.Tab) { tab.Do(chromedp.KeyEvent("a")) },
	} {
		b.Run(name, func(b *testing.B) {
			tab := browsertest.New(b)
			tab.Do(chromedp.Navigate(url))
			tab.WaitFor(shownNote+` !== ""`, "true")
			for b.Loop() {
				step(tab)
				tab.WaitFor(shownNote+` !== ""`, "true")
				tab.Eval("new Promise(requestAnimationFrame)")
			}
		})
	}
}
