package github

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

// An answer is a complete HTTP response.
type answer struct {
	status int
	header http.Header
	body   []byte
	now    time.Time // by the server's clock
}

// envelope covers the error bodies of both APIs.
type envelope struct {
	Data    json.RawMessage `json:"data"`
	Message string          `json:"message"`
	Errors  []struct {
		Type    string            `json:"type"`
		Code    string            `json:"code"`
		Field   string            `json:"field"`
		Message string            `json:"message"`
		Path    []json.RawMessage `json:"path"`
	} `json:"errors"`
}

func (e envelope) text() string {
	parts := []string{e.Message}
	for _, item := range e.Errors[:min(len(e.Errors), 3)] {
		parts = append(parts, cmp.Or(item.Message, strings.TrimSpace(item.Field+" "+item.Code), item.Type))
	}
	return strings.Join(slices.Compact(slices.DeleteFunc(parts, func(s string) bool { return s == "" })), ": ")
}

// classify returns nil for an answer that the client libraries may have.
func (a *answer) classify(req *http.Request) *Error {
	missing, isGraphQL := req.Context().Value(missingKey{}).(*Missing)
	switch {
	case a.status >= 400:
		return a.refusal()
	case a.status >= 300:
		return nil
	case isGraphQL:
		return a.graphQL(missing)
	case strings.Contains(req.Header.Get("Accept"), "raw"), json.Valid(a.body):
		return nil
	}
	return a.fail(transient, "an answer that is not JSON")
}

func (a *answer) fail(kind errorKind, detail string) *Error {
	message := fmt.Sprintf("GitHub answered %d", a.status)
	if detail != "" {
		message += ": " + detail
	}
	return &Error{kind: kind, Status: a.status, Message: message}
}

func (a *answer) refusal() *Error {
	var e envelope
	_ = json.Unmarshal(a.body, &e) // an error page may be HTML
	text := cmp.Or(e.text(), http.StatusText(a.status))
	exhausted := a.header.Get("X-Ratelimit-Remaining") == "0" || a.header.Get("Retry-After") != ""
	switch {
	case a.status == http.StatusTooManyRequests,
		a.status == http.StatusForbidden && (exhausted || mentionsLimit(text)):
		return a.rateLimit(text)
	case a.status == http.StatusBadGateway, a.status == http.StatusGatewayTimeout:
		return a.fail(tooHeavy, text)
	case a.status >= 500 && a.status != http.StatusNotImplemented, a.status == http.StatusRequestTimeout:
		return a.fail(transient, text)
	}
	return a.fail(final, text)
}

func mentionsLimit(text string) bool {
	text = strings.ToLower(text)
	return strings.Contains(text, "rate limit") || strings.Contains(text, "abuse detection")
}

func (a *answer) rateLimit(text string) *Error {
	// A limit of zero is how GitHub can refuse a missing token. No wait would end it.
	if a.header.Get("X-Ratelimit-Limit") == "0" {
		return &Error{kind: final, Status: http.StatusUnauthorized, Message: "GitHub allows these credentials no requests"}
	}
	problem := &Error{kind: limited, Status: a.status, Message: "GitHub's rate limit is used up"}
	if strings.Contains(strings.ToLower(text), "secondary") {
		problem.Message = "GitHub's secondary rate limit was reached"
	}
	retryAfter := a.header.Get("Retry-After")
	if seconds, err := strconv.ParseInt(retryAfter, 10, 32); err == nil {
		problem.wait = max(time.Second, time.Duration(seconds)*time.Second)
	} else if date, err := http.ParseTime(retryAfter); err == nil {
		problem.wait = max(time.Second, date.Sub(a.now))
	} else if reset, err := strconv.ParseInt(a.header.Get("X-Ratelimit-Reset"), 10, 64); err == nil && a.header.Get("X-Ratelimit-Remaining") == "0" {
		problem.wait = max(time.Second, time.Unix(reset, 0).Sub(a.now))
	}
	return problem
}

// graphQL finds the failures that come with status 200. It moves NOT_FOUND errors out of the body into missing.
func (a *answer) graphQL(missing *Missing) *Error {
	var e envelope
	if json.Unmarshal(a.body, &e) != nil {
		return a.fail(tooHeavy, "an answer that is not JSON")
	}
	hasData := len(e.Data) > 0 && string(e.Data) != "null"
	for _, item := range e.Errors {
		switch message := strings.ToLower(item.Message); {
		case item.Type == "NOT_FOUND" && len(item.Path) > 0:
			steps := make([]string, len(item.Path))
			for i, step := range item.Path {
				steps[i] = strings.Trim(string(step), `"`)
			}
			*missing = append(*missing, strings.Join(steps, "."))
		case strings.HasPrefix(item.Type, "RATE_LIMIT"), item.Code == "graphql_rate_limit", mentionsLimit(message):
			return a.rateLimit(item.Message)
		case item.Type == "FORBIDDEN", item.Type == "INSUFFICIENT_SCOPES":
			return &Error{kind: final, Status: http.StatusForbidden, Message: "GitHub refused the query: " + item.Message}
		case item.Type == "" && !hasData && !mentionsTimeout(message):
			return &Error{kind: final, Status: a.status, Message: "GitHub rejected the query: " + item.Message}
		default:
			return a.fail(tooHeavy, cmp.Or(item.Message, item.Type))
		}
	}
	switch {
	case !hasData && mentionsLimit(e.Message):
		return a.rateLimit(e.Message)
	case !hasData:
		return a.fail(tooHeavy, cmp.Or(e.text(), "no data"))
	case len(e.Errors) > 0:
		a.body = slices.Concat([]byte(`{"data":`), e.Data, []byte("}"))
	}
	return nil
}

func mentionsTimeout(message string) bool {
	return slices.ContainsFunc([]string{"went wrong", "timeout", "timedout", "timed out", "in time", "try again"},
		func(phrase string) bool { return strings.Contains(message, phrase) })
}
