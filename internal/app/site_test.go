package app

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/relnotes/relnotes/config"
	"github.com/relnotes/relnotes/internal/dev/browsertest"
	"github.com/relnotes/relnotes/internal/github/githubtest"
	"github.com/relnotes/relnotes/notes"
)

const (
	summary = `document.querySelector("#count").textContent`
	turns   = `[...document.querySelectorAll(".turns li")].map((turn) => turn.textContent.trim()).join("; ")`
)

func writeSite(t *testing.T, a *App, o ReleaseOptions) (dir string) {
	dir = t.TempDir()
	_, err := a.Site(t.Context(), SiteOptions{ReleaseOptions: o, Dir: dir})
	check(t, err)
	return dir
}

func choose(tab *browsertest.Tab, id, value string) {
	tab.Eval(fmt.Sprintf(`["input", "change"].map((name) =>
		Object.assign(document.getElementById(%q), {value: %q}).dispatchEvent(new Event(name)))`, id, value))
}

func TestReadingASiteFromDisk(t *testing.T) {
	tab := browsertest.New(t)
	dir := writeSite(t, &App{Config: &config.Config{}, Listener: silence{}}, ReleaseOptions{Source: Source{Demo: true}})
	index := "file://" + filepath.ToSlash(dir) + "/index.html"
	tab.Load(chromedp.Navigate(index))
	tab.Do(chromedp.KeyEvent("/"))
	tab.Want(`[...document.querySelectorAll(".line li:first-child a")].map((name) => name.textContent).join()`, "v1.4.1,v1.3.2,v1.2.3")

	// A change that three releases announce is found once, and leads to each.
	choose(tab, "search", "acknowledged")
	tab.WaitFor(summary, "1 result")
	tab.Want(turns, "In v1.2.2 via #405; In v1.3.1 via #402; In v1.4.0")
	follow(tab, "#answer .turns a")
	tab.Want(`document.querySelector(":target .also").textContent`, "Also in v1.3.1, v1.4.0")

	// An upgrade is kept in the address.
	tab.Load(chromedp.Navigate(index))
	tab.WaitFor(`document.querySelector("#ask")?.hidden`, "false")
	choose(tab, "to", "v1.4.0")
	choose(tab, "from", "v1.2.3")
	tab.WaitFor(summary, "From v1.2.3 to v1.4.0: 11 changes, 1 lost")
	tab.Load(chromedp.Reload())
	tab.WaitFor(`document.querySelector("#lost .brought")?.textContent`, "Never reached v1.4.0. Back in v1.4.1.")
	choose(tab, "to", "v1.2.0")
	tab.WaitFor(summary, "Choose a version after v1.2.3.")

	tab.Do(chromedp.EmulateViewport(390, 800))
	tab.Load(chromedp.Navigate(index))
	tab.Want(`document.documentElement.scrollWidth <= 390`, "true")
	tab.DisableScripts()
	tab.Load(chromedp.Navigate(index))
	tab.Want(`document.querySelector("#ask").checkVisibility()`, "false")
	follow(tab, ".line li a")
	tab.Want(`document.querySelector("article").checkVisibility()`, "true")
}

func TestTheSiteAgreesWithTheUpgradeCommand(t *testing.T) {
	tab := browsertest.New(t)
	p := newModel(1)
	p.Edit(p.fixes[0], func(pr *githubtest.PR) { pr.Body = githubtest.Note(`Kept <img src=x> </script> as text.`) })
	a, o := serveProject(t, p.Repo)
	server := httptest.NewServer(http.FileServer(http.Dir(writeSite(t, a, o))))
	defer server.Close()
	tab.Load(chromedp.Navigate(server.URL + "/?q=img"))
	tab.WaitFor(summary+` + document.querySelectorAll("img").length`, "1 result0")
	choose(tab, "search", "")

	const shown = `[...document.querySelectorAll("#answer article")].map((note) => note.querySelector("footer a").textContent +
		(note.closest("#lost") ? " lost " + (note.querySelector(".brought a")?.textContent ?? "") : "")).sort().join()`
	tags := slices.Sorted(slices.Values(p.tags))
	o.Filters.SkipShipped = true
	for i, from := range tags {
		for _, to := range tags[i+1:] {
			o.From, o.To = from, to
			_, release, err := a.upgradeRelease(t.Context(), o)
			check(t, err)
			choose(tab, "to", to)
			choose(tab, "from", from)
			tab.WaitFor(summary+`.split(":")[0]`, "From "+from+" to "+to)
			tab.Want(shown, asShown(release))
		}
	}
}

func asShown(release *notes.Release) string {
	var all []string
	for _, note := range release.Notes {
		all = append(all, fmt.Sprintf("#%d", note.Number))
	}
	for _, note := range release.Lost {
		all = append(all, fmt.Sprintf("#%d lost %s", note.Number, note.Release))
	}
	slices.Sort(all)
	return strings.Join(all, ",")
}
