package github

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"time"
)

const (
	userAgent = "relnotes"
	// GitHub's largest answer is a 100 MB blob.
	answerLimit = 128 << 20
)

// transport reads each answer whole and turns every failure into an *Error,
// because both client libraries lose the details that tell failures apart.
type transport struct {
	base    *http.Transport
	timeout time.Duration
	token   string

	requests    atomic.Int64
	clockOffset atomic.Int64
}

func (t *transport) RoundTrip(req *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(req.Context(), t.timeout)
	defer cancel()
	sent := req.Clone(ctx)
	sent.Header.Set("User-Agent", userAgent)
	t.requests.Add(1)
	resp, err := t.base.RoundTrip(sent)
	if err != nil {
		return nil, t.noAnswer(ctx, req, err)
	}
	body, err := io.ReadAll(io.LimitReader(resp.Body, answerLimit))
	_ = resp.Body.Close()
	if err != nil {
		return nil, t.noAnswer(ctx, req, err)
	}
	a := answer{status: resp.StatusCode, header: resp.Header, body: body, now: time.Now()}
	if date, err := http.ParseTime(resp.Header.Get("Date")); err == nil {
		t.clockOffset.Store(int64(date.Sub(a.now)))
		a.now = date
	}
	if problem := a.classify(req); problem != nil {
		if t.token != "" {
			problem.Message = strings.ReplaceAll(problem.Message, t.token, "***")
		}
		return nil, problem
	}
	// Left in place, this would make go-github fail later calls by itself instead of letting them wait.
	resp.Header.Del("X-Ratelimit-Reset")
	resp.Body, resp.ContentLength = io.NopCloser(bytes.NewReader(a.body)), int64(len(a.body))
	return resp, nil
}

func (t *transport) noAnswer(ctx context.Context, req *http.Request, err error) error {
	switch {
	case req.Context().Err() != nil:
		return req.Context().Err()
	case ctx.Err() != nil:
		return &Error{kind: tooHeavy, Message: fmt.Sprintf("%s did not answer within %s", req.URL.Host, t.timeout)}
	case errors.As(err, new(*tls.CertificateVerificationError)), errors.As(err, new(tls.RecordHeaderError)):
		return &Error{kind: final, Message: fmt.Sprintf("no secure connection to %s: %v", req.URL.Host, err)}
	}
	return &Error{kind: transient, Message: fmt.Sprintf("the connection to %s failed: %v", req.URL.Host, err)}
}
