package process

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/relnotes/relnotes/internal/app"
	"github.com/relnotes/relnotes/internal/cli/actions"
)

// Print keeps text from pull requests from commanding a runner. A file that stdout leads to gets it unchanged.
func (e Env) Print(format app.Format, text []byte) error {
	if actions.Runner(e.Getenv).Active() && !isFile(e.Stdout) {
		text = actions.Disarm(text, format)
	}
	return e.PrintRaw(text)
}

// PrintRaw is for text that is meant to command a runner.
func (e Env) PrintRaw(text []byte) error {
	if len(text) == 0 {
		return nil
	}
	_, err := e.Stdout.Write(text)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write to standard output: %w", pathErr.Err)
	}
	return err
}
