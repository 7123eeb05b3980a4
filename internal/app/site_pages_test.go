package app

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/relnotes/relnotes/config"
	"github.com/relnotes/relnotes/internal/dev/browsertest"
	"github.com/relnotes/relnotes/internal/github/githubtest"
)

// twoLines has backports of every certainty, a revert on each line, a pull request with two notes, and a dependency.
const twoLines = `
- {push: Start, files: {go.mod: "module example.com/widget\nrequire example.com/ring v1.0.0\n"}}
- {pr: 9, note: Added the banner.}
- {tag: v1.0.0}
- {branch: release-1.0}
- {pr: 10, title: Close the leak, note: Fixed the leak.}
- {pr: 11, onto: release-1.0, title: Close it here, body: "Backport of #10\n\n~~~release-note\nStopped the drip.\n~~~"}
- {pr: 12, title: Wind the clock, note: Fixed the clock.}
- {pr: 13, onto: release-1.0, title: "[release-1.0] Wind the clock", note: Fixed the clock.}
- {pr: 14, title: Two things, body: "~~~release-note\nZoomed out.\n~~~\n\n~~~release-note\nAdded paging.\n~~~"}
- {pr: 15, onto: release-1.0, title: Both here, body: "Backport of #14"}
- {pr: 16, title: Cache more, note: Added a cache.}
- {pr: 17, onto: release-1.0, title: Cache here, body: "Backport of #16\n\n~~~release-note\nNONE\n~~~"}
- {pr: 18, onto: release-1.0, title: Patch the old parser, labels: [kind/bug], note: Fixed the old parser.}
- {pr: 110, note: "ACTION REQUIRED: Set a key.", files: {go.mod: "module example.com/widget\nrequire example.com/ring v1.2.0\n"}}
- {pr: 19, title: Take the banner down, body: "Reverts #9\n\n~~~release-note\nNONE\n~~~"}
- {tag: v1.0.1, at: release-1.0}
- {tag: v1.1.0}
- {pr: 20, title: Cache less, body: "Reverts #16\n\n~~~release-note\nNONE\n~~~"}
- {pr: 21, note: Added themes.}
- {pr: 22, title: Sketch a logo, note: Added a logo.}
- {pr: 23, title: Erase it, body: "Reverts #22\n\n~~~release-note\nNONE\n~~~"}
- {tag: v1.2.0}
- {branch: release-1.1, from: v1.1.0}
- {pr: 30, onto: release-1.0, title: "[release-1.0] Renew the roots", note: Renewed the roots.}
- {pr: 31, onto: release-1.1, title: "[release-1.1] Renew the roots", note: Renewed the roots.}
- {tag: v1.0.2, at: release-1.0}
- {tag: v1.1.1, at: release-1.1}
`

// siteOf gives the address of the folder, with a slash at its end.
func siteOf(t *testing.T, history string) string {
	repo, err := githubtest.Parse("acme/widget", strings.ReplaceAll(history, "~~~", "```"))
	check(t, err)
	a, o := serveProject(t, repo)
	o.Dependencies = true
	return "file://" + filepath.ToSlash(writeSite(t, a, o)) + "/"
}

