package github

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"time"
)

const (
	userAgent = "relnotes"
	// GitHub's largest response is a 100 MB blob.
	responseLimit = 128 << 20
)

// transport reads each response whole and turns every failure into an *Error,
// because both client libraries lose the details that tell failures apart.
type transport struct {
	base    *http.Transport
	timeout time.Duration
	token   string

	requests     atomic.Int64
	clockOffset  atomic.Int64
	hourlyPoints atomic.Int64
}

func (t *transport) RoundTrip(req *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithCancel(req.Context())
	defer cancel()
	deadline := time.AfterFunc(t.limit(req), cancel)
	defer deadline.Stop()
	sent := req.Clone(ctx)
	if isUpload(req) {
		sent.Body = watchedBody{req.Body, func() { deadline.Reset(t.limit(req)) }}
	}
	sent.Header.Set("User-Agent", userAgent)
	t.requests.Add(1)
	resp, err := t.base.RoundTrip(sent)
	if err != nil {
		return nil, t.noResponse(ctx, req, err)
	}
	body, err := io.ReadAll(io.LimitReader(resp.Body, responseLimit))
	_ = resp.Body.Close()
	if err != nil {
		return nil, t.noResponse(ctx, req, err)
	}
	whole := response{status: resp.StatusCode, header: resp.Header, body: body, now: time.Now()}
	if date, err := http.ParseTime(resp.Header.Get("Date")); err == nil {
		t.clockOffset.Store(int64(date.Sub(whole.now)))
		whole.now = date
	}
	points, err := strconv.ParseInt(resp.Header.Get("X-Ratelimit-Limit"), 10, 64)
	if err == nil && resp.Header.Get("X-Ratelimit-Resource") == "graphql" {
		t.hourlyPoints.Store(points)
	}
	if problem := whole.classify(req); problem != nil {
		if t.token != "" {
			problem.Message = strings.ReplaceAll(problem.Message, t.token, "***")
		}
		return nil, problem
	}
	// Left in place, this would make go-github fail later calls by itself instead of letting them wait.
	resp.Header.Del("X-Ratelimit-Reset")
	resp.Body = io.NopCloser(bytes.NewReader(whole.body))
	resp.ContentLength = int64(len(whole.body))
	return resp, nil
}

// limit is the time for a whole request or, in an upload, for each step forward.
// An upload gets more, because the system buffers megabytes and GitHub stores the file before it responds.
func (t *transport) limit(req *http.Request) time.Duration {
	if isUpload(req) {
		return 4 * t.timeout
	}
	return t.timeout
}

func (t *transport) noResponse(ctx context.Context, req *http.Request, err error) error {
	switch {
	case req.Context().Err() != nil:
		return req.Context().Err()
	case ctx.Err() != nil:
		return newError(tooHeavy, "%s did not respond within %s", req.URL.Host, t.limit(req))
	case errors.As(err, new(*tls.CertificateVerificationError)), errors.As(err, new(tls.RecordHeaderError)):
		return newError(final, "no secure connection to %s: %v", req.URL.Host, err)
	}
	return newError(transient, "the connection to %s failed: %v", req.URL.Host, err)
}
