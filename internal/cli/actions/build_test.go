package actions_test

import (
	"go/version"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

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
	build := j.action.Runs.Steps[0]
	write(t, j.dir+"/old/go", "#!/bin/sh\nexit 1\n")
	j.env = append(j.env, "PATH="+j.dir+"/old:/usr/bin:/bin", "RUNNER_OS=macOS", "RUNNER_ARCH=ARM64", "GOPROXY=off")
	if out, err := j.try(build); err == nil || !strings.Contains(out, "cannot download "+release) {
		t.Errorf("with no Go to be had: %v, %s", err, out)
	}

	write(t, j.temp+"/dl/go/bin/go", "#!/bin/sh\necho \"downloaded go $1 $GOPROXY.\"\n")
	j.run(step{Run: `cd "$RUNNER_TEMP/dl" && tar -czf ` + release + ".darwin-arm64.tar.gz go"})
	if out := j.run(build); out != "downloaded go build .\n" {
		t.Errorf("with a download: %s", out)
	}

	write(t, j.temp+"/tools/go/1.99.0/arm64/bin/go", "#!/bin/sh\necho \"cached go $1\"\n")
	if out := j.run(build); out != "cached go build\n" {
		t.Errorf("with one in the runner's tools: %s", out)
	}
}