func textsOf(selector string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].map((element) => element.textContent.trim()).join("; ")`, selector)
}

// follow opens the page that a link leads to.
func follow(tab *browsertest.Tab, link string) {
	tab.Load(chromedp.Navigate(tab.Eval(fmt.Sprintf(`document.querySelector(%q).href`, link))))
}

func TestSearchingASite(t *testing.T) {
	tab := browsertest.New(t)
	site := siteOf(t, twoLines)
	tab.Load(chromedp.Navigate(site + "index.html"))
	pullRequest := tab.Eval(`document.querySelector(".project").href`) + "/pull/11"
	for want, queries := range map[string][]string{
		"In v1.0.1 via #11; In v1.1.0":                             {"#10", "#11", "11", "leak", "drip", pullRequest},
		"Probably in v1.0.1 via #13; In v1.1.0":                    {"#12", "#13", "clock"},
		"In v1.0.1 via #15; In v1.1.0":                             {"#14", "#15", "paging"},
		"In v1.0.1 via #17; In v1.1.0; Reverted in v1.2.0 via #20": {"#16", "#17", "#20"},
		"In v1.0.2; Probably in v1.1.1 via #31":                    {"#30", "#31", "roots"},
		"Reverted in v1.2.0 via #23":                               {"#22", "#23"},
		"v1.0.0 → v1.2.0 in v1.1.0":                                {"ring 1.2.0", "example.com/ring@v1.2.0"},
	} {
		for _, query := range queries {
			choose(tab, "search", "zebra")
			tab.WaitFor(summary, "0 results")
			choose(tab, "search", query)
			tab.WaitFor(fmt.Sprintf(`%q + ": " + %s + ": " + %s`, query, summary, turns), query+": 1 result: "+want)
		}
	}
	choose(tab, "search", "#22")
	tab.WaitFor(textsOf(".result p"), "No release announced #22.")
	tab.Want(`/logo/.test(JSON.stringify(relnotesCatalogue))`, "false")
	choose(tab, "search", "ring 1.2.0")
	tab.WaitFor(turns, "v1.0.0 → v1.2.0 in v1.1.0")
	follow(tab, ".turns a")
	tab.Want(`document.querySelector("[data-entry=dependency]").checkVisibility()`, "true")
}

func TestAReleaseLeadsToTheOthers(t *testing.T) {
	tab := browsertest.New(t)
	site := siteOf(t, twoLines)
	tab.Load(chromedp.Navigate(site + "index.html"))
	tab.Want(textsOf("#recent-0 :is(h2, article p)"), "v1.2.0 Latest; Added themes.")

	follow(tab, "#recent-0 h2 a")
	tab.Want(textsOf("header .pager a"), "v1.1.1")
	tab.Want(textsOf("main h2 a"), "Uncategorized") // its dependencies have not changed
	tab.Want(`document.querySelector(".bar a:last-child").href`, site+"feed.xml")

	follow(tab, "header [rel=prev]")
	follow(tab, "header [rel=prev]")
	tab.Want(textsOf("header .pager a"), "v1.0.2; v1.1.1; Upgrade from here")
	tab.Want(textsOf("#pr-16 .also"), "Also in v1.0.1; Reverted in v1.2.0")
	tab.Want(textsOf("#pr-12 .also"), "Probably in v1.0.1")
	for id, text := range map[string]string{"#pr-14": "Zoomed out.", "#pr-14-2": "Added paging."} {
		tab.Load(chromedp.Navigate(site + "releases/v1.1.0.html"))
		follow(tab, id+" .also a")
		tab.Want(textsOf("h1, :target p"), "v1.0.1; "+text)
	}

	follow(tab, ".upgrade")
	tab.WaitFor(textsOf("#answer h2"), "Upgrading from v1.0.1 to v1.2.0")
	tab.Want(textsOf("#answer h3"), "Before You Upgrade 1; What You Would Lose 3; Uncategorized 2")
	// The fix comes first.
	tab.Want(textsOf("#lost .brought"), "Never reached v1.2.0.; Reverted in or before v1.2.0.; Reverted in or before v1.2.0.")
}

func TestASitesUpgradeFoldsUpdates(t *testing.T) {
	tab := browsertest.New(t)
	repo, err := githubtest.Parse("acme/widget", `
