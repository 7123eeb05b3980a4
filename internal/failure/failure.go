// Package failure adds two things to errors: whose fault they are, and what to try next.
package failure

import (
	"errors"
	"fmt"
)

type inputError struct{ error }

func (e inputError) Unwrap() error { return e.error }

// Input makes an error that the user can fix by changing a flag, ref or file.
func Input(format string, args ...any) error {
	return inputError{fmt.Errorf(format, args...)}
}

// IsInput tells the user's mistakes from failures of GitHub, git or the disk.
func IsInput(err error) bool {
	return errors.As(err, new(inputError))
}

type hintedError struct {
	error
	hint string
}

func (e hintedError) Unwrap() error { return e.error }

// WithHint attaches advice to err.
func WithHint(err error, format string, args ...any) error {
	return hintedError{err, fmt.Sprintf(format, args...)}
}

// Hint returns the outermost advice attached to err, if any.
func Hint(err error) string {
	var hinted hintedError
	errors.As(err, &hinted)
	return hinted.hint
}
