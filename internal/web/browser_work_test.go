package web

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/dev/browsertest"
)

// The tests in this file try to make the page lose work.

const (
	hasConflict = `!document.querySelector("#conflict").hidden`
	// conflictInView is true if no part of the notice is scrolled away or clipped.
	conflictInView = `(() => {
		const notice = document.querySelector("#conflict");
		const box = notice.getBoundingClientRect();
		const pane = document.querySelector("#note").getBoundingClientRect();
		const isWhole = [...notice.querySelectorAll("div")].every((part) => part.scrollHeight <= part.clientHeight + 1);
		return !notice.hidden && isWhole && box.top >= pane.top && box.bottom <= pane.bottom;
	})()`
	returnToTab = `dispatchEvent(new Event("focus"))`
)

func writeMap(t *testing.T, maps, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(maps, "theirs.yaml"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestAMapThatChangedStopsTheSave(t *testing.T) {
	tab := reviewer{browsertest.New(t)}
	long := "Added a gauge" + strings.Repeat(", and one more thing that takes room", 40)
	url, maps, _ := serve(t, inventedRelease(long, "Fixed a leak."))
	const scrollDown = `document.querySelector("#note").scrollTop = 120`
	tab.Do(chromedp.EmulateViewport(1000, 600))
	tab.open(url, 412)
	tab.typeAtEnd(" of mine.")
	tab.Eval(scrollDown)
	writeMap(t, maps, "pr: 412\nreleasenote: {kinds: [cleanup], sigs: [node]}\n")
	tab.press("R")
	tab.WaitFor(shownNote+" + "+conflictInView, "#412true")

	// No number of saves gets past it, even after a reload.
	tab.Load(chromedp.Reload())
	tab.WaitFor(shownNote, "#412")
	tab.Eval(scrollDown)
	tab.press("a", "a", "Ctrl+Enter")
	tab.Want(conflictInView+" + "+textOf("#saving"), "true1 not saved")

	// Keeping the new words keeps the other side's details.
	tab.press("m", "a")
	tab.wantPublished("room of mine.")
	tab.visit(412)
	tab.Want(textOf(".kinds")+" + "+textOf(".sigs .tag"), "Kindscleanupcnode")

	// A change that arrives before the first letter leaves the cursor in the editor.
	tab.visit(413)
	tab.press("e")
	writeMap(t, maps, "pr: 413\nreleasenote: {text: Theirs}\n")
	tab.Eval(returnToTab)
	tab.WaitFor(editorText, "Theirs")
	tab.write(" and mine.")
	tab.Want(editorText+" + "+hasConflict, "Theirs and mine.false")

	// A note that the other side put first does not take the edit.
	writeMap(t, maps, "pr: 413\nreleasenote: {notes: [{text: First.}, {text: Theirs}]}\n")
	tab.Eval(returnToTab)
	tab.WaitFor(hasConflict, "true")
	tab.press("Escape", "m")
	tab.Want(`[...document.querySelectorAll("textarea")].map((text) => text.value)`, "First.,Theirs and mine.")
}

func TestEachTabKeepsItsOwnDrafts(t *testing.T) {
	first := reviewer{browsertest.New(t)}
	url, _, _ := serve(t, inventedRelease("Added a gauge", "Fixed a leak."))
	first.open(url, 412)
	first.typeAtEnd(" that")

	second := reviewer{first.Another()}
	second.open(url, 412)
	second.Want(editorText, "Added a gauge")
	second.typeAtEnd(" that")
	second.press("x")
	second.typeAtEnd(" too")
	for tab, want := range map[reviewer]string{first: "Added a gauge that", second: "Added a gauge too"} {
		tab.Load(chromedp.Reload())
		tab.WaitFor(editorText, want)
	}

	// The later save stops, and its draft outlives its tab.
	second.press("a")
	second.wantPublished("gauge too")
	first.press("a")
	first.WaitFor(textOf("#saving"), "1 not saved")
	first.Load(chromedp.Navigate("about:blank"))
	second.WaitFor(`navigator.locks.query().then(({held}) => held.length)`, "1")
	second.open(url+"?state=all", 412)
	second.Want(editorText+" + "+hasConflict, "Added a gauge thattrue")
}

func TestDraftsSurviveARestartWithTheFolderSpeltOtherwise(t *testing.T) {
	tab := reviewer{browsertest.New(t)}
	release := func() *snapshot.Snapshot { return inventedRelease("Added a gauge") }
	maps := t.TempDir()
	spellings := []string{maps, maps + "/"}
	if link := filepath.Join(t.TempDir(), "link"); os.Symlink(maps, link) == nil {
		spellings = append(spellings, link)
	}
	want := "Added a gauge"
	for _, spelling := range spellings {
		server, stop := serveFolder(t, spelling, release)
		tab.open(server.URL(), 412)
		tab.Want(editorText, want)
		tab.typeAtEnd("!")
		want += "!"
		tab = reviewer{tab.Another()} // the old tab stays open
		stop()
	}
}

func TestKeysReachTheNoteOnShowWhileTheServerIsSlow(t *testing.T) {
	tab := reviewer{browsertest.New(t)}
	url, _, _ := serve(t, inventedRelease("A one", "B two", "C three", "D four", "E five"))
	tab.open(url+"?state=all", 412)
	tab.stall("pulls/")
	tab.press("R") // forgets what was read ahead
	tab.WaitFor(textOf("#status")+`.startsWith("Read GitHub again")`, "true")

	// The queue is 412, 414, 416, 413, 415, and none of them loads.
	tab.press("j", "e")
	tab.write(" mine")
	tab.Do(chromedp.Click("#row-416"))
	tab.Want(editorText, "E five")
	tab.press("h", "a", "a")
	tab.Want(textOf("#status"), "Not accepted: #413 is still loading.")
	tab.resume()
	tab.WaitFor(textOf("#progress-text")+" + "+textOf("#saving"), "1 of 5 done1 not saved")
	tab.Want(theDocument+`.then((text) => text.includes("E five"))`, "false")
	tab.visit(414)
	tab.Want(editorText, "C three mine")

	// What is typed while its note is being saved is an edit of what was saved.
	tab.stall("save")
	tab.press("a")
	tab.Do(chromedp.Click("#row-414"))
	tab.typeAtEnd(" more")
	tab.resume()
	tab.WaitFor(shownNote+" + "+editorText+" + "+hasConflict, "#414C three mine morefalse")
	tab.press("a")
	tab.wantPublished("mine more")

	// A slow undo does not take the cursor away later.
	tab.stall("undo")
	tab.press("z", "k", "e")
	tab.resume()
	tab.WaitFor(textOf("#status")+`.startsWith("Undone")`, "true")
	tab.write(" here")
	tab.Want(shownNote+" + "+editorText, "#412A one here")
	tab.press("Escape", "x")

	// A double click accepts one note, however soon the next has loaded.
	for _, count := range []string{"1", "2"} {
		tab.WaitFor(shownNote+` !== ""`, "true")
		tab.Eval(`document.querySelector("[data-command=accept]").dispatchEvent(new MouseEvent("click", {detail: ` + count + `}))`)
	}
	tab.WaitFor(textOf("#progress-text")+" + "+textOf("#saving"), "3 of 5 doneAll saved")
}

func TestSavingGoesOnWhileGitHubIsSlow(t *testing.T) {
	tab := reviewer{browsertest.New(t)}
	answers := make(chan *snapshot.Snapshot, 1)
	answers <- inventedRelease("Added a gauge", "Fixed a leak.")
	asked := make(chan bool, 2)
	server, _ := serveFolder(t, t.TempDir(), func() *snapshot.Snapshot {
		asked <- true
		return <-answers
	})
	<-asked
	tab.open(server.URL(), 412)
	tab.press("R")
	<-asked
	tab.typeAtEnd(" of mine.")
	tab.press("a")
	tab.WaitFor(shownNote+" + "+textOf("#saving"), "#413All saved")
	answers <- inventedRelease("Added a gauge", "Fixed a race.")
	tab.WaitFor(editorText, "Fixed a race.")
	tab.wantPublished("of mine.")
}

func TestUndoTakesTheEditOutOfTheEditor(t *testing.T) {
	tab := reviewer{browsertest.New(t)}
	url, _, _ := serve(t, inventedRelease("Added a gauge.", "Fixed a leak."))
	tab.open(url, 412)
	tab.typeAtEnd(" Wrong.")
	tab.press("a", "z", "a") // the last comes too soon to count
	tab.WaitFor(textOf("#status"), "Undone: Corrected #412.")
	tab.Want(editorText+" + "+textOf("#progress-text")+" + "+textOf("#saving"), "Added a gauge.0 of 2 doneAll saved")
	tab.press("Z")
	tab.Want(editorText+" + "+hasConflict, "Added a gauge. Wrong.false")

	// Undoing a discard spares newer typing.
	tab.press("x")
	tab.typeAtEnd(" Now.")
	tab.press("z")
	tab.WaitFor(textOf("#alerts")+`.includes("has newer edits")`, "true")
	tab.Want(editorText, "Added a gauge. Now.")
}

func TestThePageSaysSavedOnlyWhenItIs(t *testing.T) {
	tab := reviewer{browsertest.New(t)}
	url, _, _ := serve(t, inventedRelease("Added a gauge.", "Fixed a leak."))
	tab.open(url, 412)

	// An edit that is on its way to the server cannot be discarded.
	tab.stall("save")
	tab.press("h", "a", "k", "x")
	tab.Want(textOf("#status")+` + document.querySelector("#hidden").checked`, "Corrected #412.true")
	tab.resume()
	tab.WaitFor(shownNote+" + "+textOf("#saving"), "#412All saved")

	tab.stall("undo")
	tab.press("z")
	tab.Want(textOf("#saving"), "Saving…")
	tab.resume()
	tab.wantPublished("Added a gauge.")

	// An accepted note that was hidden but not saved would be published.
	tab.visit(412)
	tab.press("a")
	tab.WaitFor(shownNote+" + "+textOf("#saving"), "#413All saved")
	tab.press("k", "h")
	tab.visit(413)
	tab.press("a")
	tab.WaitFor(textOf("#rest-title"), "Not all saved")
}

func TestASuggestionKeepsTypedUrgency(t *testing.T) {
	tab := reviewer{browsertest.New(t)}
	url, _, _ := serve(t, inventedRelease("NONE"))
	tab.open(url, 412)
	tab.write("ACTION REQUIRED: move the flag")
	tab.press("Escape", "s")
	tab.WaitFor(editorText, "Move the flag.")
	tab.press("a")
	tab.wantPublished("Urgent Upgrade Notes")
}

func TestAHeldKeyTypesNothingWhereItLeads(t *testing.T) {
	tab := reviewer{browsertest.New(t)}
	url, _, _ := serve(t, inventedRelease("Added a gauge."))
	tab.open(url, 412)
	const repeatIsTyped = `document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key: "e", repeat: true, bubbles: true, cancelable: true}))`
	tab.press("e")
	tab.Want(repeatIsTyped, "false")
	tab.press("e") // in the editor, where it is a letter
	tab.Want(repeatIsTyped, "true")
}

func TestUndoingSuggestionsSparesALaterCorrection(t *testing.T) {
	tab := reviewer{browsertest.New(t)}
	url, maps, _ := serve(t, inventedRelease("Add a gauge", "Fix a leak"))
	tab.open(url, 412)
	tab.press("S", "Ctrl+Enter")
	tab.wantPublished("Fixed a leak.")
	if err := os.WriteFile(filepath.Join(maps, "pr-413-map.yaml"), []byte("pr: 413\nreleasenote: {text: Theirs.}\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	tab.press("z")
	tab.WaitFor(textOf("#alerts")+`.startsWith("Could not undo all of it")`, "true")
	tab.wantPublished("Add a gauge")
	tab.wantPublished("Theirs.")
}

func TestALinkToANoteLeavesTheQueueOnAPhone(t *testing.T) {
	tab := reviewer{browsertest.New(t)}
	url, _, _ := serve(t, inventedRelease("Added a gauge.", "Fixed a leak."))
	tab.Do(chromedp.EmulateViewport(375, 667))
	tab.open(url, 412)
	tab.press("q")
	tab.visit(413)
	tab.Want(`document.querySelector("#note").checkVisibility()`, "true")
}
