package app

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"golang.org/x/mod/semver"

	"github.com/relnotes/relnotes/internal/github/githubtest"
)

type presence int

const (
	absent presence = iota
	inDoubt
	present
)

// A landed is where a step of the model ended up. Its number is zero if it was pushed.
type landed struct {
	number     int
	sha, title string
	// firstPart is the first of its two commits, if it was merged with both.
	firstPart string
}

// A record is what one branch or tag knows of one fix.
type record struct {
	presence
	// last brought the fix or undid it.
	last landed
	// reverts counts the steps that undid the fix or a revert of it.
	reverts int
	steps   []string
}

// A model is a random history, with a plain record of the fixes that each branch and tag has.
type model struct {
	*githubtest.Repo
	random         *rand.Rand
	number         int
	fixes          []int
	branches, tags []string
	patches        map[string]int
	at             map[string]map[int]record
}

func newModel(seed uint64) *model {
	m := &model{
		Repo: githubtest.NewRepo("acme/widget"), random: rand.New(rand.NewPCG(seed, 0)),
		patches: map[string]int{}, at: map[string]map[int]record{"main": {}},
	}
	m.cut()
	m.fix()
	for range 70 {
		line, fix := oneOf(m, m.branches...), oneOf(m, m.fixes...)
		branch := oneOf(m, "main", line)
		switch step := m.random.IntN(24); {
		case step < 3:
			m.fix()
		case step < 12:
			m.port(fix, oneOf(m, "main", "main", oneOf(m, m.branches...)), line)
		case step < 15:
			m.revert(fix, branch)
		case step < 18:
			m.restore(fix, branch)
		case step < 19:
			m.mergeBack(line)
		case step < 23:
			m.tag(line)
		default:
			m.cut()
		}
	}
	m.cut()
	slices.SortFunc(m.tags, semver.Compare)
	return m
}

func oneOf[T any](m *model, choices ...T) T { return choices[m.random.IntN(len(choices))] }

func (m *model) land(pr githubtest.PR) landed {
	m.number++
	pr.Number, pr.Author, pr.Fork = m.number, "ana", true
	if pr.Title == "" {
		pr.Title = fmt.Sprintf("Work on topic %d", m.number)
	}
	if pr.By = oneOf(m, githubtest.Merge, githubtest.Squash, githubtest.Rebase); pr.By != githubtest.Rebase {
		pr.Commits = 2
	}
	done := landed{number: m.number, sha: m.Land(pr), title: pr.Title}
	if pr.By == githubtest.Merge {
		done.firstPart = m.SHA(m.SHA(done.sha+"^2") + "~1")
	}
	return done
}

func (m *model) push(branch, format, sha string) landed {
	return landed{sha: m.Push(branch, githubtest.Commit{Message: fmt.Sprintf(format, sha)})}
}

func (m *model) set(fix int, branch string, to presence, by landed, reverts int) {
	old := m.at[branch][fix]
	m.at[branch][fix] = record{to, by, old.reverts + reverts, append(slices.Clip(old.steps), by.sha)}
}

func (m *model) fix() {
	note := githubtest.Note(fmt.Sprintf("Fixed problem %d.", m.number+1))
	done := m.land(githubtest.PR{Body: note, Labels: []string{"kind/bug"}})
	m.fixes = append(m.fixes, done.number)
	m.set(done.number, "main", present, done, 0)
}

