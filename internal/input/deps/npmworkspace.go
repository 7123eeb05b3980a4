package deps

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
)

const (
	pnpmWorkspace = "pnpm-workspace.yaml"
	yarnSettings  = ".yarnrc.yml"
	npmSettings   = ".npmrc"
)

// catalogs hold the versions that packages ask for with "catalog:". pnpm, Yarn and Bun write them alike.
type catalogs struct {
	Catalog  map[string]string
	Catalogs map[string]map[string]string
}

// An npmWorkspace is what the files in and above a package's folder say about its dependencies.
type npmWorkspace struct {
	// catalogs has the nearest first.
	catalogs []catalogs
	// registries are by scope, such as "@acme". The one for all other packages has the scope "".
	registries map[string]string
	// rootOfMembers is the package.json at the top of the nearest workspace, if there is one.
	rootOfMembers string
	// linksByName is set if a dependency with a plain version may be a member.
	linksByName bool
}

func readNPMWorkspace(file string, files Files) (npmWorkspace, error) {
	w := npmWorkspace{registries: map[string]string{}}
	for _, companion := range files.among(above(file, npmSettings, pnpmWorkspace, yarnSettings, "package.json")) {
		var err error
		switch path.Base(companion) {
		case npmSettings:
			w.addNPMSettings(files[companion])
		case "package.json":
			err = w.addPackage(companion, files[companion])
		default:
			err = w.addYAML(companion, files[companion])
		}
		if err != nil {
			return w, unparsable(file, companion, err)
		}
	}
	return w, nil
}

// npmSetting matches the lines of .npmrc that say where packages come from.
var npmSetting = regexp.MustCompile(`(?m)^[ \t]*"?(?:(@[^:\s]+):)?(registry|link-workspace-packages)"?[ \t]*=[ \t]*["']?([^\s"']+)`)

func registryLines(npmrc string) string {
	return withoutCredentials(strings.Join(npmSetting.FindAllString(npmrc, -1), "\n"))
}

func (w *npmWorkspace) addNPMSettings(text string) {
	for _, m := range slices.Backward(npmSetting.FindAllStringSubmatch(text, -1)) { // the last line counts
		if scope, key, value := m[1], m[2], m[3]; key == "registry" {
			w.addRegistry(scope, value)
		} else if value != "false" {
			w.linksByName = true
		}
	}
}

func (w *npmWorkspace) addPackage(file, text string) error {
	var manifest npmManifest
	if err := decodeJSON(text, &manifest); err != nil {
		return err
	}
	// A package that is published to a private registry has the rest of its scope there.
	if scope := scopeOf(manifest.Name); scope != "" && !isPublicRegistry(manifest.PublishConfig.Registry) {
		w.addRegistry(scope, manifest.PublishConfig.Registry)
	}
	if manifest.Workspaces == nil {
		return nil
	}
	w.rootOfMembers = cmp.Or(w.rootOfMembers, file)
	w.linksByName = true
	var nested catalogs
	if manifest.Workspaces[0] == '{' {
		if err := decodeJSON(string(manifest.Workspaces), &nested); err != nil {
			return err
		}
	}
	w.catalogs = append(w.catalogs, nested, manifest.catalogs)
	return nil
}

func (w *npmWorkspace) addYAML(file, text string) error {
	type yarnRegistry struct {
		Server string `yaml:"npmRegistryServer"`
	}
	var settings struct {
		Catalogs catalogs `yaml:",inline"`
		// These are pnpm's.
		Packages   []string
		Links      string `yaml:"linkWorkspacePackages"`
		Registry   string
		Registries map[string]string
		// These are Yarn's.
		Default yarnRegistry            `yaml:",inline"`
		Scopes  map[string]yarnRegistry `yaml:"npmScopes"`
	}
	if err := decodeYAML(text, &settings); err != nil {
		return err
	}
	w.catalogs = append(w.catalogs, settings.Catalogs)
	if len(settings.Packages) > 0 {
		w.rootOfMembers = cmp.Or(w.rootOfMembers, path.Join(path.Dir(file), "package.json"))
	}
	w.linksByName = w.linksByName || cmp.Or(settings.Links, "false") != "false"
	w.addRegistry("", cmp.Or(settings.Registry, settings.Registries["default"], settings.Default.Server))
	for scope, registry := range settings.Registries {
		w.addRegistry(scope, registry)
	}
	for scope, registry := range settings.Scopes {
		w.addRegistry("@"+scope, registry.Server)
	}
	return nil
}

// addRegistry keeps the one that a nearer file has named.
func (w *npmWorkspace) addRegistry(scope, registry string) {
	w.registries[scope] = cmp.Or(w.registries[scope], registry)
}

func (w *npmWorkspace) hasOtherRegistry(name string) bool {
	registry := cmp.Or(w.registries[scopeOf(name)], w.registries[""])
	return registry != "" && !isPublicRegistry(registry)
}

// resolve looks up a specifier that names a catalog, and gives any other as it is.
func (w *npmWorkspace) resolve(name, specifier string) (resolved string, isKnown bool) {
	catalog, namesCatalog := strings.CutPrefix(specifier, "catalog:")
	if !namesCatalog {
		return specifier, true
	}
	catalog = cmp.Or(strings.TrimSpace(catalog), "default")
	for _, c := range w.catalogs {
		if catalog == "default" {
			resolved = cmp.Or(resolved, c.Catalog[name])
		}
		resolved = cmp.Or(resolved, c.Catalogs[catalog][name])
	}
	return resolved, resolved != ""
}

func scopeOf(name string) string {
	if scope, _, isScoped := strings.Cut(name, "/"); isScoped {
		return scope
	}
	return ""
}
