package github

import (
	"errors"
	"fmt"
	"time"
)

type errorKind int

const (
	final     errorKind = iota // asking again would not help
	transient                  // ask again
	tooHeavy                   // ask again, for less if possible
	limited                    // wait, then ask again
)

// An Error is a request that GitHub refused or failed to serve.
type Error struct {
	// Status is zero when there was no response.
	Status  int
	Message string

	kind errorKind
	wait time.Duration // zero when a rate limit gives no time
}

func (e *Error) Error() string { return e.Message }

func newError(kind errorKind, format string, args ...any) error {
	return &Error{kind: kind, Message: fmt.Sprintf(format, args...)}
}

// Incomplete is for a response that claims success but lacks something. The request is tried again.
func Incomplete(format string, args ...any) error {
	return &Error{kind: tooHeavy, Status: 200, Message: "GitHub gave " + fmt.Sprintf(format, args...)}
}

// Status returns the HTTP status behind err, or zero.
func Status(err error) int {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Status
	}
	return 0
}
