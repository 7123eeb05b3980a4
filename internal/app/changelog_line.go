package app

import (
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/git/versions"
)

const linePlaceholder = "{line}"

// A changelogFile is a file with the releases that go into it.
type changelogFile struct {
	path   string
	drafts []draft
}

// byFile keeps the order of the drafts.
func (o ChangelogOptions) byFile(drafts []draft) ([]changelogFile, error) {
	if !strings.Contains(o.File, linePlaceholder) {
		return []changelogFile{{o.File, drafts}}, nil
	}
	var files []changelogFile
	for _, d := range drafts {
		name := d.release.Name
		if !d.release.To.IsTag && o.Version == "" && d.release.NextVersion != "" {
			name = d.release.NextVersion
		}
		path, err := o.fileFor(name)
		if err != nil {
			return nil, err
		}
		at := slices.IndexFunc(files, func(f changelogFile) bool { return f.path == path })
		if at < 0 {
			at = len(files)
			files = append(files, changelogFile{path: path})
		}
		files[at].drafts = append(files[at].drafts, d)
	}
	return files, nil
}

// fileFor is the CHANGELOG of the release with that name.
func (o ChangelogOptions) fileFor(name string) (string, error) {
	if !strings.Contains(o.File, linePlaceholder) {
		return o.File, nil
	}
	version, isVersion := versions.Parse(name)
	if !isVersion {
		return "", failure.WithHint(failure.Input("%s needs a version's X.Y for {line}, and %q is no version", o.File, name),
			"name the release with --version, or name the file in full")
	}
	spellings := version.Line().Spellings()
	line := spellings[0]
	if padded := spellings[len(spellings)-1]; strings.HasPrefix(version.Bare(), padded) {
		line = padded
	}
	return strings.ReplaceAll(o.File, linePlaceholder, line), nil
}