- {tag: v1.0.0}
- {pr: 1, title: Bump ring from 1.0.0 to 1.1.0, author: "dependabot[bot]"}
- {tag: v1.1.0}
- {pr: 2, title: Bump ring from 1.1.0 to 1.2.0, author: "dependabot[bot]"}
- {tag: v1.2.0}
- {pr: 3, title: Bump ring from 1.2.0 to 1.3.0, author: "dependabot[bot]"}
- {tag: v1.3.0}
`)
	check(t, err)
	a, o := serveProject(t, repo)
	a.Config.Readers = []string{"titles"}
	a.Config.FoldUpdates = true
	index := "file://" + filepath.ToSlash(writeSite(t, a, o)) + "/index.html"
	for query, want := range map[string]string{
		"from=1.0.0&q=%232":   "Bump ring from 1.0.0 to 1.3.0; #1; #2; #3",
		"from=1.1.0":          "Bump ring from 1.1.0 to 1.3.0; #2; #3",
		"from=1.0.0&to=1.1.0": "Bump ring from 1.0.0 to 1.1.0; #1",
	} {
		tab.Load(chromedp.Navigate(index + "?" + query))
		tab.WaitFor(textsOf("#answer article :is(p, a[href*=pull])"), want)
	}
}

func TestTheQuestionInASitesAddress(t *testing.T) {
	tab := browsertest.New(t)
	index := siteOf(t, twoLines) + "index.html"
	for query, want := range map[string]string{
		"from=1.0.0":              "From v1.0.0 to v1.2.0",
		"from=V1.0.1&to=1.1.0":    "From v1.0.1 to v1.1.0",
		"from=1.0.0&to=":          "From v1.0.0 to v1.2.0",
		"from=cli/v1.0.0":         "This site has no release cli/v1.0.0.",
		"from=1.0.7":              "This site has no release 1.0.7.",
		"from=1.0.0&to=<b>1.</b>": "This site has no release <b>1.</b>.",
	} {
		tab.Load(chromedp.Navigate(index + "?" + query))
		tab.WaitFor(summary+`.split(":")[0]`, want)
	}

	tab.Load(chromedp.Navigate(index + "?q=%2311"))
	choose(tab, "to", "v1.1.0")
	tab.WaitFor(summary+` + " " + search.value + " " + location.search`, "1 result #11 ?q=%2311&to=v1.1.0")
	choose(tab, "from", "v1.0.0")
	tab.WaitFor(textsOf("#answer article p"), "Fixed the leak.")
	tab.Eval(`history.back()`)
	tab.WaitFor(summary+` + from.value + " " + to.value`, "1 result v1.1.0")
}

func TestBackReturnsToTheSamePlaceInASite(t *testing.T) {
	tab := browsertest.New(t)
	var history strings.Builder
	history.WriteString("- {tag: v1.0.0}\n- {pr: 1, note: First.}\n- {tag: v1.1.0}\n")
	for number := 2; number <= 130; number++ {
		fmt.Fprintf(&history, "- {pr: %d, note: Tuned part %[1]d.}\n", number)
	}
	index := siteOf(t, history.String()+"- {tag: v1.2.0}\n") + "index.html"
	const row = `document.querySelector("[data-list] > :nth-child(115)")`
	const top = row + `.getBoundingClientRect().top`
	for _, query := range []string{"?q=tuned", "?from=v1.0.0"} {
		tab.Load(chromedp.Navigate(index + query))
		tab.WaitFor(textsOf(".rest")+`.startsWith("Show more")`, "true")
		tab.Eval(`document.querySelector(".rest").click()`)
		tab.Eval(row + `.scrollIntoView({block: "center"})`)
		isBack := fmt.Sprintf(`Math.abs(%s - %s) <= 2`, top, tab.Eval(top))

		tab.Eval(row + `.querySelector("a[href^=releases]").click()`)
		tab.WaitFor(`document.readyState + " " + document.querySelector("h1").textContent`, "complete v1.2.0")
		tab.Eval(`history.back()`)
		tab.WaitFor(isBack, "true")

		tab.Load(chromedp.Reload())
		tab.WaitFor(isBack, "true")

		choose(tab, "from", "v1.1.0")
		tab.WaitFor(textsOf("#answer h2")+` + " " + scrollY`, "Upgrading from v1.1.0 to v1.2.0 0")
		tab.Eval(`history.back()`)
		tab.WaitFor(isBack, "true")
	}
}

func TestASiteByKeyboardAndOnAPhone(t *testing.T) {
	tab := browsertest.New(t)
	dir := writeSite(t, &App{Config: &config.Config{}, Listener: silence{}}, ReleaseOptions{Source: Source{Demo: true, Dependencies: true}})
	site := "file://" + filepath.ToSlash(dir) + "/"

	// Only the buttons that clear a search lie between its box and the results, and Enter moves on too.
	const isInResults = `document.activeElement.closest("section") !== null`
	tab.Load(chromedp.Navigate(site + "releases/v1.4.0.html?q=worker"))
	tab.Eval(`search.focus()`)
	tab.Do(chromedp.KeyEvent("\t\t\t"))
	tab.Want(isInResults, "true")
	tab.Load(chromedp.Navigate(site + "index.html?q=acknowledged"))
	tab.WaitFor(summary, "1 result")
	tab.Eval(`search.focus()`)
	tab.Do(chromedp.KeyEvent("\r\t"))
	tab.Want(isInResults, "true")

	// A link within a sentence is as tall as its line.
	const tooSmall = `[...document.querySelectorAll("a[href], button, select, summary, #search, details label")]
		.filter((control) => control.checkVisibility() && !control.matches(".skip, :is(article, #answer section) > :is(p, h3) a"))
		.filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44).map((control) => control.outerHTML)`
	tab.Do(chromedp.EmulateViewport(390, 800))
	for _, page := range []string{
		"index.html", "index.html?q=e", "index.html?from=v1.2.3&to=v1.4.0", "releases/v1.4.0.html", "releases/v1.4.0.html?sig=node",
	} {
		tab.Load(chromedp.Navigate(site + page))
		tab.WaitFor(summary+`.startsWith("Loading")`, "false")
		tab.Eval(`document.querySelectorAll("details").forEach((fold) => fold.open = true)`)
		tab.Want(tooSmall, "")
		tab.Want(`document.documentElement.scrollWidth <= 390`, "true")
	}
}
