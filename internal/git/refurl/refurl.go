// Package refurl writes refs into the addresses of a repository's pages.
package refurl

import (
	"net/url"
	"strings"
)

// Tags such as @acme/widget@1.2.0 stay readable, as other tools write them in changelogs.
var readable = strings.NewReplacer("%2F", "/", "%40", "@")

// Escape makes a ref safe in an address, and in a markdown link.
func Escape(ref string) string { return readable.Replace(url.QueryEscape(ref)) }

// Range is the page of the commits between two refs. If from is empty, it lists all that to reaches.
func Range(repositoryURL, from, to string) string {
	if from == "" {
		return repositoryURL + "/commits/" + Escape(to)
	}
	return repositoryURL + "/compare/" + Escape(from) + "..." + Escape(to)
}
