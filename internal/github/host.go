package github

import (
	"cmp"
	"net"
	"net/url"
	"regexp"
	"strings"

	"github.com/relnotes/relnotes/internal/failure"
)

// dotCom is the default host.
const dotCom = "github.com"

// A Repo names a repository. Host is empty when the name did not say.
type Repo struct {
	Host, Owner, Name string
	// PlainHTTP is set when the name was an http:// URL.
	PlainHTTP bool
	// InCheckout is set when one of the checkout's remotes is this repository.
	InCheckout bool
	// untrustedHost is set when nothing but a remote names the host, which may then be any forge or anyone's server.
	untrustedHost bool
}

func (r Repo) String() string { return r.Owner + "/" + r.Name }

var (
	repoPath   = regexp.MustCompile(`^(?:([\w.:\[\]-]+)/)?([\w-][\w.-]*)/([\w.-]+)$`)
	scpAddress = regexp.MustCompile(`^(?:[\w.-]+@([\w.-]+)|([\w.-]+)):/?([\w.-]+/[\w.-]+)/?$`)
)

// ParseRepo takes [HOST/]OWNER/NAME, a web URL or a git remote's URL.
func ParseRepo(text string) (Repo, error) {
	path := strings.TrimSpace(text)
	var isSSH, plainHTTP bool
	if u, err := url.Parse(path); err == nil && u.Host != "" {
		steps := strings.Split(strings.Trim(u.Path, "/"), "/")
		host := u.Host
		isSSH = !strings.HasPrefix(u.Scheme, "http")
		plainHTTP = u.Scheme == "http"
		if isSSH {
			host = u.Hostname()
		}
		path = host + "/" + strings.Join(steps[:min(2, len(steps))], "/")
		if len(steps) < 2 {
			path = ""
		}
		u.User = nil // a remote may hold a password
		text = u.String()
	} else if m := scpAddress.FindStringSubmatch(path); m != nil {
		path = m[1] + m[2] + "/" + m[3]
		isSSH = true
	}
	m := repoPath.FindStringSubmatch(strings.TrimSuffix(strings.TrimSuffix(path, "/"), ".git"))
	if m == nil || strings.Trim(m[3], ".") == "" {
		return Repo{}, failure.WithHint(failure.Input("%q does not name a repository", text),
			"write it as OWNER/NAME, HOST/OWNER/NAME or a URL")
	}
	repo := Repo{Host: canonicalHost(m[1]), Owner: m[2], Name: m[3], PlainHTTP: plainHTTP}
	if isSSH && (!strings.Contains(repo.Host, ".") || strings.HasPrefix(repo.Host, dotCom+"-")) {
		repo.Host = "" // an alias from the SSH configuration
	}
	return repo, nil
}

func canonicalHost(host string) string {
	host = strings.ToLower(host)
	switch {
	case strings.HasSuffix(host, "."+dotCom):
		return dotCom
	case strings.HasSuffix(host, ".ghe.com"):
		return strings.TrimPrefix(host, "api.")
	}
	return host
}

// hostOf takes a URL or a bare host.
func hostOf(address string) string {
	if u, err := url.Parse(address); err == nil && u.Host != "" {
		address = u.Host
	}
	return canonicalHost(strings.TrimSuffix(address, "/"))
}

// Endpoints are the URLs of a host's two APIs.
type Endpoints struct{ REST, GraphQL string }

// EndpointsOf gives the usual endpoints of the repository's host.
func EndpointsOf(repo Repo) Endpoints {
	host := cmp.Or(repo.Host, dotCom)
	switch {
	case isCloud(host):
		return EndpointsAt("https://api." + host)
	case repo.PlainHTTP && isLoopback(&url.URL{Host: host}):
		return EndpointsAt("http://" + host + "/api/v3")
	}
	return EndpointsAt("https://" + host + "/api/v3")
}

// EndpointsAt finds the GraphQL endpoint beside a REST one.
func EndpointsAt(rest string) Endpoints {
	rest = strings.TrimSuffix(rest, "/")
	return Endpoints{REST: rest, GraphQL: strings.TrimSuffix(rest, "/v3") + "/graphql"}
}

func isCloud(host string) bool { return host == dotCom || strings.HasSuffix(host, ".ghe.com") }

func isLoopback(u *url.URL) bool {
	return u.Hostname() == "localhost" || net.ParseIP(u.Hostname()).IsLoopback()
}

func (e Endpoints) check() error {
	for _, address := range []string{e.REST, e.GraphQL} {
		u, err := url.Parse(address)
		switch {
		case err != nil, u.Host == "", u.Scheme != "http" && u.Scheme != "https":
			return failure.Input("the API URL %q does not start with https:// and a host", address)
		case u.Scheme == "http" && !isLoopback(u):
			return failure.WithHint(failure.Input("refusing to send the token to %s over plain HTTP", u.Host),
				"use an https:// URL")
		}
	}
	return nil
}
