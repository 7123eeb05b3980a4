package actions_test

import (
	"crypto/sha256"
	"fmt"
	"go/version"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// copyScripts gives the job an action of its own to change, and returns the folder of its scripts.
func (j *job) copyScripts() string {
	root := j.t.TempDir()
	scripts := root + "/internal/cli/actions"
	for _, name := range []string{"build.sh", "cache-key.sh", "sha256.sh", "go.sha256"} {
		write(j.t, scripts+"/"+name, read(j.t, name))
	}
	j.env = append(j.env, "GITHUB_ACTION_PATH="+root)
	return scripts
}

func TestTheBinaryIsBuiltOnceForEachSourceAndPlatform(t *testing.T) {
	j := newJob(t)
	cache := map[string]bool{}
	builds := func(system, arch string) (isBuilt bool) {
		j.env = append(j.env, "RUNNER_OS="+system, "RUNNER_ARCH="+arch)
		for _, s := range j.action.Runs.Steps {
			switch key := j.expand(s.With["key"]); {
			case !j.allows(s):
			case s.ID == "binary":
				j.run(s)
				j.keepOutputs(s.ID)
			case strings.HasPrefix(s.Uses, "actions/cache/restore@"):
				j.values["steps."+s.ID+".outputs.cache-hit"] = fmt.Sprint(cache[key])
			case strings.HasPrefix(s.Uses, "actions/cache/save@"):
				cache[key] = isBuilt
			case s.ID == "build":
				isBuilt = true
			}
		}
		return isBuilt
	}
	j.copyScripts()
	if !builds("Linux", "X64") || !builds("Linux", "ARM64") || !builds("macOS", "ARM64") {
		t.Error("a platform got no binary of its own")
	}
	scripts := j.copyScripts()
	if builds("Linux", "X64") {
		t.Error("the same source was built again in another folder")
	}
	write(t, scripts+"/new.go", "package actions\n")
	if !builds("Linux", "X64") {
		t.Error("changed source got the old binary")
	}
}

func TestTheBuildFindsAGoThatIsNewEnough(t *testing.T) {
	release := regexp.MustCompile(`release=(\S+)`).FindStringSubmatch(read(t, "build.sh"))[1]
	needed := "go" + regexp.MustCompile(`(?m)^go (\S+)`).FindStringSubmatch(read(t, "../../../go.mod"))[1]
	if version.Compare(release, needed) < 0 {
		t.Errorf("build.sh downloads %s, but go.mod needs %s", release, needed)
	}

	if _, err := exec.LookPath("curl"); err != nil {
		t.Skip("curl is not on PATH")
	}
	j := newJob(t)
	scripts := j.copyScripts()
	build := j.actionStep("build")
	write(t, j.dir+"/old/go", "#!/bin/sh\nexit 1\n")
	j.env = append(j.env, "PATH="+j.dir+"/old:/usr/bin:/bin", "RUNNER_OS=macOS", "RUNNER_ARCH=ARM64", "GOPROXY=off")
	if out, err := j.try(build); err == nil || !strings.Contains(out, "cannot download "+release) {
		t.Errorf("with no Go to be had: %v, %s", err, out)
	}

	write(t, j.temp+"/dl/go/bin/go", "#!/bin/sh\necho \"downloaded go $1 $GOPROXY.\"\n")
	j.run(step{Run: `cd "$RUNNER_TEMP/dl" && tar -czf ` + release + ".darwin-arm64.tar.gz go"})
	if out, err := j.try(build); err == nil || !strings.Contains(out, "has the SHA-256") || strings.Contains(out, "downloaded go") {
		t.Errorf("with a download that is not Go's: %v, %s", err, out)
	}

	name := release + ".darwin-arm64.tar.gz"
	write(t, scripts+"/go.sha256", "")
	if out, err := j.try(build); err == nil || !strings.Contains(out, "no SHA-256 is known for "+name) {
		t.Errorf("with no checksum: %v, %s", err, out)
	}

	write(t, scripts+"/go.sha256", fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(read(t, j.temp+"/dl/"+name))), name))
	if out := j.run(build); out != "downloaded go build .\n" {
		t.Errorf("with a download: %s", out)
	}

	write(t, j.temp+"/tools/go/1.99.0/arm64/bin/go", "#!/bin/sh\necho \"cached go $1\"\n")
	if out := j.run(build); out != "cached go build\n" {
		t.Errorf("with one in the runner's tools: %s", out)
	}
}

// BenchmarkTheActionWithACachedBinary gives the CPU time of the action's own steps, up to a first request that is refused.
func BenchmarkTheActionWithACachedBinary(b *testing.B) {
	refuser := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusUnauthorized)
	}))
	defer refuser.Close()
	j := buildInAGoJob(b)
	j.run(step{Run: `cd "$RUNNER_TEMP" && tar -czf cache.tar.gz relnotes-bin`})
	j.env = append(j.env, "RUNNER_OS=Linux", "RUNNER_ARCH=X64", "GITHUB_REPOSITORY=acme/widget",
		"GITHUB_SERVER_URL=https://github.com", "GITHUB_API_URL="+refuser.URL, "GITHUB_GRAPHQL_URL="+refuser.URL+"/graphql")
	j.values["inputs.command"] = "publish"
	j.values["inputs.token"] = "refused"
	j.cpu = 0
	for b.Loop() {
		j.run(j.actionStep("binary"))
		j.run(step{Run: `cd "$RUNNER_TEMP" && tar -xzf cache.tar.gz`}) // in place of actions/cache
		if out, _ := j.try(j.actionStep("run")); !strings.Contains(out, "401") {
			b.Fatalf("the request was not made: %s", out)
		}
	}
	b.ReportMetric(j.cpu.Seconds()/float64(b.N), "cpu-s/op")
}
