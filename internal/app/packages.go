package app

import (
	"cmp"

	"github.com/relnotes/relnotes/internal/failure"
)

// ChangelogFile is the file to update when the command names none: the configured one, or else the fallback.
func (a *App) ChangelogFile(fallback string) (string, error) {
	configured := a.Config.Paths(a.Config.Changelog.File)[0]
	if file := cmp.Or(configured, fallback); file != "" {
		return file, nil
	}
	a.project.mayBeOutdated = true
	if a.Files.IsVirtual {
		return "", failure.WithHint(failure.Input("FILE is missing, and with no checkout changelog.file cannot name it"),
			"a configuration from GitHub may not choose a file on this machine; run this in a checkout, or as relnotes changelog CHANGELOG.md")
	}
	return "", failure.WithHint(failure.Input("FILE is missing"),
		"the file comes first: relnotes changelog CHANGELOG.md FROM..TO; or changelog.file can name it")
}
