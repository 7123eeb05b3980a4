package deps

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const pseudoVersion = "v0.0.0-20260102030405-abcdef123456"

// describe gives each dependency's version, and marks those that link to a public registry.
func describe(file string, files Files) (map[string]string, error) {
	required, err := Read(file, files)
	versions := map[string]string{}
	for name, requirement := range required {
		versions[name] = requirement.Version()
		if !IsGoMod(file) && URL(file, name, Requirement{}, requirement, nil) != "" {
			versions[name] += " (linked)"
		}
	}
	return versions, err
}

var manifests = []struct {
	name, file string
	files      Files
	want       map[string]string
}{
	{"Go applies replacements", "go.mod", Files{"go.mod": `module example.com/app
		require (
			a.dev/plain v1.0.0 // indirect
			a.dev/twice v1.10.0
			a.dev/twice v1.9.0
			a.dev/forked v1.0.0
			a.dev/pinned v1.0.0
			a.dev/other v1.0.0
			a.dev/local v1.0.0
		)
		replace (
			a.dev/forked => a.dev/fork ` + pseudoVersion + `
			a.dev/pinned v1.0.0 => a.dev/pinned v1.0.1
			a.dev/pinned => a.dev/pinned v1.5.0
			a.dev/other v0.9.0 => a.dev/other v0.9.1
			a.dev/local => ../local
			a.dev/unused => a.dev/unused v1.0.0
		)`}, map[string]string{
		"a.dev/plain": "v1.0.0", "a.dev/twice": "v1.10.0", "a.dev/forked": "a.dev/fork abcdef1",
		"a.dev/pinned": "v1.0.1", "a.dev/other": "v1.0.0", "a.dev/local": "local",
	}},
	{"npm's sources", "package.json", Files{"package.json": `{
		"dependencies": {"a": "^1", "own": "workspace:*", "up": "../up", "packed": "file:lib/packed-2.tgz", "short": "acme/short#v1",
			"alias": "npm:real@^3", "git": "git+https://ana:s3cret@example.com/git.git#v2", "any": ""},
		"peerDependencies": {"a": ">=1"}, "devDependencies": {"b": "2"}}`}, map[string]string{
		"a": ">=1 | ^1 (linked)", "own": "local", "up": "local", "packed": "file:lib/packed-2.tgz", "short": "acme/short#v1",
		"alias": "npm:real@^3", "git": "git+https://example.com/git.git#v2", "any": "* (linked)",
	}},
	{"pnpm's catalogs", "apps/web/package.json", Files{
		"apps/web/package.json": `{"dependencies": {"a": "catalog:", "b": "catalog:default", "c": "catalog:old", "d": "catalog:"}}`,
		"pnpm-workspace.yaml":   "packages: [apps/*]\ncatalog:\n  a: 1.10\n  b: ^2\n  c: ^9\n  d: github:acme/d\ncatalogs:\n  old: {c: ^3}\n",
	}, map[string]string{"a": "1.10 (linked)", "b": "^2 (linked)", "c": "^3 (linked)", "d": "github:acme/d"}},
	{"Bun's catalog", "web/package.json", Files{
		"web/package.json": `{"dependencies": {"a": "catalog:", "own": "workspace:*"}}`,
		"package.json":     `{"workspaces": {"packages": ["*"], "catalog": {"a": "1"}}}`,
	}, map[string]string{"a": "1 (linked)", "own": "local"}},
	{"a name that may be a member", "web/package.json", Files{
		"web/package.json": `{"dependencies": {"a": "^1"}}`, "package.json": `{"workspaces": ["*"]}`,
	}, map[string]string{"a": "^1"}},
	{"npm's registries", "web/package.json", Files{
		"web/package.json": `{"name": "@own/web", "publishConfig": {"registry": "https://npm.example.com"},
			"dependencies": {"a": "1", "@corp/b": "1", "@yarn/c": "1", "@own/d": "1", "@open/e": "1"}}`,
		".npmrc":      "registry=https://registry.npmjs.org/\n@corp:registry = https://npm.example.com\n",
		".yarnrc.yml": "npmScopes:\n  yarn: {npmRegistryServer: 'https://npm.example.com'}\n",
	}, map[string]string{"a": "1 (linked)", "@corp/b": "1", "@yarn/c": "1", "@own/d": "1", "@open/e": "1 (linked)"}},
	{"Cargo's sources", "Cargo.toml", Files{"Cargo.toml": `[dependencies]
		a = "1"
		own = {path = "../own", version = "1"}
		alias = {package = "b", git = "https://t0ken@example.com/b", tag = "v2"}
		private = {version = "1", registry = "corp"}
		patched = "1"
		[target.'cfg(unix)'.dependencies.c]
		version = "3"
		[workspace.dependencies]
		d = "4"
		e = "5"
		[dev-dependencies]
		e.workspace = true
		[patch.crates-io]
		patched = {git = "https://example.com/p", rev = "abc"}`}, map[string]string{
		"a": "1 (linked)", "own": "local", "b": "https://example.com/b#v2", "private": "1 from corp",
		"patched": "https://example.com/p#abc", "c": "3 (linked)", "d": "4 (linked)",
	}},
	{"Cargo's workspace", "crates/cli/Cargo.toml", Files{
		"crates/cli/Cargo.toml": "[package]\n[dependencies]\na.workspace = true\nalias = {workspace = true}\nown.workspace = true",
		"crates/Cargo.toml":     "[package]",
		"Cargo.toml":            "[workspace.dependencies]\na = '1'\nalias = {package = 'b', version = '2'}\nown.path = 'own'\nunused = '3'",
	}, map[string]string{"a": "1 (linked)", "b": "2 (linked)", "own": "local"}},
	{"Python's sources", "pyproject.toml", Files{"pyproject.toml": `[project]
		name = "app"
		dependencies = ["My_Pkg[x] >= 1.0, <2; python_version < '3.12'", "b", "up @ file:///up",
			"git @ git+https://ana:s3cret@example.com/git.git@v2 ; os_name == 'nt'", "wheel@https://example.com/w-1.whl?token=s3cret"]
		optional-dependencies = {fast = ["c==3"], test = ["d"], all = ["app[fast]"]}`}, map[string]string{
		"my-pkg": ">=1.0,<2 (linked)", "b": "* (linked)", "c": "==3 (linked)", "up": "local",
		"git": "git+https://example.com/git.git#v2", "wheel": "https://example.com/w-1.whl?…",
	}},
	{"Poetry", "pyproject.toml", Files{"pyproject.toml": `project.dynamic = ["dependencies"]
		[tool.poetry.dependencies]
		python = "^3.11"
		a = [{version = "^5"}, {version = "^6"}]
		b = {version = "^1", source = "corp"}
		c = {url = "https://example.com/c-1.zip"}
		d = {path = "../d"}`}, map[string]string{"a": "^5 | ^6 (linked)", "b": "^1 from corp", "c": "https://example.com/c-1.zip", "d": "local"}},
	{"uv's workspace", "cli/pyproject.toml", Files{
		"cli/pyproject.toml": "project.dependencies = ['a>=1', 'b>=2', 'own', 'c']\ntool.uv.sources.B.index = 'corp'",
		"pyproject.toml":     "[tool.uv]\nworkspace.members = ['*']\nsources.own.workspace = true\nsources.c = {git = 'https://example.com/c', tag = 'v1'}",
	}, map[string]string{"a": ">=1 (linked)", "b": ">=2 from corp", "own": "local", "c": "https://example.com/c#v1"}},
	{"an index that serves any name", "pyproject.toml", Files{
		"pyproject.toml": "project.dependencies = ['a>=1']\n[[tool.uv.index]]\nurl = 'https://pypi.example.com/simple'",
	}, map[string]string{"a": ">=1"}},
	{"a crate that its workspace excludes", "fuzz/Cargo.toml", Files{
		"fuzz/Cargo.toml": "dependencies.a = '1'", "Cargo.toml": "workspace.exclude = ['fuzz']\npatch.crates-io.a.path = 'a'",
	}, map[string]string{"a": "1 (linked)"}},
	{"a project that is no member", "demo/pyproject.toml", Files{
		"demo/pyproject.toml": "project.dependencies = ['a']",
		"pyproject.toml":      "[tool.uv]\nworkspace.members = ['libs/*']\nsources.a.workspace = true",
	}, map[string]string{"a": "* (linked)"}},
	{"an empty list", "pyproject.toml", Files{"pyproject.toml": "project.dependencies = []", "setup.py": ""}, nil},
	{"a project without dependencies", "pyproject.toml", Files{"pyproject.toml": "project.name = 'app'"}, nil},
}

