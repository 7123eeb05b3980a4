package github

import (
	"cmp"
	"context"
	"os/exec"
	"strings"
	"time"
	"unicode"

	"github.com/relnotes/relnotes/internal/failure"
)

// Locate finds the repository and its endpoints as gh and GitHub Actions would.
// The flag may be empty. The remotes are the URLs of the checkout's, the preferred one first.
func Locate(flag string, remotes []string, getenv func(string) string) (Repo, Endpoints, error) {
	var repo Repo
	if name := cmp.Or(flag, getenv("GH_REPO"), getenv("GITHUB_REPOSITORY")); name != "" {
		var err error
		repo, err = ParseRepo(name)
		if err != nil {
			return Repo{}, Endpoints{}, err
		}
	}
	remoteHost := ""
	for _, address := range remotes {
		remote, err := ParseRepo(address)
		if err != nil {
			continue // a local path, for instance
		}
		if repo.Name == "" {
			repo = Repo{Owner: remote.Owner, Name: remote.Name, PlainHTTP: remote.PlainHTTP}
		}
		// The checkout of some other project says nothing about this one's host.
		if repo.IsAt(address) {
			remoteHost = cmp.Or(remoteHost, remote.Host)
			repo.InCheckout = true
		}
	}
	if repo.Name == "" {
		err := failure.Input("no repository is given, and this folder is not a checkout of one on GitHub")
		return Repo{}, Endpoints{}, failure.WithHint(err, "pass --repo OWNER/NAME, or try relnotes with --demo")
	}
	apiURL := getenv("GITHUB_API_URL")
	server := hostOf(cmp.Or(getenv("GITHUB_SERVER_URL"), apiURL))
	chosen := cmp.Or(repo.Host, hostOf(getenv("GH_HOST")))
	repo.Host = cmp.Or(chosen, remoteHost, server, dotCom)
	repo.untrustedHost = chosen == "" && repo.Host != server && repo.Host != hostOf(apiURL) && !isCloud(repo.Host)
	endpoints := EndpointsOf(repo)
	if repo.Host == server {
		if apiURL != "" {
			endpoints = EndpointsAt(apiURL)
		}
		endpoints.GraphQL = cmp.Or(getenv("GITHUB_GRAPHQL_URL"), endpoints.GraphQL)
	}
	return repo, endpoints, nil
}

// Token finds the token for a host: in the environment variables that gh reads, then among gh's logins.
// The origin is the variable's name, or gh's command in quotes.
func Token(ctx context.Context, repo Repo, endpoints Endpoints, getenv func(string) string) (token, origin string, err error) {
	host := repo.Host
	variables := []string{"GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"}
	switch {
	case repo.untrustedHost:
		variables = nil
	case isCloud(host):
		variables = []string{"GH_TOKEN", "GITHUB_TOKEN"}
	case hostOf(getenv("GITHUB_API_URL")) == hostOf(endpoints.REST):
		variables = append(variables, "GITHUB_TOKEN")
	}
	for _, name := range variables {
		if token, err := TokenIn(name, getenv); token != "" || err != nil {
			return token, name, err
		}
	}
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	gh := exec.CommandContext(ctx, "gh", "auth", "token", "--hostname", host)
	gh.Env = append(gh.Environ(), "GH_ENTERPRISE_TOKEN=", "GITHUB_ENTERPRISE_TOKEN=") // gh would give these for any host
	if out, err := gh.Output(); err == nil {
		if words := strings.Fields(string(out)); len(words) == 1 {
			return words[0], `"gh auth token"`, nil
		}
	}
	if repo.untrustedHost {
		return "", "", failure.WithHint(failure.Input("no token for %s, which only the checkout's remote names", host),
			`if it is your Enterprise Server, set GH_HOST=%s and GH_ENTERPRISE_TOKEN, or run "gh auth login"; `+
				"if not, pass --repo github.com/OWNER/NAME", host)
	}
	return "", "", failure.WithHint(failure.Input("no token for %s; its GraphQL API needs one, even for a public repository", host),
		`set %s, or run "gh auth login"; --demo and --snapshot need no token`, strings.Join(variables, " or "))
}

// TokenIn reads a token from one environment variable. The result is empty if the variable is.
func TokenIn(variable string, getenv func(string) string) (string, error) {
	token := strings.TrimSpace(getenv(variable))
	if strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r >= unicode.MaxASCII }) {
		return "", failure.Input("%s contains whitespace or another character that no token has", variable)
	}
	return token, nil
}

// IsAt reports whether an address, or OWNER/NAME, is this repository's.
func (r Repo) IsAt(address string) bool {
	other, err := ParseRepo(address)
	return err == nil && strings.EqualFold(other.String(), r.String())
}

// HasNameOf is IsAt for any owner, and so is true of most forks.
func (r Repo) HasNameOf(address string) bool {
	other, err := ParseRepo(address)
	return err == nil && strings.EqualFold(other.Name, r.Name)
}
