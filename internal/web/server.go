// Package web serves the review page and its API to one person, on loopback.
package web

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"
	"hash/crc32"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/relnotes/relnotes/internal/app/review"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/atomicfile"
)

const (
	loopback    = "127.0.0.1"
	requestSize = 2 << 20
)

// A Server is listening.
type Server struct {
	listener net.Listener
	// secret starts every path. A cookie would also go to every other server on this machine.
	secret string
	ticket *ticket
}

// Listen takes a free port if none is given. It prefers the same one for a folder each time, since a browser keeps
// half-typed text by port.
func Listen(port int, folder string) (*Server, error) {
	if port < 0 || port > 65535 {
		return nil, failure.Input("--port must be from 1 to 65535")
	}
	ports := []int{port}
	if port == 0 {
		path := atomicfile.Resolved(folder)
		ports = []int{20000 + int(crc32.ChecksumIEEE([]byte(path))%10000), 0}
	}
	var err error
	for _, port := range ports {
		var listener net.Listener
		listener, err = net.Listen("tcp4", fmt.Sprintf("%s:%d", loopback, port))
		if err == nil {
			return &Server{listener, rand.Text(), newTicket()}, nil
		}
	}
	return nil, failure.WithHint(failure.Input("%w", err), "name another --port, or none")
}

// URL is the page's address, with the secret.
func (s *Server) URL() string { return fmt.Sprintf("http://%s/%s/", s.listener.Addr(), s.secret) }

// OneTimeURL leads to the page once, soon after Listen. It is for a browser's command line, which anyone can read.
func (s *Server) OneTimeURL() string {
	return fmt.Sprintf("http://%s/%s", s.listener.Addr(), s.ticket.code)
}

// Serve returns once the context has ended and what was being saved is on disk.
func (s *Server) Serve(ctx context.Context, session *review.Session) error {
	handler := http.MaxBytesHandler(http.StripPrefix("/"+s.secret, routes(session)), requestSize)
	server := &http.Server{Handler: s.guard(handler), ReadHeaderTimeout: 10 * time.Second}
	stopped := make(chan error, 1)
	go func() { stopped <- server.Serve(s.listener) }()
	select {
	case err := <-stopped:
		return err
	case <-ctx.Done():
	}
	patience, cancel := context.WithTimeout(context.WithoutCancel(ctx), 3*time.Second)
	defer cancel()
	if err := server.Shutdown(patience); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}

// guard keeps out other sites, other names for this address, and other users of the machine.
func (s *Server) guard(next http.Handler) http.Handler {
	host := s.listener.Addr().String()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "+
			"img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		origin := r.Header.Get("Origin")
		secret, _, hasSlash := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		switch {
		case r.Host != host:
			refuse(w, http.StatusMisdirectedRequest, errors.New("this server answers only as "+host))
		case origin != "" && origin != "http://"+host:
			refuse(w, http.StatusForbidden, errors.New("requests from other sites are refused"))
		case s.ticket.hasCode(secret):
			s.admit(w, r)
		case subtle.ConstantTimeCompare([]byte(secret), []byte(s.secret)) != 1:
			refuse(w, http.StatusNotFound, errors.New("open the address that relnotes review printed; it changes with each start"))
		case !hasSlash:
			http.Redirect(w, r, s.URL(), http.StatusFound)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// admit exchanges the ticket for the page's address.
func (s *Server) admit(w http.ResponseWriter, r *http.Request) {
	if !s.ticket.use() {
		http.Error(w, "This address has been used, or has expired. Open the one that relnotes review printed.\n"+
			"If you have not used it and others share this machine, start relnotes review again.", http.StatusGone)
		return
	}
	http.Redirect(w, r, s.URL(), http.StatusFound)
}
