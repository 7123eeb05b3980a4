package deps

import "regexp"

var publicRegistries = regexp.MustCompile(`(?i)^(?:crates-io|pypi|https?://(?:pypi\.org|registry\.npmjs\.(?:org|com)|registry\.yarnpkg\.com)(?:/.*)?)$`)

// isPublicRegistry takes a registry's name or address.
func isPublicRegistry(registry string) bool { return publicRegistries.MatchString(registry) }

// inDoubt is the origin of a dependency that names no source, in a project that has others than the public registry.
func (o origin) inDoubt() origin {
	if o.kind == publicRegistry {
		o.kind = otherRegistry
	}
	return o
}