func TestManifestsGiveWhatUsersGet(t *testing.T) {
	ways := map[string]func(string) string{
		"plain":        func(text string) string { return text },
		"BOM and CRLF": func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
		"UTF-16": func(text string) string {
			encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
			return encoded
		},
	}
	for _, c := range manifests {
		for way, save := range ways {
			files := Files{}
			for name, text := range c.files {
				if name != c.file {
					text = Excerpt(c.file, name, text)
				}
				if name == c.file || slices.Contains(Companions(c.file, true), name) {
					files[name] = save(text)
				}
			}
			if got, err := describe(c.file, files); !maps.Equal(got, c.want) || err != nil {
				t.Errorf("%s, %s:\n got %v, %v\nwant %v", c.name, way, got, err, c.want)
			}
		}
	}
}

func TestAListThatIsNotKnownIsAnError(t *testing.T) {
	nested := func(open, shut string, depth int) string {
		return strings.Repeat(open, depth) + "1" + strings.Repeat(shut, depth)
	}
	for _, c := range []struct {
		file  string
		files Files
		want  string
	}{
		{"go.mod", Files{"go.mod": "module a\n\nrequir a.dev/a v1.0.0\n"}, "cannot be parsed: line 3: "},
		{"go.mod", Files{"go.mod": "\n"}, "is empty"},
		{"go.mod", Files{"Gopkg.toml": ""}, "the list may be in Gopkg.toml"},
		{"package.json", Files{"package.json": "{\n]"}, "line 2"},
		{"package.json", Files{"package.json": "{\n\"dependencies\": {\"a\": 1}}"}, "line 2: unexpected number"},
		{"package.json", Files{"package.json": `{"dependencies": {"a": "catalog:x"}}`, pnpmWorkspace: "catalog: {a: 1}"}, "a from a catalog"},
		{"package.json", Files{"package.json": "{}", pnpmWorkspace: "catalog: ["}, "needs pnpm-workspace.yaml, which cannot be parsed"},
		{"package.json", Files{"package.json": `{"private": true, "workspaces": ["a"]}`}, "members"},
		{"package.json", Files{"package.json": nested(`{"a":`, "}", 101)}, "deeper than 100"},
		{"package.json", Files{"package.json": "{}", pnpmWorkspace: nested("{a: ", "}", 101)}, "deeper than 100"},
		{"Cargo.toml", Files{"Cargo.toml": "\n]"}, "line 2"},
		{"Cargo.toml", Files{"Cargo.toml": "dependencies.a.version = 1"}, "in quotes"},
		{"Cargo.toml", Files{"Cargo.toml": "workspace.members = ['a']"}, "members"},
		{"Cargo.toml", Files{"Cargo.toml": "a=" + nested("{a=", "}", 101)}, "deeper than 100"},
		{"Cargo.toml", Files{"Cargo.toml": strings.Repeat("a.", 101) + "a = 1"}, "deeper than 100"},
		{"a/Cargo.toml", Files{"a/Cargo.toml": "dependencies.b.workspace = true"}, "b from a workspace"},
		{"pyproject.toml", Files{"pyproject.toml": "project.dynamic = ['dependencies']"}, "dynamic dependencies"},
		{"pyproject.toml", Files{"pyproject.toml": "project.dynamic = ['optional-dependencies']"}, "dynamic optional"},
		{"pyproject.toml", Files{"pyproject.toml": "[build-system]"}, "has no list"},
		{"pyproject.toml", Files{"pyproject.toml": "project.name = 'a'", "requirements.txt": ""}, "may be in requirements.txt"},
		{"pyproject.toml", Files{"setup.py": ""}, "the list may be in setup.py"},
		{"pyproject.toml", Files{"pyproject.toml": "project.dependencies = ['git+https://s3cret@a.dev/a']"}, `"git+https://a.dev/a" is not a requirement`},
	} {
		if _, err := Read(c.file, c.files); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v: got %v, want %q", c.files, err, c.want)
		}
	}
}

