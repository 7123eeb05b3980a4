package templates

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/relnotes/relnotes/notes"
)

// A browser is a tab of headless Chromium.
type browser struct {
	testing.TB
	ctx context.Context
}

func newBrowser(t testing.TB) browser {
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on PATH, so the page is not tested in a browser")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.WindowSize(1200, 900), chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium does not start as root with one
	}
	ctx, stop := context.WithTimeout(context.Background(), 3*time.Minute)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(func() { closeTab(); stopBrowser(); stop() })
	return browser{t, ctx}
}

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	must(b, chromedp.Do(b.ctx, steps...))
}

func (b browser) want(expression, want string) {
	b.Helper()
	got, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	if got != want || err != nil {
		b.Errorf("%s: got %q, %v; want %q", expression, got, err, want)
	}
}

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

const shownNotes = `[...document.querySelectorAll(".notes article")].filter((a) => a.checkVisibility()).map((a) => a.id)`

func TestThePageInABrowser(t *testing.T) {
	b := newBrowser(t)
	release, opts := sample(t)
	page, err := HTML(t.Context(), release, opts)
	must(t, err)
	url, _ := servePage(t, func(string) []byte { return page })

	b.do(chromedp.Navigate(url))
	b.want(`[...document.querySelectorAll("section")].slice(0, 2).map((s) => s.id)`, "security,urgent")
	b.want(shownNotes+".length", "9")

	// The keyboard alone searches and ticks a box, and the address follows.
	// The driver types the slash even though the page cancels its key, hence the backspace.
	b.do(chromedp.KeyEvent("/\bWORKER fixed"))
	b.want(shownNotes, "pr-415")
	b.do(chromedp.KeyEvent("\t"), chromedp.KeyEvent("\r"), chromedp.KeyEvent("\t\t "))
	b.want(shownNotes+` + location.search`, "pr-403?kind=api-change")

	b.do(chromedp.Navigate(url + "?sig=node&kind=feature&kind=deprecation#pr-407"))
	b.want(shownNotes, "pr-412,pr-407")
	b.want(`count.value + " " + document.querySelector(":target").id`, "2 of 9 notes pr-407")
	b.want(`document.querySelector("[value=regression]").parentElement.querySelector(".tally").textContent`, "1")

	const background = `getComputedStyle(document.body).backgroundColor`
	for scheme, colour := range map[string]string{"light": "rgb(246, 247, 249)", "dark": "rgb(15, 19, 26)"} {
		_, err = chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}})
		must(t, err)
		b.want(background, colour)
	}

	b.do(chromedp.EmulateViewport(360, 640), chromedp.Navigate(url))
	b.want(`document.documentElement.scrollWidth <= 360 && !document.querySelector("form details").open`, "true")

	_, err = chromedp.Call(b.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	must(t, err)
	b.do(chromedp.Navigate(url + "?q=nothing"))
	b.want(shownNotes+`.length + " " + filters.hidden`, "9 true")
}

func TestNothingFromAPullRequestTakesEffect(t *testing.T) {
	b := newBrowser(t)
	url, others := servePage(t, func(base string) []byte {
		hostile := fmt.Sprintf("**bold** <script>document.title='x'</script> <img src=%s/a> ![i](%[1]s/b) [j](javascript:alert(1)) "+
			"[k](JaVa&#115;cript:1) <javascript:1> [l](data:text/html,x)\n\n<style>*{background:url(%[1]s/c)}</style>", base)
		note := notes.Note{Text: hostile, Title: `"><img src=x>`, SIGs: []string{`"><b>`}, SIGNames: []string{"</span><i>"},
			Documentation: []notes.Link{{Description: "<u>", URL: "javascript:1"}}}
		page, _ := HTML(t.Context(), &notes.Release{Notes: []notes.Note{note}, Urgent: []notes.Note{note}}, Options{})
		// Without its policy, the page must be just as harmless.
		return []byte(strings.Replace(string(page), "Content-Security-Policy", "x", 1))
	})
	b.do(chromedp.Navigate(url))
	b.want(`document.querySelector("article strong").textContent`, "bold")
	b.want(`document.querySelectorAll("main :is(img, script, style, b, i, u)").length`, "0")
	b.want(`[...document.links].filter((a) => !a.protocol.startsWith("http")).length`, "0")
	if others.Load() != 0 {
		t.Errorf("the page made %d requests", others.Load())
	}
}

// One operation is a keystroke that hides most of 5,000 notes, or shows them again, up to the finished layout.
func BenchmarkPageSearch(b *testing.B) {
	tab := newBrowser(b)
	release, opts := sample(b)
	for i := range 5000 {
		section := &release.Sections[i%len(release.Sections)]
		section.Notes = append(section.Notes, section.Notes[0])
	}
	page, err := HTML(b.Context(), release, opts)
	must(b, err)
	url, _ := servePage(b, func(string) []byte { return page })
	tab.do(chromedp.Navigate(url))
	for b.Loop() {
		tab.want(`(search.value = search.value ? "" : "queue", filters.dispatchEvent(new Event("input")), document.body.offsetHeight > 0)`, "true")
	}
}
