// Package editor lets a person edit a text until it is valid.
package editor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"syscall"

	"github.com/relnotes/relnotes/internal/cli/console"
	"github.com/relnotes/relnotes/internal/cli/process"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/textfile"
)

// A Session is one text's time in the editor. Its file stays on the disk until Discard, so that no failure loses it.
type Session struct {
	Path string

	env     process.Env
	command string
}

// Start makes room for a file with the given name.
func Start(env process.Env, name string) (*Session, error) {
	command := strings.TrimSpace(cmp.Or(env.Getenv("VISUAL"), env.Getenv("EDITOR")))
	if command == "" && !process.IsTerminal(env.Stdin) {
		return nil, failure.Input("there is no terminal to edit in; set VISUAL or EDITOR")
	}
	dir, err := os.MkdirTemp("", "relnotes-")
	if err != nil {
		return nil, err
	}
	return &Session{Path: filepath.Join(dir, name), env: env, command: command}, nil
}

// Discard removes the file.
func (s *Session) Discard() error { return os.RemoveAll(filepath.Dir(s.Path)) }

// Edit opens text below the remarks, and again below what check finds, until check passes.
// Saving an invalid text unchanged gives up. After an interrupt, the error is process.ErrInterrupted.
func (s *Session) Edit(ctx context.Context, text string, remarks []string, check func(text string) error) (string, error) {
	// An editor that is a script may never stop changing the text.
	const mostRounds = 20
	for round := 1; ; round++ {
		edited, err := s.once(remarks, text)
		if ctx.Err() != nil {
			return "", process.ErrInterrupted
		}
		if err != nil {
			return "", err
		}
		problem := check(edited)
		if problem == nil {
			return edited, nil
		}
		if round == mostRounds || (round > 1 && edited == text) {
			return "", problem
		}
		text = edited
		remarks = []string{"Fix these errors, or save unchanged to give up. Line numbers leave out the #> lines."}
		remarks = append(remarks, strings.Split(problem.Error(), "\n")...)
	}
}

// Remarks stand on top of the text while it is open, and are no part of it.
var remarkLine = regexp.MustCompile(`(?m)^#>.*\n?`)

func (s *Session) once(remarks []string, text string) (string, error) {
	var content strings.Builder
	for _, remark := range remarks {
		content.WriteString("#> " + console.Plain(remark) + "\n")
	}
	if err := os.WriteFile(s.Path, []byte(content.String()+text), 0o600); err != nil {
		return "", err
	}
	if err := s.run(); err != nil {
		return "", err
	}
	edited, err := textfile.Read(s.Path)
	changedRemark := false
	edited = remarkLine.ReplaceAllStringFunc(edited, func(line string) string {
		if strings.Contains("\n"+text, "\n"+line) {
			return line // a person's own comment
		}
		changedRemark = changedRemark || !strings.Contains(content.String(), strings.TrimSpace(line))
		return ""
	})
	if err == nil && changedRemark && edited == text {
		return "", failure.Input("only a #> line was changed, and those are not saved; change the map below them")
	}
	return edited, err
}

func (s *Session) run() error {
	// As in git, the variable is a shell command and the path is only ever an argument.
	cmd := exec.Command("sh", "-c", cmp.Or(s.command, "vi")+` "$@"`, "sh", s.Path)
	if runtime.GOOS == "windows" {
		words := strings.Fields(cmp.Or(s.command, "notepad"))
		cmd = exec.Command(words[0], append(words[1:], s.Path)...)
	}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = s.env.Stdin, s.env.Stdout, s.env.Stderr
	err := cmd.Run()
	exit, hasRun := errors.AsType[*exec.ExitError](err)
	switch {
	case err == nil:
		return nil
	case !hasRun:
		return fmt.Errorf("starting the editor: %w", err)
	case wasInterrupted(exit):
		return process.ErrInterrupted
	}
	return failure.Input("the editor %q failed (%w); check VISUAL and EDITOR", s.command, err)
}

// wasInterrupted sees the Ctrl-C that ended the editor, which may not have cancelled our context yet.
func wasInterrupted(exit *exec.ExitError) bool {
	const asAShellReportsIt = 128 + int(syscall.SIGINT)
	status, ok := exit.Sys().(syscall.WaitStatus)
	return exit.ExitCode() == asAShellReportsIt || (ok && status.Signal() == syscall.SIGINT)
}