func TestOnlyNestingCountsAsDepth(t *testing.T) {
	brackets := strings.Repeat("[{.", 200)
	for _, text := range []string{
		"a = '" + brackets + "' # " + brackets, `a = "\"` + brackets + `"`, "a = \"\"\"\n\"" + brackets + `"""`, "a = '''\n'" + brackets + "'''",
		"a = [" + strings.Repeat("1.5, {b.c = 1}, ", 200) + "]", strings.Repeat("[[a.b]]\nc.d = 1\n", 200),
		"a = " + strings.Repeat("[", 100) + strings.Repeat("]", 100),
	} {
		if err := decodeTOML(text, &struct{}{}); err != nil {
			t.Errorf("%.30s: %v", text, err)
		}
	}
}

func TestEqual(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want bool
	}{
		{">=1,<2", "< 2, >= 1", true},
		{">=1 <2 || ^3", "^3||<2 >=1", true},
		{"git+https://old@a.dev/a.git#v1", "https://new@a.dev/a#v1", true},
		{">=1 <2 || >=3 <4", ">=1 <4 || >=3 <2", false},
		{"1 - 2", "2 - 1", false},
		{">1", ">=1", false},
		{"!=1", "=1", false},
		{"https://a.dev/a#v1", "https://a.dev/fork#v1", false},
		{"https://a.dev/get?id=1", "https://a.dev/get?id=2", false},
	} {
		a, b := Requirement{origins: []origin{npmOrigin(c.a)}}, Requirement{origins: []origin{npmOrigin(c.b)}}
		if a.Equal(b) != c.want {
			t.Errorf("%q and %q: want %t", c.a, c.b, c.want)
		}
	}
}

