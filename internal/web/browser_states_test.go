package web

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/relnotes/relnotes/fetch/snapshot"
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
		tab.Load(chromedp.Navigate(url + view))
		tab.WaitFor(shownNote+" + "+textOf("#count"), "#4131 left")
	}
	click("accept")
	tab.WaitFor(textOf("#progress-text")+" + "+textOf("#saving"), "1 of 3 doneAll saved")

	// The author rewrites the accepted note.
	snap.PullRequests[1].Body = "```release-note\nFixed a race.\n```"
	click("refresh")
	tab.WaitFor(textOf("#progress-text"), "0 of 3 done")
	tab.Load(chromedp.Navigate(url + "?state=changed"))
	tab.WaitFor(shownNote, "#413")
	tab.Want(textOf("#changes del")+" + "+textOf("#changes ins"), "leakrace")
	click("accept")
	tab.WaitFor(textOf("#progress-text")+" + "+textOf("#saving"), "1 of 3 doneAll saved")

	tab.Load(chromedp.Navigate(url + "?state=done"))
	tab.WaitFor(shownNote, "#413")
	click("reopen")
	tab.WaitFor(textOf("#progress-text")+" + "+textOf("#saving"), "0 of 3 doneAll saved")

	tab.Load(chromedp.Navigate(url + "?q=nowhere"))
	tab.WaitFor(`document.querySelector("#rest").checkVisibility()`, "true")

	// A very long note fits a phone, where the queue opens on demand.
	tab.Do(chromedp.EmulateViewport(390, 800))
	tab.Load(chromedp.Navigate(url + "#pr-414"))
	tab.WaitFor(shownNote, "#414")
	tab.Want(`[document.documentElement, document.querySelector("#note")].every((box) => box.scrollWidth <= 390)`, "true")
	tab.Want(`document.querySelector("#queue").checkVisibility()`, "false")
	click("queue")
	tab.Want(`document.querySelector("#queue").checkVisibility()`, "true")
}

func TestFindingPickingAndWriting(t *testing.T) {
	tab := reviewer{browsertest.New(t)}
	long := "Add a limit" + strings.Repeat(", and one more thing that takes room", 40)
	url, _, _ := serve(t, inventedRelease("Added a gauge.", "Fixed a leak.", "NONE", long))
	tab.open(url, 412)

	// A kind is changed in one trip, and a new value is taken.
	tab.press("c")
	tab.write("bug\r")
	tab.Want(textOf(".kinds"), "Kindsbugc")
	tab.press("c")
	tab.write("Dark Magic")
	tab.press("Shift+Enter")
	tab.write("feat\r")
	tab.Want(textOf(".kinds"), "Kindsbugdark-magicfeaturec")
	tab.press("g")
	tab.write("storage\r")
	tab.press("a")
	tab.wantPublished("Storage")

	// A search finds what was accepted, by its number or its words.
	for _, query := range []string{"412", "%23412&state=new", "gauge"} {
		tab.Load(chromedp.Navigate(url + "?q=" + query))
		tab.WaitFor(shownNote, "#412")
	}

	// The editor asks for typing only while it has the focus, as it does for whoever goes to it.
	const placeholder = `document.querySelector("textarea").placeholder`
	tab.open(url+"?state=all", 414)
	tab.Want(`document.activeElement.tagName`, "TEXTAREA")
	tab.press("Escape", "k", "j")
	tab.Want(textOf("#link")+" + "+placeholder+`.includes("Type one")`, "#414false")
	tab.Do(chromedp.Click("#row-414"))
	tab.WaitFor(placeholder+`.includes("Type one")`, "true")
	tab.write("ACTION REQUIRED: Move a disk.")
	tab.WaitFor(textOf(".field label:has(:checked) .urgency"), "Urgent, as the text says")
	tab.press("Ctrl+Enter")
	tab.wantPublished("Move a disk.")
	tab.Want(theDocument+`.then((text) => /Urgent[^]*Move a disk[^]*Changes by Kind/.test(text))`, "true")

	// A long note is shown whole in the editor and the preview only, and the preview starts above the fold.
	tab.Do(chromedp.EmulateViewport(1280, 720))
	tab.visit(415)
	tab.Want(`document.querySelector("#note").innerText.split("one more thing").length <= 43`, "true")
	tab.Want(`document.querySelector("#preview .entry").getBoundingClientRect().top < 600`, "true")
}

func TestTheBrowsersAddressWorksOnce(t *testing.T) {
	tab := reviewer{browsertest.New(t)}
	server, _ := serveFolder(t, t.TempDir(), func() *snapshot.Snapshot { return inventedRelease("Added a gauge.") })
	tab.open(server.OneTimeURL(), 412)
	tab.Load(chromedp.Reload())
	tab.WaitFor(shownNote, "#412")
	tab.Load(chromedp.Navigate(server.OneTimeURL()))
	tab.Want(textOf("body")+`.startsWith("This address has been used")`, "true")
}
