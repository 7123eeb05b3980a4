package adopt

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"

	"github.com/relnotes/relnotes/internal/git/versions"
	"github.com/relnotes/relnotes/internal/output/changelog"
)

const changelogWord = `(?:changelog|changes|history|news|releases|release[-_]notes)`

var (
	changelogName = regexp.MustCompile(`(?i)^` + changelogWord + `\.md$`)
	// changelogOfLine matches paths such as CHANGELOG/CHANGELOG-1.2.md, changelogs/v1.2.md and CHANGELOG-1.2.md.
	changelogOfLine = regexp.MustCompile(
		`(?i)^((?:docs/)?(?:` + changelogWord + `s?/(?:` + changelogWord + `[-_])?|` + changelogWord + `[-_])v?)(\d+\.\d+)(\.md)$`)
)

// Changelog names the project's file, or the one that it would have. If each line has a file, {line} stands for X.Y.
func (e Evidence) Changelog() string {
	return changelogOfLine.ReplaceAllString(e.latestChangelog(), "${1}{line}${3}")
}

// latestChangelog is the file that has the newest releases.
func (e Evidence) latestChangelog() string {
	root := os.DirFS(e.Root)
	ofLine := latestChangelogOfLine(root)
	entries, _ := fs.ReadDir(root, ".") // a folder that cannot be read holds none
	for _, entry := range entries {
		if changelogName.MatchString(entry.Name()) && (ofLine == "" || listsReleases(root, entry.Name())) {
			return entry.Name()
		}
	}
	if ofLine != "" {
		return ofLine
	}
	return "CHANGELOG.md"
}

// listsReleases tells a changelog in use, whose older lines were moved to other files, from a mere index of those files.
func listsReleases(root fs.FS, name string) bool {
	text, _ := fs.ReadFile(root, name)                                               // one that cannot be read lists none
	isRelease := func(d changelog.Described) bool { return d.Version.Numbers() > 2 } // an index has headings for lines
	return slices.ContainsFunc(changelog.Read(string(text)).Versions(), isRelease)
}

func latestChangelogOfLine(root fs.FS) (name string) {
	var latest versions.Line
	for _, folder := range []string{".", "*", "docs/*"} {
		paths, _ := fs.Glob(root, path.Join(folder, "*.md")) // the patterns are well formed
		for _, candidate := range paths {
			match := changelogOfLine.FindStringSubmatch(candidate)
			if match == nil {
				continue
			}
			if line, _ := versions.LineOf(match[2]); line.Compare(latest) >= 0 {
				name, latest = candidate, line
			}
		}
	}
	return name
}
