package web

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/relnotes/relnotes/internal/dev/browsertest"
)

func TestViewsAndLaterEdits(t *testing.T) {
	tab := browsertest.New(t)
	long := strings.Repeat("Averyverylongword", 40) + strings.Repeat("\nAnother line.", 200)
	snap := inventedRelease("Added a gauge.", "Fixed a leak.", long)
	snap.PullRequests[1].Labels = []string{"kind/bug", "sig/node"}
	url, _, _ := serve(t, snap)
	click := func(command string) {
		tab.Eval(fmt.Sprintf(`document.querySelector("[data-command=%s]").click()`, command))
	}

	for _, view := range []string{"?sig=node", "?q=leak", "?heading=Bug+or+Regression"} {
		tab.Do(chromedp.Navigate(url + view))
		tab.WaitFor(shownNote+" + "+textOf("#count"), "#4131 left")
	}
	click("accept")
	tab.WaitFor(textOf("#progress-text")+" + "+textOf("#saving"), "1 of 3 doneAll saved")

	// The author rewrites the accepted note.
	snap.PullRequests[1].Body = "```release-note\nFixed a race.\n```"
	click("refresh")
	tab.WaitFor(textOf("#progress-text"), "0 of 3 done")
	tab.Do(chromedp.Navigate(url + "?state=changed"))
	tab.WaitFor(shownNote, "#413")
	tab.Want(textOf("#changes del")+" + "+textOf("#changes ins"), "leakrace")
	click("accept")
	tab.WaitFor(textOf("#progress-text")+" + "+textOf("#saving"), "1 of 3 doneAll saved")

	tab.Do(chromedp.Navigate(url + "?state=done"))
	tab.WaitFor(shownNote, "#413")
	click("reopen")
	tab.WaitFor(textOf("#progress-text")+" + "+textOf("#saving"), "0 of 3 doneAll saved")

	tab.Do(chromedp.Navigate(url + "?q=nowhere"))
	tab.WaitFor(`document.querySelector("#rest").checkVisibility()`, "true")

	// A very long note fits a phone, where the queue opens on demand.
	tab.Do(chromedp.EmulateViewport(390, 800), chromedp.Navigate(url+"#pr-414"))
	tab.WaitFor(shownNote, "#414")
	tab.Want(`[document.documentElement, document.querySelector("#note")].every((box) => box.scrollWidth <= 390)`, "true")
	tab.Want(`document.querySelector("#queue").checkVisibility()`, "false")
	click("queue")
	tab.Want(`document.querySelector("#queue").checkVisibility()`, "true")
}

func TestHastyKeysLoseNothing(t *testing.T) {
	tab := browsertest.New(t)
	url, _, _ := serve(t, inventedRelease("Added a gauge.", "Fixed a leak"))
	// The keys come in one turn of the page's loop, so no response can arrive between them.
	press := func(keys ...string) {
		tab.Eval(fmt.Sprintf(`%q.split("|").forEach((key) => document.activeElement.dispatchEvent(
			new KeyboardEvent("keydown", {key, bubbles: true, cancelable: true})))`, strings.Join(keys, "|")))
	}
	tab.Do(chromedp.Navigate(url + "#pr-412"))
	tab.WaitFor(shownNote, "#412")

	// What is typed while the next note loads is text.
	press("j", "e", " ", "a", "k")
	tab.WaitFor(shownNote+" + "+editorText, "#413Fixed a leak ak")
	press("Escape", "s")
	tab.WaitFor(editorText, "Fixed a leak ak.")

	// Undoing a discard spares newer typing.
	press("x")
	tab.WaitFor(editorText, "Fixed a leak")
	press("e")
	tab.Do(chromedp.KeyEvent(" now"))
	press("Escape", "z")
	tab.WaitFor(textOf("#alerts")+`.includes("has newer edits")`, "true")
	tab.Want(editorText, "Fixed a leak now")
	tab.Want(textOf("#progress-text"), "0 of 2 done")
}
