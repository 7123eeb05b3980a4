package github

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

var (
	limitWords   = regexp.MustCompile(`(?i)rate limit|abuse detection`)
	timeoutWords = regexp.MustCompile(`(?i)went wrong|timeout|timed ?out|in time|try again`)
	signOnURL    = regexp.MustCompile(`^required;\s*url=(https://\S+)`)
)

// A response is one that has been read to its end.
type response struct {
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

func (e envelope) hasCode(code string) bool {
	for _, item := range e.Errors {
		if item.Code == code {
			return true
		}
	}
	return false
}

// classify returns nil for a response that the client libraries may have.
func (r *response) classify(req *http.Request) *Error {
	missing, isGraphQL := req.Context().Value(missingKey{}).(*Missing)
	switch {
	case r.status >= 400:
		return r.refusal()
	case r.status >= 300, r.status == http.StatusNoContent && !isGraphQL:
		return nil
	case isGraphQL:
		return r.graphQL(missing)
	case strings.Contains(req.Header.Get("Accept"), "raw"), json.Valid(r.body):
		return nil
	}
	return r.fail(transient, "a response that is not JSON")
}

func (r *response) fail(kind errorKind, detail string) *Error {
	message := fmt.Sprintf("GitHub responded with %d", r.status)
	if detail != "" {
		message += ": " + detail
	}
	return &Error{kind: kind, Status: r.status, Message: message, accepted: r.header.Get("X-Accepted-Github-Permissions")}
}

// remedy says what to do if a refusal comes from an organization's rule, and not from the token's permissions.
func (r *response) remedy(text string) string {
	signOn := signOnURL.FindStringSubmatch(r.header.Get("X-Github-Sso"))
	switch {
	case signOn != nil:
		return "the organization requires SAML single sign-on; authorize the token at " + signOn[1]
	case strings.Contains(text, "SAML"):
		return "the organization requires SAML single sign-on; authorize the token for it in your settings on GitHub"
	case strings.Contains(text, "IP allow list"):
		return "run from an address on the organization's IP allow list, or ask an owner to add this one"
	}
	return ""
}

func (r *response) refusal() *Error {
	var e envelope
	_ = json.Unmarshal(r.body, &e) // an error page may be HTML
	text := cmp.Or(e.text(), http.StatusText(r.status))
	exhausted := r.header.Get("X-Ratelimit-Remaining") == "0" || r.header.Get("Retry-After") != ""
	switch {
	case r.status == http.StatusForbidden && r.remedy(text) != "":
		problem := r.fail(final, text)
		problem.remedy = r.remedy(text)
		return problem
	case e.hasCode("not_available"): // a comparison that is too large, which it is every time
		return r.fail(final, text)
	case e.hasCode("already_exists"): // another write came first, which a new plan will see
		return r.fail(transient, text)
	case r.status == http.StatusTooManyRequests,
		r.status == http.StatusForbidden && (exhausted || limitWords.MatchString(text)):
		return r.rateLimit(text)
	case r.status == http.StatusBadGateway, r.status == http.StatusGatewayTimeout:
		return r.fail(tooHeavy, text)
	case r.status >= 500 && r.status != http.StatusNotImplemented, r.status == http.StatusRequestTimeout:
		return r.fail(transient, text)
	}
	return r.fail(final, text)
}

func (r *response) rateLimit(text string) *Error {
	// A limit of zero is how GitHub can refuse a missing token. No wait would end it.
	if r.header.Get("X-Ratelimit-Limit") == "0" {
		return &Error{kind: final, Status: http.StatusUnauthorized, Message: "GitHub allows these credentials no requests"}
	}
	problem := &Error{kind: limited, Status: r.status, Message: "GitHub's rate limit is used up"}
	if strings.Contains(strings.ToLower(text), "secondary") {
		problem.Message = "GitHub's secondary rate limit was reached"
		problem.isSecondary = true
	}
	if wait, ok := r.retryDelay(); ok {
		problem.wait = max(time.Second, wait)
	}
	return problem
}

// retryDelay is how long the headers say to wait, if they do.
func (r *response) retryDelay() (time.Duration, bool) {
	retryAfter := r.header.Get("Retry-After")
	if seconds, err := strconv.ParseInt(retryAfter, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	if date, err := http.ParseTime(retryAfter); err == nil {
		return date.Sub(r.now), true
	}
	reset, err := strconv.ParseInt(r.header.Get("X-Ratelimit-Reset"), 10, 64)
	return time.Unix(reset, 0).Sub(r.now), err == nil && r.header.Get("X-Ratelimit-Remaining") == "0"
}

// graphQL finds the failures that come with status 200. It moves NOT_FOUND errors out of the body into missing.
func (r *response) graphQL(missing *Missing) *Error {
	// Most responses are data alone, which is too large to be worth copying into an envelope.
	if bytes.HasPrefix(r.body, []byte(`{"data":{`)) && !bytes.Contains(r.body, []byte(`"errors"`)) && json.Valid(r.body) {
		return nil
	}
	var e envelope
	if json.Unmarshal(r.body, &e) != nil {
		return r.fail(tooHeavy, "a response that is not JSON")
	}
	hasData := len(e.Data) > 0 && string(e.Data) != "null"
	for _, item := range e.Errors {
		switch {
		case item.Type == "NOT_FOUND" && len(item.Path) > 0:
			steps := make([]string, len(item.Path))
			for i, step := range item.Path {
				steps[i] = strings.Trim(string(step), `"`)
			}
			*missing = append(*missing, strings.Join(steps, "."))
		case strings.HasPrefix(item.Type, "RATE_LIMIT"), item.Code == "graphql_rate_limit",
			limitWords.MatchString(item.Message):
			return r.rateLimit(item.Message)
		case item.Type == "FORBIDDEN", item.Type == "INSUFFICIENT_SCOPES":
			return &Error{
				kind: final, Status: http.StatusForbidden,
				Message: "GitHub refused the query: " + item.Message, remedy: r.remedy(item.Message),
			}
		case item.Type == "" && !hasData && !timeoutWords.MatchString(item.Message):
			return &Error{kind: final, Status: r.status, Message: "GitHub rejected the query: " + item.Message}
		default:
			return r.fail(tooHeavy, cmp.Or(item.Message, item.Type))
		}
	}
	switch {
	case !hasData && limitWords.MatchString(e.Message):
		return r.rateLimit(e.Message)
	case !hasData:
		return r.fail(tooHeavy, cmp.Or(e.text(), "no data"))
	case len(e.Errors) > 0:
		r.body = slices.Concat([]byte(`{"data":`), e.Data, []byte("}"))
	}
	return nil
}
