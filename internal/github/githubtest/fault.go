package githubtest

import (
	"fmt"
	"net/http"
	"slices"
	"time"
)

// Fault is a way for one request to fail. Its value is its name.
type Fault string

// NoFault answers normally.
const NoFault Fault = ""

// These faults refuse the request, which has no effect.
const (
	Fault500       Fault = "500"
	Fault502       Fault = "502" // a timeout, in JSON
	Fault502HTML   Fault = "502-html"
	Fault504       Fault = "504"
	FaultEmptyJSON Fault = "200-empty-json" // {}
	FaultEmptyBody Fault = "200-empty-body"
	FaultHTML      Fault = "200-html"
	FaultHang      Fault = "hang" // until the client gives up

	// The primary limit resets within a second. It is a 200 in GraphQL, with
	// type RATE_LIMITED or RATE_LIMIT, and a 403 in REST.
	FaultRateLimited Fault = "rate-limited"
	FaultRateLimit   Fault = "rate-limit"

	// The secondary limit comes with Retry-After: 1, except the bare 403.
	FaultSecondary403  Fault = "secondary-403"
	FaultSecondary429  Fault = "secondary-429"
	FaultSecondary200  Fault = "secondary-200" // 403 in REST
	FaultSecondaryBare Fault = "secondary-bare"
)

// These faults spoil the answer after the request took effect.
const (
	FaultDrop       Fault = "drop"
	FaultCutBody    Fault = "cut-body"
	Fault502Applied Fault = "502-applied"
)

// These faults put nulls in a GraphQL answer, and leave REST alone.
const (
	FaultResourceLimit Fault = "resource-limit" // the later half of the nodes, with errors
	FaultNullNode      Fault = "null-node"      // the first aliased node or list item, silently
	FaultNullItem      Fault = "null-item"      // the first list item, silently
)

// These faults refuse the request in a way that need not pass.
const (
	Fault401         Fault = "401"
	FaultSAML        Fault = "saml"
	FaultIPAllowList Fault = "ip-allow-list"
)

// These faults spoil an upload, and leave other requests alone.
const (
	FaultHalfUpload    Fault = "half-upload"    // a 502, which leaves an asset in the state "starter"
	FaultGarbledUpload Fault = "garbled-upload" // the asset gets other bytes
)

// SignOnURL is where FaultSAML sends the user.
const SignOnURL = webURL + "/orgs/acme/sso?authorization_request=A1"

func allFaults() []Fault {
	return append(Faults(), Fault401, FaultSAML, FaultIPAllowList, FaultHalfUpload, FaultGarbledUpload)
}

// Faults lists the faults that any request can meet, and that a retry gets past.
func Faults() []Fault {
	return []Fault{
		Fault500, Fault502, Fault502HTML, Fault504, FaultEmptyJSON, FaultEmptyBody, FaultHTML, FaultHang,
		FaultRateLimited, FaultRateLimit, FaultSecondary403, FaultSecondary429, FaultSecondary200, FaultSecondaryBare,
		FaultDrop, FaultCutBody, Fault502Applied, FaultResourceLimit, FaultNullNode, FaultNullItem,
	}
}

// ParseFault returns the fault with this name.
func ParseFault(name string) (Fault, error) {
	if !slices.Contains(allFaults(), Fault(name)) {
		return NoFault, fmt.Errorf("unknown fault %q, want one of %v", name, allFaults())
	}
	return Fault(name), nil
}

