package deps

import (
	"regexp"
	"strings"
)

var (
	// The user of a URL ends at the host's last "@". A password with a slash in it is no valid URL, but as secret.
	urlUser = regexp.MustCompile(`://(?:[^/\s]*|[^/\s:@]*:\d*[^/\s\d@][^\s@]*)@`)
	// A user and password without a scheme, as in user:password@host:path.
	bareUser = regexp.MustCompile(`^[^/\s:@]+:[^/\s@]+@([^/\s:@]+\.[a-zA-Z]+[:/])`)
	urlQuery = regexp.MustCompile(`\?[^\s#]+`)
	// The parameters of a query that are known to hold no secret.
	revisionParameter = regexp.MustCompile(`(?i)^(?:ref|rev|sha|tag|branch|version|v)=`)
	yamlToken         = regexp.MustCompile(`(?i)((?:npmAuth(?:Token|Ident)|_auth\w*|_password)["']?\s*:[ \t]+)(?:"[^"\n]*"|'[^'\n]*'|\$\{[^}\n]*\}|[^\s,}]+)`)
)

func withoutUser(text string) string {
	return bareUser.ReplaceAllString(urlUser.ReplaceAllString(text, "://"), "$1")
}

// withoutCredentials takes from each URL its user, its password, and whatever in its query may be a token.
func withoutCredentials(text string) string {
	return urlQuery.ReplaceAllStringFunc(withoutUser(text), func(query string) string {
		parameters := strings.Split(query[1:], "&")
		for i, parameter := range parameters {
			if !revisionParameter.MatchString(parameter) {
				parameters[i] = "…"
			}
		}
		return "?" + strings.Join(parameters, "&")
	})
}

// withoutTokens empties the settings with which Yarn and pnpm log in to a registry.
func withoutTokens(yaml string) string {
	return withoutUser(yamlToken.ReplaceAllString(yaml, `$1""`))
}
