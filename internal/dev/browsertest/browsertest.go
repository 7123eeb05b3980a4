// Package browsertest drives headless Chromium, for the tests of the pages.
package browsertest

import (
	"context"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// patience is how long WaitFor waits. Only a failing test waits so long.
const patience = 20 * time.Second

// A Tab is a tab of a browser that reaches no host but 127.0.0.1.
type Tab struct {
	t   testing.TB
	ctx context.Context
}

// New starts a browser, or skips the test if there is none. An error in a page fails the test.
func New(t testing.TB) *Tab {
	t.Helper()
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on PATH, so the page is not tested in a browser")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.WindowSize(1200, 900), chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium does not start as root with one
	}
	ctx, stop := context.WithTimeout(context.Background(), 5*time.Minute)
	t.Cleanup(stop)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(stopBrowser)
	return openTab(ctx, t)
}

// Another opens one more tab in the same browser, so the two share their storage.
func (tab *Tab) Another() *Tab {
	tab.t.Helper()
	return openTab(tab.ctx, tab.t)
}

func openTab(parent context.Context, t testing.TB) *Tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(parent)
	t.Cleanup(closeTab)

	tab := &Tab{t: t, ctx: ctx}
	tab.Do() // starts the browser, which must outlive the watch
	tab.failOnPageErrors()
	return tab
}

// failOnPageErrors reports exceptions, console.error and breaches of the content security policy.
// It passes over failed requests, which a test may cause on purpose.
func (tab *Tab) failOnPageErrors() {
	ctx, stop := context.WithCancel(tab.ctx)
	messages := chromedp.Console(ctx)
	done := make(chan struct{})
	go func() {
		defer close(done)
		for message, err := range messages {
			if err != nil {
				return
			}
			if message.IsException() || message.Type == chromedp.ConsoleError && message.Source != "network" {
				tab.t.Errorf("error in the page: %s", message)
			}
		}
	}()
	tab.t.Cleanup(func() {
		_ = chromedp.Do(ctx, chromedp.Evaluate[chromedp.Void]("0")) // lets the last messages arrive
		stop()
		<-done
	})
}

func (tab *Tab) must(err error) {
	tab.t.Helper()
	if err != nil {
		tab.t.Fatal(err)
	}
}

// Do takes the steps in order, and ends the test if one fails.
func (tab *Tab) Do(steps ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	tab.must(chromedp.Do(tab.ctx, steps...))
}

// Load takes a step that loads a new document, such as chromedp.Navigate or Reload, and waits for that document.
// The step alone may end early if the old document writes to its history as it leaves.
func (tab *Tab) Load(step chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	tab.Eval(`window.isOldDocument = true`)
	tab.Do(step)
	tab.WaitFor(`!window.isOldDocument && document.readyState`, "complete")
}

func (tab *Tab) evaluate(expression string) (string, error) {
	script := "Promise.resolve((" + expression + ")).then(String)"
	return chromedp.Run(tab.ctx, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
}

// Eval gives the value of a JavaScript expression as a string. It waits for a promise.
func (tab *Tab) Eval(expression string) string {
	tab.t.Helper()
	value, err := tab.evaluate(expression)
	if err != nil {
		tab.t.Fatalf("%s: %v", expression, err)
	}
	return value
}

// Want fails the test unless the expression has that value now.
func (tab *Tab) Want(expression, want string) {
	tab.t.Helper()
	got, err := tab.evaluate(expression)
	if got != want || err != nil {
		tab.t.Errorf("%s: got %q, %v; want %q", expression, got, err, want)
	}
}

// WaitFor waits until the expression has that value, and ends the test if it never does.
// Meanwhile the expression may throw, as it does while a page loads.
func (tab *Tab) WaitFor(expression, want string) {
	tab.t.Helper()
	deadline := time.Now().Add(patience)
	for {
		got, err := tab.evaluate(expression)
		if got == want && err == nil {
			return
		}
		if time.Now().After(deadline) {
			tab.t.Fatalf("%s: still %q, %v; want %q", expression, got, err, want)
		}
		time.Sleep(20 * time.Millisecond)
	}
}

// Emulate sets the medium, "screen" or "print", and the colour scheme, "light" or "dark".
func (tab *Tab) Emulate(medium, scheme string) {
	tab.t.Helper()
	_, err := chromedp.Call(tab.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Media:    medium,
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
	})
	tab.must(err)
}

// DisableScripts turns off the scripts of the pages that are opened next. Expressions still work.
func (tab *Tab) DisableScripts() {
	tab.t.Helper()
	params := emulation.SetScriptExecutionDisabledParams{Value: true}
	_, err := chromedp.Call(tab.ctx, emulation.SetScriptExecutionDisabled, params)
	tab.must(err)
}
