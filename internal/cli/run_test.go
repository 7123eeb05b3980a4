package cli

import (
	"context"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/relnotes/relnotes/internal/cli/process"
	"github.com/relnotes/relnotes/internal/github/githubtest"
)

// run has only the given variables.
func run(ctx context.Context, variables []string, args ...string) (status int, stdout, stderr string) {
	var out, errs strings.Builder
	lookup := func(name string) (string, bool) {
		for _, variable := range variables {
			if value, found := strings.CutPrefix(variable, name+"="); found {
				return value, true
			}
		}
		return "", false
	}
	status = Run(ctx, args, process.Env{Stdout: &out, Stderr: &errs, LookupEnv: lookup})
	return status, out.String(), errs.String()
}

func TestAnInterruptExits130AndWritesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	server := githubtest.New(t, githubtest.NewRepo("acme/widget"))
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	server.SetFaults(func(githubtest.Request) githubtest.Fault {
		interrupt()
		return githubtest.Fault500
	})
	status, stdout, stderr := run(ctx, server.Env(), "generate", "--no-cache", "--output", "notes.md", "--report", "report.json")
	files, _ := os.ReadDir(".")
	if status != 130 || stdout != "" || !strings.Contains(stderr, "interrupted") || len(files) > 0 {
		t.Errorf("status %d, stdout %q, stderr %q, files %v", status, stdout, stderr, files)
	}
}

func TestAChangelogKeepsItsEncoding(t *testing.T) {
	t.Chdir(t.TempDir())
	update := func(saved string) string {
		if err := os.WriteFile("C.md", []byte(saved), 0o666); err != nil {
			t.Fatal(err)
		}
		if status, _, stderr := run(t.Context(), nil, "changelog", "C.md", "--demo"); status != 0 {
			t.Fatalf("status %d: %s", status, stderr)
		}
		updated, _ := os.ReadFile("C.md")
		return string(updated)
	}
	const old = "# v1.0.0\n\n- Naïve first release.\n"
	plain := update(old)
	if !strings.Contains(plain, "# v1.4.0\n") {
		t.Fatalf("no new release in:\n%s", plain)
	}
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(text string) string {
			encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
			return encoded
		}
	}
	for name, encode := range map[string]func(string) string{
		"BOM": func(text string) string { return "\ufeff" + text }, "UTF-16LE": utf16(unicode.LittleEndian), "UTF-16BE": utf16(unicode.BigEndian),
	} {
		if update(encode(old)) != encode(plain) {
			t.Errorf("%s: the result differs from the plain file's", name)
		}
	}
}
