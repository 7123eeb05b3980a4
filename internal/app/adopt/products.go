package adopt

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/git/versions"
	"github.com/relnotes/relnotes/internal/input/deps"
)

// A Product is something that the repository releases under tags of its own: the main one, or a package.
type Product struct {
	// name is empty for the main product.
	name      string
	TagPrefix string
	// folder is empty for the top of the repository, and Changelog for a package that has none.
	folder, Changelog string
	manifests         []string
	// excluded are the paths that leave out packages with changelogs of their own.
	excluded []string
}

func (p Product) isPackage() bool { return p.name != "" }

// Paths is the filter that keeps the product's changes.
func (p Product) Paths() []string {
	if p.folder != "" {
		return []string{p.folder}
	}
	return p.excluded
}

// addProducts says which tags, folders and changelog belong to the main product, and which to each package.
func (e Evidence) addProducts(plan *Plan) {
	prefix := cmp.Or(plan.Main.TagPrefix, e.tagPrefix())
	if prefix != "" && !plan.sets("tag-prefix") {
		plan.set("The tags of the latest releases have a prefix", "tag-prefix: %s", quoted(prefix))
	}
	packages := e.packages()
	if len(packages) == 1 && packages[0].TagPrefix == prefix && packages[0].Changelog == "" {
		packages = nil // the only product merely has a folder of its name
	}
	plan.Main = e.mainProduct(prefix, packages)
	if len(packages) > 0 {
		plan.set("Some tags are named after folders with a manifest or a changelog", "%s", packagesYAML(packages))
	}
	if plan.Main.isPackage() {
		return
	}
	if plan.Main.folder != "" {
		plan.set("The main product's changelog is in its folder", "changelog: {file: %s}", quoted(plan.Main.Changelog))
	}
	if !plan.sets("path") {
		plan.choices.path = pathSetting("Each changelog is for the changes in its own folder", plan.Main.Paths())
	}
}

// mainProduct is what the tags with no prefix release. If there are none, it may be one of the packages.
func (e Evidence) mainProduct(prefix string, packages []Product) Product {
	if at := slices.IndexFunc(packages, func(p Product) bool { return p.TagPrefix == prefix }); at >= 0 {
		return packages[at]
	}
	main := Product{TagPrefix: prefix, Changelog: e.latestChangelog()}
	for _, p := range packages {
		if p.Changelog != "" {
			main.excluded = append(main.excluded, "!"+p.folder)
		}
	}
	root := os.DirFS(e.Root)
	if listsReleases(root, main.Changelog) {
		return main
	}
	if own, found := productIn(root, e.Name); found && own.Changelog != "" {
		main.folder, main.Changelog = own.folder, own.Changelog
	}
	return main
}

// packages has one for each prefix of tags that names a folder. Of two prefixes for a folder, the later one counts.
func (e Evidence) packages() []Product {
	root := os.DirFS(e.Root)
	var packages []Product
	seen := map[string]bool{"": true}
	for _, tag := range e.Tags {
		v, isVersion := versions.Parse(tag)
		if !isVersion || seen[v.Prefix] {
			continue
		}
		seen[v.Prefix] = true
		name := strings.Trim(v.Prefix, "@/-_.")
		p, found := productIn(root, name)
		if !found && strings.HasPrefix(v.Prefix, "@") { // npm's scope is no folder
			p, found = productIn(root, path.Base(name))
		}
		isTaken := slices.ContainsFunc(packages, func(other Product) bool { return other.folder == p.folder })
		if found && !isTaken {
			p.name, p.TagPrefix = name, v.Prefix
			packages = append(packages, p)
		}
	}
	slices.SortFunc(packages, func(a, b Product) int { return cmp.Compare(a.name, b.name) })
	return packages
}

// notPackages are folders that hold other people's packages, or samples.
var notPackages = []string{"node_modules", "vendor", "third_party", "testdata", "examples", "docs"}

// productIn looks for a folder of the name with a manifest or a changelog, at the top or one level down.
func productIn(root fs.FS, name string) (p Product, found bool) {
	if !fs.ValidPath(name) || name == "." {
		return p, false
	}
	folders := []string{name}
	top, _ := fs.ReadDir(root, ".") // a folder that cannot be read holds none
	for _, parent := range top {
		if parent.IsDir() && !strings.HasPrefix(parent.Name(), ".") && !slices.Contains(notPackages, parent.Name()) {
			folders = append(folders, path.Join(parent.Name(), name))
		}
	}
	for _, folder := range folders {
		p = Product{folder: folder}
		files, _ := fs.ReadDir(root, folder)
		for _, file := range files {
			if changelogName.MatchString(file.Name()) {
				p.Changelog = cmp.Or(p.Changelog, path.Join(folder, file.Name()))
			} else if slices.Contains(deps.Names(), file.Name()) {
				p.manifests = append(p.manifests, path.Join(folder, file.Name()))
			}
		}
		if p.Changelog != "" || len(p.manifests) > 0 {
			return p, true
		}
	}
	return Product{}, false
}

func packagesYAML(packages []Product) string {
	text := "packages:"
	for _, p := range packages {
		text += "\n  - name: " + quoted(p.name)
		text += "\n    tag-prefix: " + quoted(p.TagPrefix)
		text += "\n    path: " + list(p.Paths())
		if len(p.manifests) > 0 {
			text += "\n    manifest: " + list(p.manifests)
		}
		text += "\n    changelog: {file: " + quoted(cmp.Or(p.Changelog, path.Join(p.folder, "CHANGELOG.md"))) + "}"
	}
	return text
}

// tagPrefix is the commonest among the latest releases, unless tags with no prefix are still in use.
func (e Evidence) tagPrefix() string {
	// A prefix that has had this many releases since the last tag without one has taken its place.
	const successor = 20
	counts := map[string]int{}
	commonest := ""
	for _, tag := range e.Tags {
		v, isVersion := versions.Parse(tag)
		if !isVersion {
			continue
		}
		if v.Prefix == "" {
			return ""
		}
		counts[v.Prefix]++
		if counts[v.Prefix] > counts[commonest] {
			commonest = v.Prefix
		}
		if counts[commonest] == successor {
			break
		}
	}
	return commonest
}