// port copies what one branch last did to a fix, be that the fix, a copy, a revert or the undoing of a revert.
func (m *model) port(fix int, from, to string) {
	const pick = "Pick it\n\n(cherry picked from commit %s)"
	source, target := m.at[from][fix], m.at[to][fix]
	isFirstCopy := source.presence == present && target.steps == nil
	switch {
	case source.steps == nil || source.presence == inDoubt || target.presence == inDoubt || source.presence == target.presence:
	case target.reverts > 0 && source.reverts != target.reverts+1: // the two have gone their own ways
	case isFirstCopy && source.reverts == 0 && source.last.firstPart != "" && m.random.IntN(3) == 0:
		m.set(fix, to, inDoubt, m.push(to, pick, source.last.firstPart), 0)
	case isFirstCopy && m.random.IntN(8) == 0:
		m.set(fix, to, inDoubt, m.land(githubtest.PR{Base: to, Body: fmt.Sprintf("Partial backport of #%d", fix)}), 0)
	case source.last.number == 0 || m.random.IntN(3) == 0:
		m.set(fix, to, source.presence, m.push(to, pick, source.last.sha), min(source.reverts, 1))
	default:
		m.set(fix, to, source.presence, m.land(oneOf(m,
			githubtest.PR{Base: to, Body: fmt.Sprintf("Backport of #%d", source.last.number)},
			githubtest.PR{Base: to, Head: fmt.Sprintf("backport-%d-to-%s", source.last.number, to)},
		)), min(source.reverts, 1))
	}
}

// undo reverts a step by its commit or its number.
func (m *model) undo(step landed, branch string) landed {
	if step.number == 0 || m.random.IntN(3) == 0 {
		return m.push(branch, "Take it back\n\nThis reverts commit %s.", step.sha)
	}
	none := githubtest.Note("NONE")
	return m.land(oneOf(m,
		githubtest.PR{Base: branch, Body: fmt.Sprintf("Reverts #%d\n\n%s", step.number, none)},
		githubtest.PR{Base: branch, Body: none, Title: fmt.Sprintf(`Revert "%s (#%d)"`, step.title, step.number)},
	))
}

func (m *model) revert(fix int, branch string) {
	now := m.at[branch][fix]
	switch {
	case now.presence != present:
	case now.reverts == 0 && now.last.number != 0 && m.random.IntN(6) == 0:
		body := fmt.Sprintf("Partially reverts #%d\n\n%s", now.last.number, githubtest.Note("NONE"))
		m.set(fix, branch, inDoubt, m.land(githubtest.PR{Base: branch, Body: body}), 1)
	default:
		m.set(fix, branch, absent, m.undo(now.last, branch), 1)
	}
}

func (m *model) restore(fix int, branch string) {
	now := m.at[branch][fix]
	switch {
	case now.presence != absent || now.steps == nil:
	case m.random.IntN(2) == 0:
		m.set(fix, branch, present, m.undo(now.last, branch), 1)
	default:
		m.set(fix, branch, present, m.land(githubtest.PR{Base: branch, Body: fmt.Sprintf("Reland of #%d", fix)}), 1)
	}
}

// mergeBack merges a line into main, unless each has reverted the same fix in its own way.
func (m *model) mergeBack(line string) {
	merged := maps.Clone(m.at["main"])
	for fix, theirs := range m.at[line] {
		ours := merged[fix]
		switch {
		case theirs.reverts == 0 && (ours.reverts == 0 || slices.Contains(ours.steps, theirs.last.sha)):
		case slices.Contains(ours.steps, theirs.last.sha):
		case ours.reverts == 0 || slices.Contains(theirs.steps, ours.last.sha):
			merged[fix] = theirs
		default:
			return
		}
	}
	m.Merge("main", line)
	m.at["main"] = merged
}

func (m *model) cut() {
	branch := fmt.Sprintf("release-1.%d", len(m.branches))
	m.Branch(branch, "main")
	m.branches = append(m.branches, branch)
	m.at[branch] = maps.Clone(m.at["main"])
	m.tag(branch)
}

func (m *model) tag(branch string) {
	name := fmt.Sprintf("v%s.%d", branch[len("release-"):], m.patches[branch])
	m.patches[branch]++
	m.Push(branch, githubtest.Commit{Message: "Release " + name})
	m.Tag(name, branch)
	m.tags = append(m.tags, name)
	m.at[name] = maps.Clone(m.at[branch])
}
