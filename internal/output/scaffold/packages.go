package scaffold

import (
	"slices"
	"strconv"
	"strings"

	"github.com/relnotes/relnotes/config"
	"github.com/relnotes/relnotes/internal/git/versions"
)

// A Package is one of the things that the workflows release.
type Package struct {
	// Name is empty for a main product that only the top-level keys describe.
	Name    string
	TagGlob string
	// IsMain is true of the one that the release branches belong to.
	IsMain bool
}

// Packages lists what a configuration with packages releases, and nothing for any other.
// The main product is among them if it has an entry or a release.
func Packages(c *config.Config, tags []string, globOf func(tagPrefix string) string) []Package {
	var packages []Package
	for _, p := range c.Packages {
		prefix, _ := c.TagsOf(p)
		packages = append(packages, Package{Name: p.Name, TagGlob: globOf(prefix), IsMain: c.IsMain(p)})
	}
	if len(packages) == 0 || slices.ContainsFunc(c.Packages, c.IsMain) {
		return packages
	}
	if releases := (versions.Scheme{Prefix: c.TagPrefix}).Releases(versions.Named(tags)); len(releases) == 0 {
		return packages
	}
	return slices.Insert(packages, 0, Package{TagGlob: globOf(c.TagPrefix), IsMain: true})
}

// tagGlobs are the items of the list of tags that start a workflow.
func (p Project) tagGlobs() string {
	if len(p.Packages) == 0 {
		return strconv.Quote(p.TagGlob)
	}
	var globs []string
	for _, each := range p.Packages {
		if glob := strconv.Quote(each.TagGlob); !slices.Contains(globs, glob) {
			globs = append(globs, glob)
		}
	}
	return strings.Join(globs, ", ")
}

// forPackages fits a workflow to the packages. Those that a tag starts need little, since the tag chooses its package.
func (p Project) forPackages(w workflow, text string) string {
	switch {
	case len(p.Packages) == 0:
		return text
	case w.name == draftWorkflow:
		return p.draftEachPackage(text)
	case w.command == "changelog":
		return strings.NewReplacer(
			"  file: "+p.Changelog, "  args: --fallback-file="+p.Changelog,
			"release to "+p.Changelog, "release to its package's changelog").Replace(text)
	}
	return text
}

// draftEachPackage gives the draft workflow a job for each package. A release branch drafts only the main product.
func (p Project) draftEachPackage(workflow string) string {
	const job, lastInput = "  draft:\n", "          to: ${{ github.ref_name }}\n"
	matrix := "    strategy:\n      fail-fast: false\n      max-parallel: 2\n      matrix:\n        include:\n"
	for _, each := range p.Packages {
		matrix += "          - {package: " + strconv.Quote(each.Name) + ", main: " + strconv.FormatBool(each.IsMain) + "}\n"
	}
	const perPackage = "          args: --package=${{ matrix.package }}\n" +
		"        if: matrix.main || github.event_name != 'push' # release branches are the main product's\n"
	return strings.NewReplacer(job, job+matrix, lastInput, lastInput+perPackage).Replace(workflow)
}
