package deps

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// Requirements are by name. They are what a project's users get, so without those for its own development.
type Requirements map[string]Requirement

// A Requirement is one dependency of a manifest. The zero value stands for one that the manifest lacks.
type Requirement struct {
	IsIndirect bool
	// IsShared marks what a workspace lists for its members, and the manifest's own package does not use.
	// That it joins or leaves this list does not tell whether a member has it.
	IsShared bool
	// origins are several if the dependency is named more than once, as for two platforms.
	origins []origin
}

// An origin says where a dependency comes from, and which version of it.
type origin struct {
	kind kind
	// source is an address, the name of a private registry, or the path of a Go module.
	source string
	// version may be a range, or a revision of the source. It may be empty.
	version string
}

type kind int

const (
	publicRegistry kind = iota
	// otherRegistry also stands for one that may not be the public one.
	otherRegistry
	// address is a git repository, an archive or an alias.
	address
	// local is a folder, or a member of the workspace.
	local
	goModule
	// goFork is a Go module that replaces the one that is required.
	goFork
)

func (r Requirements) add(name string, origins ...origin) {
	requirement := r[name]
	requirement.origins = append(requirement.origins, origins...)
	r[name] = requirement
}

// Exists is false if the manifest does not name the dependency.
func (r Requirement) Exists() bool { return len(r.origins) > 0 }

// IsExternal is true of a dependency that exists, and is not the project's own.
func (r Requirement) IsExternal() bool {
	return slices.ContainsFunc(r.origins, func(o origin) bool { return o.kind != local })
}

// Version is for readers: it has no credentials, and a pseudo-version is a short commit.
func (r Requirement) Version() string { return oneLine(r.describe(origin.String)) }

// Equal ignores spelling, and the order of constraints.
func (r Requirement) Equal(other Requirement) bool {
	return r.describe(origin.identity) == other.describe(origin.identity)
}

// Pin is the version, range or revision alone. It is empty if the manifest gives none, or several.
func (r Requirement) Pin() string {
	if len(r.distinct(origin.identity)) != 1 {
		return ""
	}
	return r.origins[0].version
}

// Module is the path of the Go module that is built, which differs from the required one for a fork.
// It is empty for a folder, and for other manifests.
func (r Requirement) Module() string {
	if r.Exists() && r.origins[0].isGoModule() {
		return r.origins[0].source
	}
	return ""
}

func (r Requirement) describe(one func(origin) string) string {
	return strings.Join(r.distinct(one), " | ")
}

func (r Requirement) distinct(one func(origin) string) []string {
	var texts []string
	for _, o := range r.origins {
		texts = append(texts, one(o))
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}

func (o origin) isGoModule() bool { return o.kind == goModule || o.kind == goFork }

func (o origin) String() string {
	version := withoutCredentials(o.version)
	switch {
	case o.kind == local:
		return "local"
	case o.kind == goModule:
		return shortVersion(version)
	case o.kind == goFork:
		return o.source + " " + shortVersion(version)
	case o.kind == address && version == "":
		return withoutCredentials(o.source)
	case o.kind == address:
		return withoutCredentials(o.source) + "#" + version
	case o.source != "":
		return cmp.Or(version, "*") + " from " + withoutCredentials(o.source)
	}
	return cmp.Or(version, "*")
}

// identity is the same for two ways to write one origin.
func (o origin) identity() string {
	switch o.kind {
	case publicRegistry, otherRegistry:
		return withoutUser(o.source) + " " + sortedConstraints(cmp.Or(o.version, "*"))
	case address: // the query counts although it is not shown, since it may choose the file
		source := strings.TrimPrefix(withoutUser(o.source), "git+")
		return strings.TrimSuffix(strings.TrimSuffix(source, "/"), ".git") + "#" + o.version
	default:
		return o.String()
	}
}

// A constraint is a range with a hyphen, or a version after any operator.
var constraint = regexp.MustCompile(`[^\s,]+\s+-\s+[^\s,]+|[<>=!~^]*\s*[^\s,<>=~^]+`)

func sortedConstraints(version string) string {
	var alternatives []string
	for alternative := range strings.SplitSeq(version, "||") {
		constraints := constraint.FindAllString(alternative, -1)
		for i, text := range constraints {
			constraints[i] = strings.Join(strings.Fields(text), "")
		}
		slices.Sort(constraints)
		alternatives = append(alternatives, strings.Join(constraints, ","))
	}
	slices.Sort(alternatives)
	return strings.Join(alternatives, "||")
}

var archiveName = regexp.MustCompile(`(?i)\.(?:tgz|tar|tar\.\w+|zip|whl)$`)

// atPath tells a folder of the project from an archive that it keeps, whose name is all there is of a version.
func atPath(file string) origin {
	if archiveName.MatchString(file) {
		return origin{kind: address, source: file}
	}
	return origin{kind: local}
}
