package github

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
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
	// isSecondary tells the limit on bursts of work from the hourly quota.
	isSecondary bool
	// remedy is set when an organization's rule shuts the token out, which no permission would mend.
	remedy string
	// accepted are the sets of permissions that would do, if GitHub says: "contents=write; contents=write,workflows=write".
	accepted string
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

// IsOutage reports whether GitHub is failing or has cut the token off, so that no other request would fare better.
func IsOutage(err error) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && (e.kind == transient || e.kind == limited)
}

// MayLack reports whether err could be for want of a permission, such as "workflows: write".
func MayLack(err error, permission string) bool {
	e, ok := errors.AsType[*Error](err)
	inHeader := strings.NewReplacer(": ", "=", "-", "_").Replace(permission)
	return ok && e.isDenial() && (e.accepted == "" || strings.Contains(e.accepted, inHeader))
}

// isDenial includes 404, which is how GitHub hides what a token may not see.
func (e *Error) isDenial() bool {
	return e.kind == final && e.remedy == "" && (e.Status == http.StatusForbidden || e.Status == http.StatusNotFound)
}
