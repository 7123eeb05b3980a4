// Package scripttest runs testscript archives against the fake GitHub.
//
// Each script has a server for acme/widget, loaded from the archive's history.yaml, and the variables that lead to it.
// Each repos/OWNER/NAME.yaml is the history of a further repository.
// $ROOT is the module's folder. Scripts have four commands of their own:
//
//	example PAGE START FILE       save the fenced example of a manual page that starts so
//	examples PAGE                 run every relnotes line in the page's sh blocks, and require success
//	exits STATUS PROGRAM ARG...   run a program and require its exit status
//	github apply FILE             add to the history
//	github checkout DIR           write a clone
//	github fail FAULT|none        spoil every request from now on
//	github read-only              take write access from the token
//	github stats                  print the counts since the last time
//	github releases               print the releases
//	github release TAG STATE FILE add a draft or published release with the file as its body
//	github comments N             print a pull request's comments
package scripttest

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/relnotes/relnotes/internal/dev/golden"
	"github.com/relnotes/relnotes/internal/github/githubtest"
)

type serverKey struct{}

// Run runs the scripts in dir. It is called from a package two levels below the module's folder.
func Run(t *testing.T, dir string) {
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: dir, UpdateScripts: golden.Updating(), RequireExplicitExec: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"example": example, "examples": examples, "exits": exits, "github": github},
		Setup: func(env *testscript.Env) error {
			repo := githubtest.NewRepo("acme/widget")
			if history, err := os.ReadFile(filepath.Join(env.WorkDir, "history.yaml")); err == nil {
				if err := repo.Apply(string(history)); err != nil {
					return err
				}
			}
			server := githubtest.New(t, repo)
			if err := addRepos(server, filepath.Join(env.WorkDir, "repos")); err != nil {
				return err
			}
			env.Values[serverKey{}] = server
			env.Vars = append(env.Vars, server.Env()...)
			env.Vars = append(env.Vars, "ROOT="+root, "HOME="+env.WorkDir, "GORACE=atexit_sleep_ms=0")
			return nil
		},
	})
}

func addRepos(server *githubtest.Server, dir string) error {
	histories := os.DirFS(dir)
	paths, err := fs.Glob(histories, "*/*.yaml")
	if err != nil {
		return err
	}
	for _, path := range paths {
		history, err := fs.ReadFile(histories, path)
		if err != nil {
			return err
		}
		repo, err := githubtest.Parse(strings.TrimSuffix(path, ".yaml"), string(history))
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		server.AddRepo(repo)
	}
	return nil
}

func example(ts *testscript.TestScript, _ bool, args []string) {
	page := ts.ReadFile(filepath.Join(ts.Getenv("ROOT"), args[0]))
	for _, m := range regexp.MustCompile("(?ms)^```\\w+\n(.*?)^```$").FindAllStringSubmatch(page, -1) {
		if strings.HasPrefix(m[1], args[1]) {
			ts.Check(os.WriteFile(ts.MkAbs(args[2]), []byte(m[1]), 0o666))
			return
		}
	}
	ts.Fatalf("%s has no example that starts with %q", args[0], args[1])
}

func examples(ts *testscript.TestScript, _ bool, args []string) {
	ran := 0
	for _, block := range regexp.MustCompile("(?ms)^```sh\n(.*?)^```$").FindAllString(ts.ReadFile(filepath.Join(ts.Getenv("ROOT"), args[0])), -1) {
		for _, m := range regexp.MustCompile(`(?m)^(?:go run \./cmd/)?(rel(?:notes|ease-notes) .*)`).FindAllStringSubmatch(block, -1) {
			if strings.HasPrefix(m[1], "relnotes review ") { // its server would never end
				m[1] = strings.Replace(m[1], "review", "review --status", 1)
			}
			ts.Logf("%s", m[1])
			ts.Check(ts.Exec("sh", "-c", strings.ReplaceAll(m[1], "OWNER/NAME", "acme/widget")))
			ran++
		}
	}
	if ran == 0 {
		ts.Fatalf("%s has no examples", args[0])
	}
}

func exits(ts *testscript.TestScript, _ bool, args []string) {
	err, status := ts.Exec(args[1], args[2:]...), 0
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
	if strings.Contains(ts.ReadFile("stdout")+ts.ReadFile("stderr"), githubtest.Token) {
		ts.Fatalf("the token was printed")
	}
}

func github(ts *testscript.TestScript, _ bool, args []string) {
	server, _ := ts.Value(serverKey{}).(*githubtest.Server)
	switch args[0] {
	case "apply":
		ts.Check(server.Repo.Apply(ts.ReadFile(args[1])))
	case "checkout":
		ts.Check(server.Repo.WriteCheckout(ts.MkAbs(args[1])))
	case "fail":
		fault, err := githubtest.ParseFault(args[1])
		if args[1] != "none" {
			ts.Check(err)
		}
		server.SetFaults(func(githubtest.Request) githubtest.Fault { return fault })
	case "read-only":
		server.SetReadOnly(true)
	case "stats":
		stats := server.Stats()
		server.ResetStats()
		fmt.Fprintf(ts.Stdout(), "requests=%d rest=%d writes=%d\n", stats.Requests, stats.REST, stats.Writes)
	case "releases":
		out := ts.Stdout()
		for _, r := range server.Releases() {
			fmt.Fprintf(out, "release %d: tag=%s name=%q draft=%t prerelease=%t latest=%s\n%s\n", r.ID, r.Tag, r.Name, r.Draft, r.Prerelease, r.MakeLatest, r.Body)
		}
	case "release":
		server.AddRelease(githubtest.Release{Tag: args[1], Name: args[1], Draft: args[2] == "draft", Body: ts.ReadFile(args[3])})
	case "comments":
		number, err := strconv.Atoi(args[1])
		ts.Check(err)
		out := ts.Stdout()
		for _, c := range server.Comments(number) {
			fmt.Fprintf(out, "comment %d:\n%s\n", c.ID, c.Body)
		}
	default:
		ts.Fatalf("unknown github command %q", args[0])
	}
}
