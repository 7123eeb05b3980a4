// Package editor lets a person edit a text until it is valid.
package editor

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/relnotes/relnotes/internal/cli/process"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/textfile"
)

// Remarks stand on top of the text while it is open, and are no part of it.
var remarks = regexp.MustCompile(`(?m)^#>.*\n?`)

// Edit opens text under the given file name, and again with what check finds, until check passes.
// Saving an invalid text unchanged gives up; the draft then stays on the disk, and the error says where.
func Edit(env process.Env, name, text string, header []string, check func(text string) error) (string, error) {
	dir, err := os.MkdirTemp("", "relnotes-")
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, name)
	kept := func(err error) error { return failure.WithHint(err, "nothing was saved; your draft is in %s", path) }
	// An editor that is a script may never stop changing the text.
	const mostRounds = 20
	for round, notice := 1, header; ; round++ {
		edited, err := once(env, path, notice, text)
		if err != nil {
			return "", kept(err)
		}
		problem := check(edited)
		if problem == nil {
			return edited, os.RemoveAll(dir)
		}
		if round == mostRounds || (round > 1 && edited == text) {
			return "", kept(problem)
		}
		text = edited
		notice = append([]string{"Fix these errors, or save unchanged to give up. Line numbers leave out the #> lines."}, strings.Split(problem.Error(), "\n")...)
	}
}

func once(env process.Env, path string, notice []string, text string) (string, error) {
	if err := os.WriteFile(path, []byte("#> "+strings.Join(notice, "\n#> ")+"\n"+text), 0o600); err != nil {
		return "", err
	}
	command := strings.TrimSpace(cmp.Or(env.Getenv("VISUAL"), env.Getenv("EDITOR")))
	// As in git, the variable is a shell command and the path is only ever an argument.
	cmd := exec.Command("sh", "-c", cmp.Or(command, "vi")+` "$@"`, "sh", path)
	if runtime.GOOS == "windows" {
		words := strings.Fields(cmp.Or(command, "notepad"))
		cmd = exec.Command(words[0], append(words[1:], path)...)
	}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = env.Stdin, env.Stdout, env.Stderr
	if command == "" && !process.IsTerminal(env.Stdin) {
		return "", failure.Input("there is no terminal to edit in; set VISUAL or EDITOR")
	}
	if err := cmd.Run(); errors.As(err, new(*exec.ExitError)) {
		return "", failure.Input("the editor %q failed (%w); check VISUAL and EDITOR", command, err)
	} else if err != nil {
		return "", fmt.Errorf("starting the editor: %w", err)
	}
	edited, err := textfile.Read(path)
	return remarks.ReplaceAllString(edited, ""), err
}
