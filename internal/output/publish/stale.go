package publish

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/relnotes/relnotes/internal/github"
)

// assetCommits say, by an asset's ID, which commit relnotes uploaded it for. A draft's marker keeps them.
type assetCommits map[int64]string

// parseAssetCommits reads what String has written.
func parseAssetCommits(text string) assetCommits {
	commits := assetCommits{}
	for group := range strings.SplitSeq(text, ";") {
		commit, ids, _ := strings.Cut(group, ":")
		for number := range strings.SplitSeq(ids, ",") {
			if id, err := strconv.ParseInt(number, 10, 64); err == nil {
				commits[id] = commit
			}
		}
	}
	return commits
}

// String has the form COMMIT:ID,ID;COMMIT:ID.
func (c assetCommits) String() string {
	ids := map[string][]string{}
	for _, id := range slices.Sorted(maps.Keys(c)) {
		ids[c[id]] = append(ids[c[id]], strconv.FormatInt(id, 10))
	}
	var groups []string
	for _, commit := range slices.Sorted(maps.Keys(ids)) {
		groups = append(groups, commit+":"+strings.Join(ids[commit], ","))
	}
	return strings.Join(groups, ";")
}

// assetCommits are those of the release once this run's files are on it.
func (want Release) assetCommits(r *remoteRelease) assetCommits {
	const digits = 12
	commits := assetCommits{}
	if r == nil {
		return commits
	}
	recorded := parseBody(r.GetBody()).assets
	uploads := want.uploadNames()
	for _, asset := range r.Assets {
		if uploads[strings.ToLower(asset.GetName())] {
			commits[asset.GetID()] = want.Commit[:min(digits, len(want.Commit))]
		} else if commit, isOurs := recorded[asset.GetID()]; isOurs {
			commits[asset.GetID()] = commit
		}
	}
	return commits
}

// uploadNames are in lower case, since GitHub tells no assets apart by case.
func (want Release) uploadNames() map[string]bool {
	names := map[string]bool{}
	for _, file := range want.Upload {
		names[strings.ToLower(file.Name)] = true
	}
	return names
}

// staleAssets are the names, by ID, of those that relnotes uploaded for another commit and that this run does not replace.
func (want Release) staleAssets(r *remoteRelease) map[int64]string {
	stale := map[int64]string{}
	if r == nil {
		return stale
	}
	commits := want.assetCommits(r)
	for _, asset := range r.Assets {
		if commit, isOurs := commits[asset.GetID()]; isOurs && !strings.HasPrefix(want.Commit, commit) {
			stale[asset.GetID()] = asset.GetName()
		}
	}
	return stale
}

// staleWarning names the stale assets that would be public. It is empty if there are none.
func (p *publication) staleWarning() string {
	names := slices.Sorted(maps.Values(p.want.staleAssets(p.current)))
	isCleared := len(p.want.Upload) > 0 && p.current.GetDraft()
	if len(names) == 0 || isCleared {
		return ""
	}
	return "these assets were uploaded for another commit than the one that the notes end at: " + strings.Join(names, ", ")
}

// removeAsset looks once more, since what a person has published meanwhile must keep its assets.
func (p *publication) removeAsset(ctx context.Context, id int64) error {
	return p.Client.Write(ctx, writePermission, func(ctx context.Context) (github.Request, error) {
		if err := p.look(ctx); err != nil {
			return nil, err
		}
		if !p.current.GetDraft() {
			return nil, changedMeanwhile("published")
		}
		if _, isThere := p.want.staleAssets(p.current)[id]; !isThere {
			return nil, nil
		}
		return func(ctx context.Context) error {
			if _, err := p.Client.REST.Repositories.DeleteReleaseAsset(ctx, p.Owner, p.Name, id); unlessGone(err) != nil {
				return fmt.Errorf("removing an asset of another commit: %w", err)
			}
			return nil
		}, nil
	})
}
