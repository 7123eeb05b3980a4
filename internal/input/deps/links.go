package deps

import (
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/module"
)

// A ModuleRepo says which repository has the Go modules at or under a path.
// A last step "*" in Module takes any name, which then replaces the "*" of URL.
type ModuleRepo struct{ Module, URL string }

const github = "https://github.com/"

// knownRepos lists exceptions before their rules, since the first match counts.
// A staged module of Kubernetes, such as k8s.io/api, is published to a repository of its own, with its own tags.
var knownRepos = []ModuleRepo{
	{"cel.dev/expr", github + "google/cel-spec"},
	{"cloud.google.com/go", github + "googleapis/google-cloud-go"},
	{"go.etcd.io/*", github + "etcd-io/*"},
	{"go.opentelemetry.io/auto", github + "open-telemetry/opentelemetry-go-instrumentation"},
	{"go.opentelemetry.io/build-tools", github + "open-telemetry/opentelemetry-go-build-tools"},
	{"go.opentelemetry.io/collector", github + "open-telemetry/opentelemetry-collector"},
	{"go.opentelemetry.io/contrib", github + "open-telemetry/opentelemetry-go-contrib"},
	{"go.opentelemetry.io/otel", github + "open-telemetry/opentelemetry-go"},
	{"go.opentelemetry.io/proto", github + "open-telemetry/opentelemetry-proto-go"},
	{"go.uber.org/cadence", github + "uber-go/cadence-client"},
	{"go.uber.org/thriftrw", github + "thriftrw/thriftrw-go"},
	{"go.uber.org/yarpc", github + "yarpc/yarpc-go"},
	{"go.uber.org/*", github + "uber-go/*"},
	{"go.yaml.in/yaml", github + "yaml/go-yaml"},
	{"golang.org/x/*", github + "golang/*"},
	{"google.golang.org/api", github + "googleapis/google-api-go-client"},
	{"google.golang.org/appengine", github + "golang/appengine"},
	{"google.golang.org/genai", github + "googleapis/go-genai"},
	{"google.golang.org/genproto", github + "googleapis/go-genproto"},
	{"google.golang.org/grpc", github + "grpc/grpc-go"},
	{"google.golang.org/protobuf", github + "protocolbuffers/protobuf-go"},
	{"helm.sh/helm", github + "helm/helm"},
	{"k8s.io/*", github + "kubernetes/*"},
	{"sigs.k8s.io/*", github + "kubernetes-sigs/*"},
}

// ModuleRepos are a project's own, which come before the known ones.
type ModuleRepos []ModuleRepo

// A Home is a Go module's place in its repository. The tags of a module in a folder start with that folder.
type Home struct{ URL, Folder string }

var (
	githubModule = regexp.MustCompile(`^github\.com/([^/]+/[^/]+)(.*)`)
	// gopkg.in serves USER/NAME.v1 from that repository, and NAME.v1 from go-NAME/NAME.
	gopkgModule = regexp.MustCompile(`^gopkg\.in/(?:([^/]+)/)?([^/]+)\.v\d+$`)
)

// HomeOf is zero for a module whose repository is not known.
func (own ModuleRepos) HomeOf(modulePath string) Home {
	for _, repo := range slices.Concat(own, knownRepos) {
		prefix, takesAnyName := strings.CutSuffix(repo.Module, "/*")
		rest, matches := strings.CutPrefix(modulePath+"/", prefix+"/")
		if !matches || (takesAnyName && rest == "") {
			continue
		}
		if takesAnyName {
			name, inside, _ := strings.Cut(rest, "/")
			return homeIn(strings.Replace(repo.URL, "*", name, 1), inside)
		}
		return homeIn(repo.URL, rest)
	}
	if m := githubModule.FindStringSubmatch(modulePath); m != nil {
		return homeIn(github+m[1], m[2])
	}
	switch m := gopkgModule.FindStringSubmatch(modulePath); {
	case m == nil:
		return Home{}
	case m[1] == "":
		return Home{URL: github + "go-" + m[2] + "/" + m[2]}
	default:
		return Home{URL: github + m[1] + "/" + m[2]}
	}
}

// homeIn leaves out a major version at the end of the path, which is no part of a tag's folder.
func homeIn(repository, inside string) Home {
	folder, _, _ := module.SplitPathVersion(path.Clean("/" + inside))
	return Home{URL: strings.TrimSuffix(repository, "/"), Folder: strings.Trim(folder, "/")}
}

// Ref is the commit or the tag of one of the module's versions.
func (h Home) Ref(version string) string {
	if commit, err := module.PseudoVersionRev(version); err == nil && module.IsPseudoVersion(version) {
		return commit
	}
	return path.Join(h.Folder, strings.TrimSuffix(version, "+incompatible"))
}

func (h Home) shortRef(version string) string {
	if module.IsPseudoVersion(version) {
		return shortVersion(version)
	}
	return h.Ref(version)
}

// URL leads to a dependency of a manifest, or to what changed between its two versions if that can be shown.
// It is empty unless the place is known: in a public registry, a private package's name may be a stranger's.
func URL(manifest, name string, from, to Requirement, repos ModuleRepos) string {
	shown := to
	if !to.Exists() {
		shown = from
	}
	if !slices.ContainsFunc(shown.origins, func(o origin) bool { return o.kind != publicRegistry }) {
		return formatOf(manifest).registry + strings.ReplaceAll(url.PathEscape(name), "%2F", "/")
	}
	switch home := repos.HomeOf(shown.Module()); {
	case home.URL == "":
		return ""
	case from.Module() == to.Module():
		return home.URL + "/compare/" + home.shortRef(from.Pin()) + "..." + home.shortRef(to.Pin())
	default:
		return home.URL + "/tree/" + home.shortRef(shown.Pin())
	}
}
