package app

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/relnotes/relnotes/config"
	"github.com/relnotes/relnotes/internal/github/githubtest"
	"github.com/relnotes/relnotes/internal/lines"
	"github.com/relnotes/relnotes/internal/warning"
	"github.com/relnotes/relnotes/notes"
)

// eachArchive runs a test on archives that hold a history.yaml, and perhaps a config.yaml and maps/*.yaml.
func eachArchive(t *testing.T, pattern string, test func(*testing.T, user, *githubtest.Repo, *txtar.Archive)) {
	paths, _ := filepath.Glob("../../testdata/" + pattern)
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(path)
			check(t, err)
			dir := t.TempDir()
			check(t, txtar.Write(archive, dir))
			history, err := os.ReadFile(filepath.Join(dir, "history.yaml"))
			check(t, err)
			repo, err := githubtest.Parse("acme/widget", string(history))
			check(t, err)
			u := newUser(t, repo)
			if file := filepath.Join(dir, "config.yaml"); exists(file) {
				u.app.Config, err = config.Load(file)
				check(t, err)
			}
			if maps := filepath.Join(dir, "maps"); exists(maps) {
				u.options.Maps = []string{maps}
			}
			c := u.app.Config
			u.options.Filters = notes.Filters{
				IncludeLabels: c.IncludeLabel, ExcludeLabels: c.ExcludeLabel, ExcludeAuthors: c.ExcludeAuthor, Paths: c.Path,
			}
			test(t, u, repo, archive)
		})
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// The rules' cases say what generate gives for v1..main. The other commands must tell the same story.
func TestEveryCommandAgreesOnTheRules(t *testing.T) {
	eachArchive(t, "rules/*/*.txtar", func(t *testing.T, u user, repo *githubtest.Repo, _ *txtar.Archive) {
		const from, to = "v7.0.0", "v7.1.0"
		repo.Tag(from, "v1")
		repo.Tag(to, "main")
		release, upgrade := u.generate(from, to), u.upgrade(from, to)
		checkSiteAgrees(t, u.site(), upgrade)
		for _, note := range release.Notes {
			if !slices.Contains(texts(upgrade.Notes), note.Text) {
				t.Errorf("upgrade lacks %q", note.Text)
			}
		}
		var numbers []int
		for _, d := range release.Account.PullRequests {
			numbers = append(numbers, d.Number)
		}
		all := describeRows(u.which(numbers...))
		for _, d := range release.Account.PullRequests {
			rows := u.which(d.Number)
			for _, row := range describeRows(rows) {
				if !slices.Contains(all, row) {
					t.Errorf("which %d says %q, but asked with the others %q", d.Number, row, all)
				}
			}
			for _, row := range rows {
				checkRowAgrees(t, row, d, release, upgrade)
			}
		}
	})
}

func checkRowAgrees(t *testing.T, row lines.Row, d notes.Disposition, release, upgrade *notes.Release) {
	after, before := row.Lines[1], row.Lines[2]
	isCopied := slices.ContainsFunc(release.Account.PullRequests, func(other notes.Disposition) bool {
		return slices.Contains(other.Relations.Originals, row.Number) && other.Outcome != notes.Reverted
	})
	isDoubted := slices.ContainsFunc(release.Account.WarningDetails, func(w notes.Warning) bool {
		return w.PullRequest == row.Number && (w.Code == warning.PartialRevert || w.Code == warning.PartialPick)
	})
	isSure := func(s lines.Standing) bool { return s.Has() && s.IsCertain }
	for fault, isFound := range map[string]bool{
		"is reverted for generate":     d.Outcome == notes.Reverted && !isCopied && after.Has(),
		"is not reverted for generate": d.Outcome != notes.Reverted && d.Number == row.Number && !after.Has(),
		"has shipped for generate":     d.Outcome == notes.Shipped && !before.Has(),
		"is in doubt for generate":     isDoubted && after.IsCertain,
		"is gained in an upgrade":      cites(upgrade.Notes, row.Number) && !after.Has(),
		"is lost in an upgrade":        cites(upgrade.Lost, row.Number) && (!before.Has() || isSure(after)),
	} {
		if isFound {
			t.Errorf("#%d %s, but which says %q", d.Number, fault, describeRows([]lines.Row{row}))
		}
	}
}

// In a story, each file that is named for a command holds a summary of its answer.
func TestStories(t *testing.T) {
	eachArchive(t, "stories/*.txtar", func(t *testing.T, u user, _ *githubtest.Repo, archive *txtar.Archive) {
		for _, file := range archive.Files {
			command, argument, _ := strings.Cut(file.Name, " ")
			from, to, _ := strings.Cut(argument, "..")
			var got []string
			switch command {
			case "generate":
				got = describeRelease(u.generate(from, to))
			case "upgrade":
				upgrade := u.upgrade(from, to)
				checkSiteAgrees(t, u.site(), upgrade)
				got = describeRelease(upgrade)
			case "which":
				number, err := strconv.Atoi(argument)
				check(t, err)
				got = describeRows(u.which(number))
			case "backports":
				got = describeRows(u.backports().Rows)
			default:
				continue
			}
			same(t, file.Name, got, strings.FieldsFunc(string(file.Data), func(r rune) bool { return r == '\n' }))
		}
	})
}

func describeRelease(release *notes.Release) []string {
	summary := texts(release.Notes)
	for _, note := range release.Lost {
		summary = append(summary, "lost: "+note.Text)
	}
	for _, cve := range release.CVEs {
		summary = append(summary, "notice: "+cve.ID)
	}
	for _, d := range release.Account.PullRequests {
		if d.Outcome == notes.Shipped {
			summary = append(summary, fmt.Sprintf("shipped: #%d", d.Number))
		}
	}
	for _, w := range release.Account.WarningDetails {
		summary = append(summary, "warning: "+w.Code)
	}
	return summary
}

func describeRows(rows []lines.Row) (summary []string) {
	for _, row := range rows {
		var cells []string
		for _, s := range row.Lines {
			cell := s.Line + " " + cmp.Or(s.Release, string(s.Status))
			if s.Release != "" && !s.Has() {
				cell = s.Line + " reverted in " + s.Release
			}
			if !s.IsCertain {
				cell += "?"
			}
			if s.IsHole {
				cell += " (hole)"
			}
			cells = append(cells, cell)
		}
		summary = append(summary, fmt.Sprintf("#%d: %s", row.Number, strings.Join(cells, ", ")))
	}
	return summary
}
