package fetch

import (
	"context"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/input/deps"
)

// addCompanions gives the snapshots' manifests the other files that they are read with, such as a workspace's.
// People share snapshots, so neither keeps its credentials.
func (s *Session) addCompanions(ctx context.Context, snaps ...*snapshot.Snapshot) error {
	var commits, paths []string
	for _, snap := range snaps {
		for i, module := range snap.Modules {
			if deps.IsManifest(module.Path) { // any other file is read for an upstream's version, and then dropped
				snap.Modules[i].From = redacted(module.From)
				snap.Modules[i].To = redacted(module.To)
			}
			if wanted := companionsOf(module, snap); len(wanted) > 0 {
				commits = append(commits, snap.From.SHA, snap.To.SHA)
				paths = append(paths, wanted...)
			}
		}
	}
	if len(paths) == 0 {
		return nil
	}
	if err := s.loadFiles(ctx, sortedSet(commits), sortedSet(paths)); err != nil {
		return err
	}
	for _, snap := range snaps {
		for i, module := range snap.Modules {
			for _, path := range companionsOf(module, snap) {
				file := snapshot.Companion{Path: path, From: s.excerpt(snap.From, module, path), To: s.excerpt(snap.To, module, path)}
				if file.From != nil || file.To != nil {
					snap.Modules[i].Companions = append(snap.Modules[i].Companions, file)
				}
			}
		}
	}
	return nil
}

func companionsOf(module snapshot.Module, snap *snapshot.Snapshot) []string {
	if module.From == nil && module.To == nil {
		return nil
	}
	isNew := module.From == nil && snap.From.SHA != ""
	return deps.Companions(module.Path, !isNew && module.To != nil)
}

// excerpt gives what is kept of a companion that has been loaded, or nil if the end lacks it.
func (s *Session) excerpt(end snapshot.End, module snapshot.Module, path string) *string {
	texts, _ := s.cache.Files(end.SHA, []string{path})
	if texts == nil || texts[0] == nil {
		return nil
	}
	return redacted(new(deps.Excerpt(module.Path, path, *texts[0])))
}

func redacted(text *string) *string {
	if text == nil {
		return nil
	}
	return new(deps.Redact(*text))
}
