package templates

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/relnotes/relnotes/internal/dev/browsertest"
	"github.com/relnotes/relnotes/notes"
)

// topOf is the distance of an element from the top of the window, once the page has settled.
func topOf(selector string) string {
	return fmt.Sprintf(`(async () => {
		for (let i = 0; i < 4; i++) await new Promise(requestAnimationFrame);
		return Math.round(document.querySelector(%q).getBoundingClientRect().top);
	})()`, selector)
}

// inSight is true if the element starts in the window, and nothing covers it.
func inSight(selector string) string {
	return topOf(selector) + fmt.Sprintf(`.then((top) =>
		document.querySelector(%q).contains(document.elementFromPoint(innerWidth * 0.7, top + 3)))`, selector)
}

func TestALinkShowsWhatItPointsTo(t *testing.T) {
	tab := browsertest.New(t)
	_, opts := sample(t)
	release := longRelease(60)
	release.CVEs = []notes.CVE{{ID: "CVE-2031-1001"}}
	url := serveRelease(t, release, opts)
	for _, c := range []struct{ query, id, outside string }{
		{"?sig=node", "#pr-40", "pr-40"},
		{"?sig=cli", "#pr-40", ""},
		{"?q=zebra", "#pr-41", "pr-41"},
		{"?q=queue", "#CVE-2031-1001", "CVE-2031-1001"},
		{"?sig=node", "#downloads", "downloads"},
		{"", "#section-known-issues", ""},
	} {
		tab.Load(chromedp.Navigate(url + c.query + c.id))
		tab.Want(inSight(c.id), "true")
		tab.Want(`document.querySelector(".outside")?.id ?? ""`, c.outside)
	}

	// The same holds for a link that is followed within the page.
	tab.Load(chromedp.Navigate(url + "?sig=node"))
	tab.Eval(`location.hash = "pr-20"`)
	tab.Want(inSight("#pr-20"), "true")
	for range 2 { // the second time, the address does not change
		tab.Eval(`scrollTo(0, 1500), document.querySelector("#pr-7 .permalink").click()`)
		tab.Want(inSight("#pr-7"), "true")
	}
	tab.Eval(`location.hash = "pr-999"`)
	tab.WaitFor(`unknown.innerText`, "The link points to “pr-999”, which is not on this page.")
}

func TestReloadAndBackReturnToTheSamePlace(t *testing.T) {
	tab := browsertest.New(t)
	elsewhere := serveRelease(t, releaseOf("Another page."), Options{})
	for _, count := range []int{200, longPage} {
		release := longRelease(count)
		release.Dependencies = []notes.Module{{Path: "go.mod", Added: make([]notes.Dependency, 200)}}
		url := serveRelease(t, release, Options{})
		for _, c := range []struct{ address, place string }{{"?sig=node#pr-3", "#pr-151"}, {"", "li:nth-child(90)"}} {
			tab.Load(chromedp.Navigate(url + c.address))
			tab.Eval(`document.querySelector("details.group").open = true`)
			tab.Eval(fmt.Sprintf(`document.querySelector(%q).scrollIntoView({block: "center"})`, c.place))
			// Heights are fractions, and scrolling goes by whole pixels.
			isBack := topOf(c.place) + ".then((top) => Math.abs(top - " + tab.Eval(topOf(c.place)) + ") <= 2)"

			tab.Load(chromedp.Reload())
			tab.Want(isBack, "true")

			tab.Eval(`document.querySelector("nav a").click()`)
			tab.Want(inSight("#kind-changes"), "true")
			tab.Eval(`history.back()`)
			tab.WaitFor(isBack, "true")

			tab.Load(chromedp.Navigate(elsewhere))
			tab.Eval(`history.back()`)
			tab.WaitFor(isBack, "true")
		}
	}
}
