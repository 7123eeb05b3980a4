package lint

import (
	"regexp"
	"strings"
)

var (
	// What code may be made of. Anything else could mean something in markdown, or be prose.
	codeCharacters = regexp.MustCompile(`^(?:[$./]|\./|\.\./|~/)?[A-Za-z][\w./=:,{}()+"-]*$`)

	snakeCase  = regexp.MustCompile(`^\$?[A-Za-z][A-Za-z0-9]*(?:_[A-Za-z0-9]+)+(?:\{[\w,="]*\})?$|^\$[A-Z]{2,}$`)
	camelCase  = regexp.MustCompile(`^[a-z][a-z0-9]+(?:[A-Z][A-Za-z0-9]*)$`)
	pascalCase = regexp.MustCompile(`^[A-Z][A-Za-z0-9]*$`)
	hump       = regexp.MustCompile(`[A-Z]+[a-z]{2,}|[A-Z]{2,}s?|[A-Z][a-z]`)
	kebabCase  = regexp.MustCompile(`^[a-z][a-z0-9]*(?:-[a-z0-9]+){2,}$`)
	call       = regexp.MustCompile(`^[A-Za-z]\w*(?:(?:\(\))?\.\w+)*\(\)$`)
	assignment = regexp.MustCompile(`^[A-Za-z][\w./-]*=(?:[\w.,:/=+-]+|"[\w.,:/=+-]*")$`)
	apiVersion = regexp.MustCompile(`^(?:[a-z][a-z0-9.]*/)?v\d+(?:alpha|beta)\d+$|^[a-z][a-z0-9.]*/v\d+$`)
	dotted     = regexp.MustCompile(`^\.?[A-Za-z][\w-]+(?:\.[A-Za-z][\w-]+)+$`)
	rootedPath = regexp.MustCompile(`^(?:\.{0,2}|~)/[\w.-]+(?:/[\w.-]*)*$`)
	// A path with no root must have a dot somewhere, unlike "and/or".
	dottedPath = regexp.MustCompile(`^(?:[a-z][\w-]*(?:\.[a-z][\w-]*)+(?:/[\w.-]+)+|(?:[\w.-]+/)+[\w-]+\.[a-z]{2,5})$`)

	siteOrProduct = regexp.MustCompile(`(?i)^[\w-]+\.(?:js|net|ai|dev)$|^[\w.-]+\.(?:com|org|io|edu|gov)$|` +
		`/(?:issues?|pull|docs?|blob|tree|releases|wiki|\d+)(?:/|$)`)
	englishCompound = regexp.MustCompile(`-(?:of|to|in|the|by|and|on|a|as|per)-|^(?:non|not|re|pre|per)-`)
)

// Names that are spelled like identifiers. Those like "gRPC" and "IPv6" are known by their shape.
var productNames = setOf(`macos ipados watchos tvos visionos opensuse openssl openapi opengl opentelemetry openshift
	openstack openid github gitlab bitbucket javascript typescript postgresql mysql mariadb mongodb dynamodb graphql
	powershell websocket websockets webassembly youtube linkedin paypal wordpress digitalocean cloudflare cloudfront
	cloudwatch hashicorp coredns freebsd openbsd netbsd centos selinux apparmor vmware pytorch tensorflow numpy pypi
	nuget oauth oauth2 webrtc webgl webgpu circleci rabbitmq clickhouse intellij jetbrains vscode devops gitops
	chromeos nixos ecmascript cockroachdb influxdb cocoapods io_uring x86_64`)

// isCode takes a name that could be a product's or an English compound only if the sentence calls it code.
func isCode(name string, isCalledCode bool) bool {
	const humpsOfNoProduct = 3
	if !codeCharacters.MatchString(name) || productNames[strings.ToLower(name)] {
		return false
	}
	for _, shape := range []*regexp.Regexp{snakeCase, camelCase, call, assignment, apiVersion, rootedPath} {
		if shape.MatchString(name) {
			return true
		}
	}
	switch {
	case dotted.MatchString(name), dottedPath.MatchString(name):
		return !siteOrProduct.MatchString(name)
	case pascalCase.MatchString(name) && name != strings.ToUpper(name):
		humps := len(hump.FindAllStringIndex(name, humpsOfNoProduct))
		return humps == humpsOfNoProduct || (humps > 1 && isCalledCode)
	}
	return isCalledCode && kebabCase.MatchString(name) && !englishCompound.MatchString(name)
}
