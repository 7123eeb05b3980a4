package deps

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"
)

var (
	// The user of a URL ends at the host's last "@". A password with a slash in it is no valid URL, but as secret.
	urlUser = regexp.MustCompile(`://(?:[^/\s]*|[^/\s:@]*:\d*[^/\s\d@][^\s@]*)@`)
	// A user and password without a scheme, as in user:password@host:path.
	bareUser = regexp.MustCompile(`^[^/\s:@]+:[^/\s@]+@([^/\s:@]+\.[a-zA-Z]+[:/])`)
	urlQuery = regexp.MustCompile(`\?(?:[^\s#"\\]|\\[^\s"])+`)
	// The parameters of a query that are known to hold no secret.
	revisionParameter = regexp.MustCompile(`(?i)^(?:ref|rev|sha|tag|branch|version|v)=`)
	// A word is a string of JSON, TOML or YAML with its quotes, or any other text without a space.
	word      = regexp.MustCompile(`"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|[^\s"']+`)
	yamlToken = regexp.MustCompile(`(?i)((?:npmAuth(?:Token|Ident)|_auth\w*|_password)["']?\s*:[ \t]+)(?:"[^"\n]*"|'[^'\n]*'|\$\{[^}\n]*\}|[^\s,}]+)`)
)

func withoutUser(text string) string {
	return bareUser.ReplaceAllString(urlUser.ReplaceAllString(text, "://"), "$1")
}

// withoutCredentials takes from each URL its user, its password, and whatever in its query may be a token.
func withoutCredentials(text string) string {
	return replaceParameters(withoutUser(text), func(string) string { return "…" })
}

// Redact takes the credentials from the URLs in a manifest, which still reads as it did.
// A query's parameter may choose the file, so three bytes of its checksum stand in for it.
func Redact(manifest string) string {
	checksum := func(parameter string) string { return fmt.Sprintf("%.3x", sha256.Sum256([]byte(parameter))) }
	return word.ReplaceAllStringFunc(manifest, func(quoted string) string {
		text := strings.Trim(quoted, `"'`)
		redacted := withoutUser(text)
		if strings.Contains(text, "://") {
			redacted = replaceParameters(redacted, checksum)
		}
		return strings.Replace(quoted, text, redacted, 1)
	})
}

// replaceParameters replaces each of a query's parameters that may be a token.
func replaceParameters(text string, replacement func(parameter string) string) string {
	return urlQuery.ReplaceAllStringFunc(text, func(query string) string {
		parameters := strings.Split(query[1:], "&")
		for i, parameter := range parameters {
			if !revisionParameter.MatchString(parameter) {
				parameters[i] = replacement(parameter)
			}
		}
		return "?" + strings.Join(parameters, "&")
	})
}

// withoutTokens empties the settings with which Yarn and pnpm log in to a registry.
func withoutTokens(yaml string) string {
	return yamlToken.ReplaceAllString(yaml, `$1""`)
}
