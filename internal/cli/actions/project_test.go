package actions_test

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/github/githubtest"
)

// A project is a repository on the fake GitHub, whose events start the workflows that init wrote for it.
type project struct {
	*job
	server *githubtest.Server
}

func (p project) apply(history string) {
	p.t.Helper()
	if err := p.server.Repo.Apply(history); err != nil {
		p.t.Fatal(err)
	}
}

// checkOut leaves the job in a checkout like that of actions/checkout: one commit deep, with no other ref.
func (p project) checkOut(ref string) {
	whole := p.t.TempDir()
	if err := p.server.Repo.WriteCheckout(whole); err != nil {
		p.t.Fatal(err)
	}
	p.dir = p.t.TempDir()
	p.run(step{Env: map[string]string{"WHOLE": whole, "REF": ref}, Run: `
		git init -q --bare "$RUNNER_TEMP/pushed"
		git -C "$RUNNER_TEMP/pushed" config receive.shallowUpdate true
		git init -q
		git remote add origin "$(git -C "$WHOLE" remote get-url origin)"
		git config remote.origin.pushurl "$RUNNER_TEMP/pushed"
		if git -C "$WHOLE" show-ref -q "refs/tags/$REF"; then
			git fetch -q --no-tags --depth 1 "file://$WHOLE" "refs/tags/$REF:refs/tags/$REF"
			git checkout -q "$REF"
		else
			git fetch -q --no-tags --depth 1 "file://$WHOLE" "refs/remotes/origin/$REF:refs/remotes/origin/$REF"
			git checkout -q -B "$REF" "origin/$REF"
		fi`})
}

// relnotes runs the program as a person or cron would, outside any workflow.
func (p project) relnotes(args string) {
	p.t.Helper()
	p.t.Log(p.run(step{Run: `GITHUB_ACTIONS= "$RUNNER_TEMP/relnotes-bin/relnotes" ` + args}))
}

// mergeIntoMain puts the files that a git command lists on the default branch.
func (p project) mergeIntoMain(listFiles string) {
	files := map[string]string{}
	for name := range strings.FieldsSeq(p.run(step{Run: listFiles})) {
		files[name] = read(p.t, filepath.Join(p.dir, name))
	}
	p.server.Repo.Push("main", githubtest.Commit{Message: "Update the project's files", Files: files})
}

// start plays a workflow for a branch or a tag, as that ref has it.
func (p project) start(name, refType, ref string) {
	p.t.Helper()
	p.t.Logf("the %s workflow for %s", name, ref)
	p.values["github.ref_name"] = ref
	p.values["github.event.repository.default_branch"] = "main"
	p.checkOut(ref)
	steps := readYAML[workflow](p.t, p.dir+"/.github/workflows/relnotes-"+name+".yml").Jobs[name].Steps
	if other := p.expand(steps[0].With["ref"]); other != "" {
		p.checkOut(other)
	}
	run := *p.job
	run.env = append(slices.Clone(p.env), "GITHUB_REF_TYPE="+refType, "GITHUB_REF_NAME="+ref)
	run.play(steps)
}

// tag pushes a tag, plays its two workflows and merges the changelog's pull request.
func (p project) tag(name, branch string) {
	p.t.Helper()
	p.server.Repo.Tag(name, branch)
	p.start("publish", "tag", name)
	p.start("changelog", "tag", name)
	p.mergeIntoMain("git diff --name-only main changelog/" + name)
}

func (p project) release(tag string) githubtest.Release {
	p.t.Helper()
	found := slices.DeleteFunc(p.server.Releases(), func(r githubtest.Release) bool { return r.Tag != tag })
	if len(found) != 1 {
		p.t.Fatalf("%d releases have the tag %s: %+v", len(found), tag, p.server.Releases())
	}
	return found[0]
}

// editDraft replaces the one match of a pattern, as a person would on GitHub's page, which saves CRLF.
func (p project) editDraft(tag, pattern, replacement string) {
	p.t.Helper()
	draft := p.release(tag)
	body := strings.ReplaceAll(draft.Body, "\r\n", "\n")
	target := regexp.MustCompile(pattern)
	if !draft.Draft || len(target.FindAllString(body, -1)) != 1 {
		p.t.Fatalf("cannot edit %s in %+v", pattern, draft)
	}
	body = strings.ReplaceAll(target.ReplaceAllString(body, replacement), "\n", "\r\n")
	p.server.ChangeRelease(draft.ID, func(r *githubtest.Release) { r.Body = body })
}

var (
	htmlComment  = regexp.MustCompile(`(?s)<!--.*?-->`)
	markdownLink = regexp.MustCompile(`\[([^\]]*)\]\([^)]*\)`)
)

// visible is what a reader sees of some markdown, without indentation and empty lines.
func visible(markdown string) string {
	text := markdownLink.ReplaceAllString(htmlComment.ReplaceAllString(markdown, ""), "$1")
	var lines []string
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

func (p project) wantText(what, got, want string) {
	p.t.Helper()
	if visible(got) != visible(want) {
		p.t.Errorf("%s reads:\n%s\n\nwant:\n%s", what, visible(got), visible(want))
	}
}
