package actions_test

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/relnotes/relnotes/internal/github/githubtest"
)

type workflow struct {
	Concurrency string
	Jobs        map[string]struct{ Steps []step }
}

func readWorkflow(t *testing.T, name string) workflow {
	return readYAML[workflow](t, "../../output/scaffold/files/.github/workflows/relnotes-"+name+".yml")
}

// pushThreeTags plays the workflows of a tag. Only the token in the secret works.
func pushThreeTags(t *testing.T, built *job) {
	j, server := built.withServer(t, `[{tag: v1.0.0}, {pr: 1, note: Fixed one.}, {tag: v1.0.1},
		{pr: 2, note: Fixed two.}, {tag: v1.0.2}, {pr: 3, note: Fixed three.}, {tag: v1.0.3}]`)
	j.values["github.token"] = "another"
	j.values["secrets.RELNOTES_TOKEN"] = githubtest.Token
	write(t, j.temp+"/bin/gh", `#!/bin/sh
if [ "$2" = list ]; then echo 0; else echo "$4 $GH_TOKEN" >>"$RUNNER_TEMP/opened"; fi`)
	j.run(step{Run: `git init -q --bare "$RUNNER_TEMP/origin"`})

	groups := map[string]bool{}
	tags := []string{"v1.0.3", "v1.0.1", "v1.0.2"}
	for _, tag := range tags {
		j.values["github.ref"] = "refs/tags/" + tag
		j.values["github.ref_name"] = tag
		for _, name := range []string{"publish", "changelog"} {
			w := readWorkflow(t, name)
			groups[j.expand(w.Concurrency)] = true
			j.dir = t.TempDir()
			if err := server.Repo.WriteCheckout(j.dir); err != nil {
				t.Fatal(err)
			}
			j.run(step{Run: `git config remote.origin.pushurl "$RUNNER_TEMP/origin"`})
			j.play(w.Jobs[name].Steps)
		}
	}
	if len(groups) != 2*len(tags) {
		t.Errorf("runs share a concurrency group, so one may be cancelled: %v", groups)
	}
	releases := server.Releases()
	if len(releases) != len(tags) {
		t.Fatalf("releases: %+v", releases)
	}
	for i, tag := range tags {
		if r := releases[i]; r.Tag != tag || r.Draft || strings.Count(r.Body, "Fixed") != 1 {
			t.Errorf("the release of %s is %+v", tag, r)
		}
		changelog := j.run(step{Run: `git -C "$RUNNER_TEMP/origin" show changelog/` + tag + ":CHANGELOG.md"})
		opened := read(t, j.temp+"/opened")
		if !strings.Contains(changelog, "# "+tag) || !strings.Contains(opened, "changelog/"+tag+" "+githubtest.Token) {
			t.Errorf("%s: opened %q, with the changelog %q", tag, opened, changelog)
		}
	}
}

// play leaves out other people's actions, and puts the stand-in for gh on the PATH.
func (j *job) play(steps []step) {
	for _, s := range steps {
		if !j.allows(s) {
			continue
		}
		switch {
		case strings.Contains(s.Uses, "/relnotes@"):
			write(j.t, j.temp+"/outputs", "")
			j.t.Log(j.use(s.With))
			j.keepOutputs(s.ID)
		case s.Uses == "":
			s.Run = `PATH="$RUNNER_TEMP/bin:$PATH"` + "\n" + s.Run
			j.run(s)
		}
	}
}

func TestEveryActionIsPinned(t *testing.T) {
	scaffolded, _ := filepath.Glob("../../output/scaffold/files/.github/workflows/*")
	pinned := regexp.MustCompile(`^(?:actions/[\w/-]+@[0-9a-f]{40} # v[\d.]+|OWNER/relnotes@COMMIT|\./)$`)
	for _, path := range append(scaffolded, "../../../action.yml", "../../../.github/workflows/release.yml") {
		for _, match := range regexp.MustCompile(`(?m)^[ -]*uses: (.*)`).FindAllStringSubmatch(read(t, path), -1) {
			if !pinned.MatchString(match[1]) {
				t.Errorf("%s uses %s", path, match[1])
			}
		}
	}
}
