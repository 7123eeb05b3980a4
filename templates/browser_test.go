package templates

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/relnotes/relnotes/internal/dev/browsertest"
	"github.com/relnotes/relnotes/notes"
)

// servePage counts the requests for anything but the page.
func servePage(t testing.TB, page func(base string) []byte) (url string, others *atomic.Int32) {
	others = new(atomic.Int32)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/" {
			others.Add(1)
		}
		_, _ = w.Write(page("http://" + r.Host))
	}))
	t.Cleanup(server.Close)
	return server.URL + "/", others
}

const (
	shownNotes = `[...document.querySelectorAll(".notes article")].filter((a) => a.checkVisibility()).map((a) => a.id)`
	// shownOthers gives the first word of everything else that a search can find.
	shownOthers = `[...document.querySelectorAll("[data-entry]:not([data-facets])")].filter((e) => e.checkVisibility())
		.map((e) => e.textContent.match(/[^\s:]+/)[0])`
	activeFilters = `[...active.children].filter((b) => b.checkVisibility()).map((b) => b.textContent)`
)

// serveRelease gives the address of the release's page.
func serveRelease(t testing.TB, release *notes.Release, opts Options) string {
	page, err := HTML(t.Context(), release, opts)
	must(t, err)
	url, _ := servePage(t, func(string) []byte { return page })
	return url
}

// releaseOf has a note for each text, numbered from 1. The odd ones are of SIG Node, the even ones of SIG CLI.
func releaseOf(texts ...string) *notes.Release {
	release := &notes.Release{SIGName: "SIG"}
	for i, text := range texts {
		release.Notes = append(release.Notes, notes.Note{
			Text: text, Number: i + 1, URL: fmt.Sprintf("https://github.com/acme/conveyor/pull/%d", i+1),
			Author: notes.Author{Login: "ana"}, SIGs: []string{[]string{"node", "cli"}[i%2]},
		})
	}
	release.Sections = []notes.Section{{Title: "Changes", Notes: release.Notes}}
	return release
}

// longRelease has notes of uneven height.
func longRelease(count int) *notes.Release {
	texts := make([]string, count)
	for i := range texts {
		texts[i] = fmt.Sprintf("Change %04d. ", i) + strings.Repeat("The queue drains before a worker stops. ", i%9*2)
	}
	return releaseOf(texts...)
}

func searchFor(tab *browsertest.Tab, query string) {
	tab.Eval(fmt.Sprintf(`search.value = %q, search.dispatchEvent(new Event("input"))`, query))
}

func click(tab *browsertest.Tab, selector string) {
	tab.Do(chromedp.Click(chromedp.CSS(selector)))
}

func TestThePageInABrowser(t *testing.T) {
	b := browsertest.New(t)
	release, opts := sample(t)
	page, err := HTML(t.Context(), release, opts)
	must(t, err)
	path := filepath.Join(t.TempDir(), "notes.html")
	must(t, os.WriteFile(path, page, 0o644))
	url := "file://" + filepath.ToSlash(path)

	b.Load(chromedp.Navigate(url))
	b.Want(`[...document.querySelectorAll("section")].slice(0, 2).map((s) => s.id)`, "security,urgent")
	b.Want(shownNotes+".length", "9")

	// The keyboard alone searches and ticks a box, and the address follows.
	// The driver types the slash even though the page cancels its key, hence the backspace.
	b.Do(chromedp.KeyEvent("/\bWORKER fixed"))
	b.Want(shownNotes, "pr-415")
	b.Do(chromedp.KeyEvent(strings.Repeat("\b", len("WORKER fixed"))), chromedp.Focus(chromedp.CSS("summary")), chromedp.KeyEvent("\t "))
	b.Want(shownNotes+` + location.search`, "pr-403?kind=api-change")

	b.Load(chromedp.Navigate(url + "?sig=node&kind=feature&kind=deprecation#pr-407"))
	b.Want(shownNotes, "pr-412,pr-407")
	b.Want(`count.value + " " + document.querySelector(":target").id`, "2 of 9 notes, 1 security notice pr-407")
	b.Want(`document.querySelector("[value=regression]").parentElement.querySelector(".tally").textContent`, "1")

	const background = `getComputedStyle(document.body).backgroundColor`
	for scheme, colour := range map[string]string{"light": "rgb(246, 247, 249)", "dark": "rgb(15, 19, 26)"} {
		b.Emulate("screen", scheme)
		b.Want(background, colour)
	}

	b.DisableScripts()
	b.Load(chromedp.Navigate(url + "?q=nothing"))
	b.Want(shownNotes+`.length + " " + filters.hidden`, "9 true")
	b.Want(`document.querySelector("nav").checkVisibility()`, "true")
}

func TestNothingFromAPullRequestTakesEffect(t *testing.T) {
	b := browsertest.New(t)
	url, others := servePage(t, func(base string) []byte {
		hostile := fmt.Sprintf("**bold** <script>document.title='x'</script> <img src=%s/a> ![i](%[1]s/b) [j](javascript:alert(1)) "+
			"[k](JaVa&#115;cript:1) <javascript:1> [l](data:text/html,x)\n\n<style>*{background:url(%[1]s/c)}</style>", base)
		note := notes.Note{Text: hostile, Title: `"><img src=x>`, SIGs: []string{`"><b>`}, SIGNames: []string{"</span><i>"},
			Documentation: []notes.Link{{Description: "<u>", URL: "javascript:1"}}}
		page, _ := HTML(t.Context(), &notes.Release{Notes: []notes.Note{note}, Urgent: []notes.Note{note}}, Options{})
		// Without its policy, the page must be just as harmless.
		return []byte(strings.Replace(string(page), "Content-Security-Policy", "x", 1))
	})
	b.Load(chromedp.Navigate(url))
	b.Want(`document.querySelector("article strong").textContent`, "bold")
	b.Want(`document.querySelectorAll("main :is(img, script, style, b, i, u)").length`, "0")
	b.Want(`[...document.links].filter((a) => !a.protocol.startsWith("http")).length`, "0")
	if others.Load() != 0 {
		t.Errorf("the page made %d requests", others.Load())
	}
}

// One operation is a keystroke that hides most of 5,000 notes, or shows them again, up to the finished layout.
func BenchmarkPageSearch(b *testing.B) {
	tab := browsertest.New(b)
	release, opts := sample(b)
	for i := range 5000 {
		section := &release.Sections[i%len(release.Sections)]
		section.Notes = append(section.Notes, section.Notes[0])
		release.Notes = append(release.Notes, section.Notes[0])
	}
	tab.Load(chromedp.Navigate(serveRelease(b, release, opts)))
	for b.Loop() {
		tab.Want(`search.value = search.value ? "" : "queue", search.dispatchEvent(new Event("input")),
			document.body.offsetHeight > 0`, "true")
	}
}