func TestCredentialsAreNeverShown(t *testing.T) {
	for text, want := range map[string]string{
		"https://ana:p@ss@a.dev/a":          "https://a.dev/a",
		"https://ana:p/ss@a.dev/a":          "https://a.dev/a",
		"ana:pass@a.dev:acme/a.git":         "a.dev:acme/a.git",
		"https://a.dev/a?ref=v1&key=s3cret": "https://a.dev/a?ref=v1&…",
		"https://a.dev:8443/@acme/a.tgz":    "https://a.dev:8443/@acme/a.tgz",
		"git@a.dev:acme/a.git":              "git@a.dev:acme/a.git",
		"npm:real@1.x":                      "npm:real@1.x",
	} {
		if got := withoutCredentials(text); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
	for name, text := range map[string]string{
		npmSettings:  "//a.dev/:_authToken=s3cret\nregistry=https://ana:s3cret@a.dev\n",
		yarnSettings: "npmAuthToken: s3cret\nnpmScopes: {a: {npmAuthIdent: 'ana:s3cret', npmRegistryServer: 'https://a.dev'}}\n",
	} {
		if kept := Excerpt("package.json", name, text); strings.Contains(kept, "s3cret") || !strings.Contains(kept, "https://a.dev") {
			t.Errorf("%s: kept %q", name, kept)
		}
	}
}

func TestARedactedManifestReadsAsItDid(t *testing.T) {
	for file, text := range map[string]string{
		"package.json": `{"homepage":"https://a.dev","author":"ana@a.dev","scripts":{"get":"curl \"https://a.dev?key=s3cret\""},"dependencies":{` +
			`"a":"git+https://ana:s3'cret@a.dev/a.git#v1","b":"https://a.dev/b.tgz?v=2&key=s3cret","c":"git+ssh://git@a.dev:acme/c.git#v1","d":"npm:e@1.x"}}`,
		"Cargo.toml": "# It's from https://s3cret@a.dev\n[features]\nstd = ['a?/std']\n[dependencies]\na = {git = 'https://s3cret@a.dev/a', tag = 'v1'}\n",
		"pyproject.toml": "[project]\ndependencies = [\"a @ git+https://ana:s3cret@a.dev/a.git@v1 ; os_name == 'nt'\", 'b @ https://a.dev/b.whl?s3cret', 'c']\n" +
			"[[tool.uv.index]]\nurl = 'https://ana:s3cret@a.dev/simple'\n",
	} {
		redacted := Redact(text)
		want, wantErr := Read(file, Files{file: text})
		got, err := Read(file, Files{file: redacted})
		if strings.Contains(redacted, "cret") || err != nil || wantErr != nil || len(got) != len(want) {
			t.Errorf("%s: %v, %v in %s", file, err, wantErr, redacted)
		}
		for name := range want {
			if got[name].Version() != want[name].Version() {
				t.Errorf("%s: %s is %s, want %s", file, name, got[name].Version(), want[name].Version())
			}
		}
	}
	if Redact("https://a.dev/get?file=1") == Redact("https://a.dev/get?file=2") {
		t.Error("two files became one")
	}
}

func TestLinksOfGoModules(t *testing.T) {
	own := ModuleRepos{{"go.acme.dev/*", github + "acme/go-*"}, {"k8s.io/utils", github + "acme/utils"}}
	for moduleAndVersions, want := range map[string]string{
		"github.com/a/b v1.0.0":                     "a/b/tree/v1.0.0",
		"github.com/a/b/v2 v2.0.0 v2.1.0":           "a/b/compare/v2.0.0...v2.1.0",
		"github.com/a/b/c/d/v2 v2.0.0 v2.1.0":       "a/b/compare/c/d/v2.0.0...c/d/v2.1.0",
		"github.com/a/b/c v0.1.0 " + pseudoVersion:  "a/b/compare/c/v0.1.0...abcdef1",
		"github.com/a/b v3.0.0+incompatible":        "a/b/tree/v3.0.0",
		"github.com/a/v2 v2.0.0":                    "a/v2/tree/v2.0.0",
		"k8s.io/api v0.30.0 v0.31.0":                "kubernetes/api/compare/v0.30.0...v0.31.0",
		"k8s.io/klog/v2 v2.1.0":                     "kubernetes/klog/tree/v2.1.0",
		"sigs.k8s.io/kustomize/kustomize/v5 v5.1.0": "kubernetes-sigs/kustomize/tree/kustomize/v5.1.0",
		"go.etcd.io/etcd/client/pkg/v3 v3.5.0":      "etcd-io/etcd/tree/client/pkg/v3.5.0",
		"go.opentelemetry.io/otel/sdk v1.2.0":       "open-telemetry/opentelemetry-go/tree/sdk/v1.2.0",
		"go.uber.org/zap v1.2.0":                    "uber-go/zap/tree/v1.2.0",
		"google.golang.org/grpc v1.2.0":             "grpc/grpc-go/tree/v1.2.0",
		"golang.org/x/exp " + pseudoVersion:         "golang/exp/tree/abcdef1",
		"gopkg.in/yaml.v3 v3.0.1":                   "go-yaml/yaml/tree/v3.0.1",
		"gopkg.in/acme/gear.v2 v2.0.1":              "acme/gear/tree/v2.0.1",
		"go.acme.dev/gear/api v1.0.0":               "acme/go-gear/tree/api/v1.0.0",
		"k8s.io/utils v1.0.0":                       "acme/utils/tree/v1.0.0",
		"google.golang.org/grpcish v1.0.0":          "",
		"example.com/a/b v1.0.0":                    "",
		"github.com/a v1.0.0":                       "",
	} {
		words := strings.Fields(moduleAndVersions)
		var from, to Requirement
		for _, version := range words[1:] {
			from, to = to, Requirement{origins: []origin{{kind: goModule, source: words[0], version: version}}}
		}
		if got := URL("go.mod", words[0], from, to, own); strings.TrimPrefix(got, github) != want {
			t.Errorf("%s: got %q, want %q", moduleAndVersions, got, want)
		}
	}
}