func (f Fault) refusal(req Request) (res response, refused bool) {
	switch f {
	case Fault500:
		res = replyMessage(http.StatusInternalServerError, "Server Error")
	case Fault502:
		res = timeout()
	case Fault502HTML:
		res = reply(http.StatusBadGateway, "text/html", "<html><body><h1>502 Bad Gateway</h1><hr>nginx</body></html>")
	case Fault504:
		res = replyMessage(http.StatusGatewayTimeout, "We couldn't respond to your request in time.")
	case FaultEmptyJSON:
		res = replyJSON(http.StatusOK, obj{})
	case FaultEmptyBody:
		res = reply(http.StatusOK, "application/json", "")
	case FaultHTML:
		res = reply(http.StatusOK, "text/html", "<html><body>Sign in to this network</body></html>")
	case FaultRateLimited:
		res = primaryLimit(req, gqlError{Type: "RATE_LIMITED", Message: "API rate limit exceeded for user ID 1."})
	case FaultRateLimit:
		res = primaryLimit(req, gqlError{Type: "RATE_LIMIT", Code: "graphql_rate_limit", Message: "API rate limit already exceeded for user ID 1."})
	case FaultSecondary403:
		res = secondaryLimit(http.StatusForbidden).with("Retry-After", "1")
	case FaultSecondary429:
		res = secondaryLimit(http.StatusTooManyRequests).with("Retry-After", "1")
	case FaultSecondary200:
		if !req.GraphQL {
			return FaultSecondary403.refusal(req)
		}
		res = replyErrors(gqlError{Message: secondaryMessage}).with("Retry-After", "1")
	case FaultSecondaryBare:
		res = secondaryLimit(http.StatusForbidden)
	case Fault401:
		res = replyMessage(http.StatusUnauthorized, "Bad credentials")
	case FaultSAML:
		res = forbidden(req, "Resource protected by organization SAML enforcement.").with("X-GitHub-SSO", "required; url="+SignOnURL)
	case FaultIPAllowList:
		res = forbidden(req, "The `acme` organization has an IP allow list enabled, and your IP address is not permitted.")
	default:
		return response{}, false
	}
	return res, true
}

func forbidden(req Request, message string) response {
	if req.GraphQL {
		refusal := gqlError{Type: "FORBIDDEN", Path: []any{"repository"}, Message: message}
		return replyJSON(http.StatusOK, obj{"data": obj{"repository": nil}, "errors": []gqlError{refusal}})
	}
	return replyMessage(http.StatusForbidden, message)
}

func timeout() response {
	const message = "Something went wrong while executing your query. This may be the result of a timeout, or it could be a GitHub bug."
	return replyJSON(http.StatusBadGateway, obj{"data": nil, "errors": []gqlError{{Message: message}}})
}

func primaryLimit(req Request, e gqlError) response {
	res := replyMessage(http.StatusForbidden, e.Message)
	if req.GraphQL {
		res = replyErrors(e)
	}
	return res.with("X-RateLimit-Remaining", "0").with("X-RateLimit-Reset", fmt.Sprint(time.Now().Unix()+1))
}

const secondaryMessage = "You have exceeded a secondary rate limit. Please wait a few minutes before you try again."

func secondaryLimit(status int) response {
	return replyJSON(status, obj{
		"message":           secondaryMessage,
		"documentation_url": "https://docs.github.com/rest/overview/rate-limits-for-the-rest-api#about-secondary-rate-limits",
	})
}

// spoil puts the nulls of a fault into a finished answer.
func (e *execution) spoil(fault Fault, data obj) {
	switch fault {
	case FaultNullNode, FaultNullItem:
		if i := slices.IndexFunc(e.slots, func(s slot) bool { return s.item || fault == FaultNullNode }); i >= 0 {
			e.slots[i].clear()
		}
	case FaultResourceLimit:
		outer := slices.DeleteFunc(e.slots, func(s slot) bool { return s.nested })
		lost := outer[len(outer)/2:]
		if len(lost) == 0 {
			for key := range data {
				lost = append(lost, slot{path: []any{key}, clear: func() { data[key] = nil }})
			}
		}
		for _, s := range lost {
			s.clear()
			e.errors = append(e.errors, gqlError{Type: "RESOURCE_LIMITS_EXCEEDED", Path: s.path, Message: "Resource limits for this query exceeded."})
		}
	}
}
