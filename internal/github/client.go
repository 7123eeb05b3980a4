// Package github is the one way to GitHub: it finds the host and token, tells each kind of failure
// from the others, and retries, waits or gives up accordingly.
package github

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	gogithub "github.com/google/go-github/v60/github"
	"github.com/shurcooL/githubv4"
	"golang.org/x/oauth2"
)

// The defaults of Options.
const (
	DefaultTimeout     = 30 * time.Second
	DefaultRetries     = 6
	DefaultMaxWait     = 15 * time.Minute
	DefaultConcurrency = 8
)

// Options set up a Client. Zero stands for the default; a negative Retries or MaxWait for none.
type Options struct {
	Endpoints   Endpoints
	Token       string
	Timeout     time.Duration
	Retries     int
	MaxWait     time.Duration
	Concurrency int
	// Log is told of each wait and retry.
	Log func(message string)
}

// A Client is safe for concurrent use. Every request must be made inside Do, DoSized, Each or Write.
type Client struct {
	REST *gogithub.Client

	graphQL   *githubv4.Client
	transport *transport
	throttle  *throttle
	opts      Options
	started   time.Time
}

// New makes a client. It makes no request.
func New(opts Options) (*Client, error) {
	if err := opts.Endpoints.check(); err != nil {
		return nil, err
	}
	opts.Timeout = cmp.Or(opts.Timeout, DefaultTimeout)
	opts.Retries = max(0, cmp.Or(opts.Retries, DefaultRetries))
	opts.MaxWait = max(0, cmp.Or(opts.MaxWait, DefaultMaxWait))
	opts.Concurrency = max(1, cmp.Or(opts.Concurrency, DefaultConcurrency))
	if opts.Log == nil {
		opts.Log = func(string) {}
	}
	c := &Client{opts: opts, throttle: newThrottle(opts.Concurrency, opts.MaxWait), started: time.Now()}
	c.transport = &transport{
		base: &http.Transport{
			Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true,
			MaxIdleConnsPerHost: opts.Concurrency, IdleConnTimeout: time.Minute,
		},
		timeout: opts.Timeout,
		token:   opts.Token,
	}
	tokens := oauth2.StaticTokenSource(&oauth2.Token{AccessToken: opts.Token})
	httpClient := &http.Client{Transport: &oauth2.Transport{Source: tokens, Base: c.transport}, CheckRedirect: checkRedirect}
	c.graphQL = githubv4.NewEnterpriseClient(opts.Endpoints.GraphQL, httpClient)
	c.REST = gogithub.NewClient(httpClient)
	c.REST.UserAgent = userAgent
	var err error
	c.REST.BaseURL, err = url.Parse(strings.TrimSuffix(opts.Endpoints.REST, "/") + "/")
	return c, err
}

// checkRedirect keeps the token, which oauth2 adds to every hop, on the host that it is meant for.
func checkRedirect(next *http.Request, via []*http.Request) error {
	switch first := via[0]; {
	case next.URL.Scheme != first.URL.Scheme || !strings.EqualFold(next.URL.Host, first.URL.Host):
		return newError(final, "refusing to follow a redirect to %s://%s with the token", next.URL.Scheme, next.URL.Host)
	case next.Method != first.Method:
		return newError(final, "refusing a redirect that turns a %s into a %s", first.Method, next.Method)
	case len(via) >= 10:
		return newError(final, "too many redirects")
	}
	return nil
}

// Requests counts the requests sent so far.
func (c *Client) Requests() int { return int(c.transport.requests.Load()) }

// HourlyPoints is the token's GraphQL quota. It is zero before the first query, and on a host without rate limits.
func (c *Client) HourlyPoints() int { return int(c.transport.hourlyPoints.Load()) }

// Now is the time by GitHub's clock, as of its last response. It may be up to a second behind.
func (c *Client) Now() time.Time {
	return time.Now().Add(time.Duration(c.transport.clockOffset.Load()))
}

// Close releases idle connections.
func (c *Client) Close() { c.transport.base.CloseIdleConnections() }

// Missing lists the paths, joined with dots, that a query could not resolve.
type Missing []string

// Has reports whether GitHub said that the path does not exist. Any other null is a failure.
func (m Missing) Has(path string) bool { return slices.Contains(m, path) }

// Variables are a query's variables, in githubv4's types.
type Variables = map[string]any

type missingKey struct{}

// Query sends one GraphQL query, once, and decodes the response into the struct that describes it.
func (c *Client) Query(ctx context.Context, query any, variables Variables) (Missing, error) {
	var missing Missing
	err := c.graphQL.Query(context.WithValue(ctx, missingKey{}, &missing), query, variables)
	if err != nil && ctx.Err() == nil && !errors.As(err, new(*Error)) {
		err = Incomplete("a response that cannot be decoded (%v)", err)
	}
	return missing, err
}
