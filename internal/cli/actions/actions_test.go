package actions

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/relnotes/relnotes/internal/app"
)

func written(t *testing.T, write func(Runner) error) string {
	path := filepath.Join(t.TempDir(), "file")
	if err := write(func(string) string { return path }); err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(path)
	return string(text)
}

func TestTheSummaryStaysWithinItsLimit(t *testing.T) {
	text := written(t, func(r Runner) error {
		_ = r.AddSummary("Another tool's line.\n")
		return r.AddSummary(strings.Repeat("- One\n  entry.\n", 100_000))
	})
	if len(text) > 1<<20 || len(text) < 1<<20-100 || !strings.HasSuffix(text, "entry.\n\n_The rest is left out to fit the limit of a step summary._\n") {
		t.Errorf("%d bytes, ending in %q", len(text), text[len(text)-100:])
	}
}

func TestAValueCannotSetAnotherOutput(t *testing.T) {
	text := written(t, func(r Runner) error { return r.SetOutputs([]Output{{"a", "x\nb=y"}}) })
	if m := regexp.MustCompile(`\Aa<<(\w{20,})\nx\nb=y\n(\w+)\n\z`).FindStringSubmatch(text); m == nil || m[1] != m[2] {
		t.Errorf("got %q", text)
	}
}

func TestDisarmKeepsTheMeaning(t *testing.T) {
	if got := string(Disarm([]byte("a::b\n \u00a0::error::x ##[group]"), app.Markdown)); got != "a::b\n \u00a0:\\:error::x ##\\[group]" {
		t.Errorf("got %q", got)
	}
	var decoded string
	if safe := Disarm([]byte(`"##[x]"`), app.JSON); json.Unmarshal(safe, &decoded) != nil || decoded != "##[x]" || command.Match(safe) {
		t.Errorf("got %s", safe)
	}
}
