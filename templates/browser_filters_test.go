package templates

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/relnotes/relnotes/internal/dev/browsertest"
	"github.com/relnotes/relnotes/notes"
)

func TestFiltersAreNamedAndStartAtTheFirstResult(t *testing.T) {
	tab := browsertest.New(t)
	tab.Load(chromedp.Navigate(serveRelease(t, longRelease(100), Options{}) + "#pr-70"))
	click(tab, "[value=node]")
	tab.Want(inSight("#pr-1"), "true")
	tab.Eval(`scrollTo(0, 2000)`)
	tab.Want(inSight("#status"), "true")
	searchFor(tab, "change")
	tab.Want(inSight("#pr-1"), "true")
	tab.Want(activeFilters, "Search: change,SIG: Node")

	tab.Emulate("print", "dark")
	tab.Want(activeFilters, "Search: change,SIG: Node")
	tab.Want(`count.checkVisibility() + " " + getComputedStyle(count).color`, "true rgb(27, 34, 48)")
	tab.Emulate("screen", "light")

	click(tab, "#active :last-child")
	tab.Want(`location.search + " " + document.querySelectorAll(":checked").length`, "?q=change 0")
	click(tab, "#clear")
	tab.Want(`location.search + search.value + count.checkVisibility()`, "false")
}

func TestFiltersInTheAddress(t *testing.T) {
	tab := browsertest.New(t)
	url := serveRelease(t, releaseOf("A", "B"), Options{})
	for query, want := range map[string]string{
		"sig=Node":            "pr-1; SIG: Node; ",
		"SIG=sig/node&utm=1":  "pr-1; SIG: Node; ",
		"sigs=SIG+Node,NODE":  "pr-1; SIG: Node; ",
		"sig=node,cli":        "pr-1,pr-2; SIG: Node,SIG: Cli; ",
		"sig=":                "pr-1,pr-2; ; ",
		"sig=nod":             "; SIG: nod; No note here has the SIG “nod”.",
		"sig=cli&sig=<b>":     "pr-2; SIG: Cli,SIG: <b>; No note here has the SIG “<b>”.",
		"area=queue&sig=node": "; Area: queue,SIG: Node; No note here has the Area “queue”.",
	} {
		tab.Load(chromedp.Navigate(url + "?" + query))
		tab.Want(`[`+shownNotes+`, `+activeFilters+`, unknown.hidden ? "" : unknown.innerText].join("; ")`, want)
	}
}

func TestEverySectionHasALink(t *testing.T) {
	tab := browsertest.New(t)
	release, opts := sample(t)
	release.Sections[0].Title = "C++"
	release.Sections[1].Title = "C#"
	release.Sections[2].Title = "Größe"
	opts.Handwritten = append(opts.Handwritten, "No heading.")
	tab.Load(chromedp.Navigate(serveRelease(t, release, opts)))
	tab.Want(`[...document.querySelectorAll("nav a")].map((a) => document.getElementById(decodeURI(a.hash.slice(1))).id)`,
		tab.Eval(`[...new Set([...document.querySelectorAll("section")].map((s) => s.id))]`))
	searchFor(tab, "wait_seconds")
	tab.Want(`document.querySelector("nav").innerText.replace("\n", " ")`, "Größe 1")
}

func TestThePageOnAPhone(t *testing.T) {
	tab := browsertest.New(t)
	row := strings.Repeat("| Deprecated `--poll-interval` ", 5) + "|\n"
	release := releaseOf("A short note.", "B\n\n"+row+strings.Repeat("|-", 5)+"|\n"+row)
	for i := range 40 {
		release.Notes[0].Areas = append(release.Notes[0].Areas, fmt.Sprintf("component-%d", i))
	}
	release.Sections = append(release.Sections, notes.Section{Title: strings.Repeat("Long title ", 9)})
	url := serveRelease(t, release, Options{})
	tab.Do(chromedp.EmulateViewport(360, 640))
	tab.Load(chromedp.Navigate(url + "?sig=node&area=component-1&area=component-2"))
	tab.Want(inSight("#pr-1 p"), "true")

	const shownTags = `[...document.querySelectorAll("#pr-1 span.tag")].filter((tag) => tag.checkVisibility()).length`
	tab.Want(shownTags, "3")
	searchFor(tab, "component-39")
	tab.Want(`document.querySelectorAll(".more.match").length`, "1")
	click(tab, ".more summary")
	tab.Want(shownTags, "40")

	tab.Load(chromedp.Navigate(url))
	tab.Want(`document.documentElement.scrollWidth <= 360`, "true")
	tab.Want(`[...document.querySelectorAll("td, td code")].map((cell) => {
		const word = new Range();
		word.selectNodeContents(cell.firstChild);
		return new Set([...word.getClientRects()].map((line) => line.top)).size;
	}).every((lines) => lines === 1)`, "true")
}
