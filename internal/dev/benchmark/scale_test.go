package benchmark

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/relnotes/relnotes/internal/github/githubtest"
)

// The shape of Kubernetes' history: 35 such lines have about 80,000 pull requests, 130,000 commits and 1,100 tags.
const (
	patchesPerLine    = 31
	backportsPerPatch = 5
	changesPerPatch   = 68 // on the default branch, meanwhile
)

// A largeProject invents a history whose descriptions are about 2 KB long.
type largeProject struct {
	*githubtest.Repo
	lastNumber int
	// oldestFix is the first change that was backported.
	oldestFix int
}

func inventLargeProject(lines int) *largeProject {
	p := &largeProject{Repo: githubtest.NewRepo("acme/widget")}
	for line := range lines {
		branch := fmt.Sprintf("release-1.%d", line)
		p.Branch(branch, "main")
		p.Tag(fmt.Sprintf("v1.%d.0", line), "main")
		for patch := 1; patch <= patchesPerLine; patch++ {
			p.developPatch(branch, patch%10 == 0)
			p.Tag(fmt.Sprintf("v1.%d.%d", line, patch), branch)
		}
	}
	p.Tag(fmt.Sprintf("v1.%d.0", lines), "main")
	return p
}

// developPatch lands changes on the default branch, backports the last few, and reverts one.
func (p *largeProject) developPatch(branch string, revertOnBranch bool) {
	for range changesPerPatch {
		p.land("main", fmt.Sprintf("Turn widget %d the right way", p.lastNumber+1), "")
	}
	newest := p.lastNumber
	for original := newest - backportsPerPatch + 1; original <= newest; original++ {
		p.land(branch, fmt.Sprintf("Automated cherry pick of #%d: Turn widget %[1]d the right way", original), "")
		if p.oldestFix == 0 {
			p.oldestFix = original
		}
	}
	if revertOnBranch {
		p.land(branch, "Revert a backport", fmt.Sprintf("Reverts #%d", p.lastNumber))
	} else {
		p.land("main", "Revert a change", fmt.Sprintf("Reverts #%d", newest-backportsPerPatch))
	}
}

// land squashes three pull requests in eight, and gives every other one a note.
func (p *largeProject) land(base, title, opening string) {
	p.lastNumber++
	note, method := "NONE", githubtest.Merge
	if p.lastNumber%2 == 0 {
		note = fmt.Sprintf("Fixed problem %d, which made the `widget` turn the other way round.", p.lastNumber)
	}
	if p.lastNumber%8 < 3 {
		method = githubtest.Squash
	}
	p.Land(githubtest.PR{
		Number: p.lastNumber, Title: title, Body: opening + "\n\n" + prose + githubtest.Note(note),
		Author: fmt.Sprint("dev", p.lastNumber%500), Labels: []string{"kind/bug", "sig/node"},
		Base: base, By: method, Fork: true,
	})
}

// BenchmarkScale runs the relnotes command in a process of its own, so the figures leave out the fake's work.
// They include git's.
func BenchmarkScale(b *testing.B) {
	if exec.Command("time", "-f", "%M", "true").Run() != nil {
		b.Skip("GNU time is needed to measure memory")
	}
	binary := filepath.Join(b.TempDir(), "relnotes")
	if output, err := exec.Command("go", "build", "-o", binary, "../../../cmd/relnotes").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, output)
	}
	for _, lines := range []int{4, 35} {
		b.Run(fmt.Sprint("lines=", lines), func(b *testing.B) {
			project := inventLargeProject(lines)
			c := command{binary: binary, server: githubtest.New(b, project.Repo), checkout: b.TempDir()}
			must(b, project.WriteCheckout(c.checkout))
			patch := fmt.Sprintf("v1.%d.1..v1.%[1]d.2", lines-1)
			cache := b.TempDir()
			b.Run("changelog", func(b *testing.B) {
				c.measure(b, cache, "changelog", "--all", filepath.Join(b.TempDir(), "CHANGELOG.md"))
			})
			b.Run("which", func(b *testing.B) { c.measure(b, cache, "which", fmt.Sprint(project.oldestFix)) })
			b.Run("site", func(b *testing.B) { c.measure(b, cache, "site", b.TempDir()) })
			b.Run("patch", func(b *testing.B) { c.measure(b, cache, "generate", patch) })
			b.Run("patch with an empty cache", func(b *testing.B) { c.measure(b, b.TempDir(), "generate", patch) })
		})
	}
}

// A command is relnotes, as it is run in a checkout of the fake's repository.
type command struct {
	binary, checkout string
	server           *githubtest.Server
}

// measure runs the command once, since a second run would find the cache and the files of the first.
func (c command) measure(b *testing.B, cacheDir string, args ...string) {
	usageFile := filepath.Join(b.TempDir(), "usage")
	timeArgs := []string{"-f", "%U %S %M", "-o", usageFile, c.binary}
	run := exec.CommandContext(b.Context(), "time", slices.Concat(timeArgs, args, []string{"--cache-dir", cacheDir})...)
	run.Dir = c.checkout
	run.Env = append(c.server.Env(), "PATH="+os.Getenv("PATH"), "HOME="+b.TempDir())
	var log strings.Builder
	run.Stderr = &log
	c.server.ResetStats()
	if err := run.Run(); err != nil {
		b.Fatalf("%v: %s", err, &log)
	}
	usage, err := os.ReadFile(usageFile)
	must(b, err)
	var user, system, kilobytes float64
	_, err = fmt.Sscan(string(usage), &user, &system, &kilobytes)
	must(b, err)
	b.ReportMetric(0, "ns/op") // zero hides it
	b.ReportMetric(user+system, "CPU-s")
	b.ReportMetric(kilobytes/1024, "peak-MB")
	b.ReportMetric(float64(c.server.Stats().Requests), "requests")
}
