package publish

import (
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/textfile"
	"github.com/relnotes/relnotes/internal/github"
	"github.com/relnotes/relnotes/internal/output/artifacts"
)

// Uploads name the assets by what became of them or, after a dry run, would.
type Uploads struct {
	Added, Replaced, Equal []string
	// Unverified ones are on a published release and have the right size, but no digest to compare.
	Unverified []string
	// Removed ones were uploaded for another commit.
	Removed []string
	// Others are on the release, but not among the files.
	Others []string
}

// An assetStore is the side of a release that holds files.
type assetStore struct {
	Draft, Immutable bool
	UploadURL        string `json:"upload_url"`

	uploadTo github.UploadURL
	assets   []*github.Asset
}

func (p *publication) readStore(ctx context.Context) (*assetStore, error) {
	if p.current == nil { // a dry run has made no draft
		return &assetStore{Draft: true}, nil
	}
	path := p.path("/releases/%d", p.current.GetID())
	store, err := github.Get(ctx, p.Client, path, func(s *assetStore) bool { return s.UploadURL != "" })
	if err != nil {
		return nil, fmt.Errorf("reading the release: %w", err)
	}
	if store == nil {
		return nil, changedMeanwhile("deleted")
	}
	store.assets, err = github.List[github.Asset](ctx, p.Client, path+"/assets", nil)
	if err != nil {
		return nil, fmt.Errorf("listing assets: %w", err)
	}
	store.uploadTo, err = p.Client.UploadURL(store.UploadURL)
	return store, err
}

func (s *assetStore) find(name string) *github.Asset {
	for _, asset := range s.assets {
		if strings.EqualFold(asset.Name, name) {
			return asset
		}
	}
	return nil
}

func hasDigest(asset github.Asset) bool { return strings.HasPrefix(asset.Digest, "sha256:") }

// needs says whether to send the file. What people may have downloaded is never replaced.
func (s *assetStore) needs(file artifacts.Asset) (bool, error) {
	there := s.find(file.Name)
	isMissing := there == nil || !there.IsWhole()
	switch {
	case isMissing && s.Immutable:
		return false, failure.WithHint(failure.Input("the release is published and immutable, so %s cannot be added", file.Name),
			"make a new release, and pass --upload in the run that publishes it")
	case isMissing:
		return true, nil
	case there.Digest == file.Digest:
		return false, nil
	case s.Draft:
		return true, nil
	case !hasDigest(*there) && there.Size == file.Size:
		return false, nil
	}
	err := failure.Input("the published release has an asset %s that differs from %s", there.Name, file.Path)
	return false, failure.WithHint(err,
		"make a new release; or, unless this one is immutable, delete that asset on GitHub and run again")
}

// upload brings the assets up to date, one at a time as GitHub asks of writes. It sends none unless all can go.
func (p *publication) upload(ctx context.Context) error {
	if p.isFrozen() {
		return nil
	}
	store, err := p.readStore(ctx)
	if err != nil {
		return err
	}
	uploads := &p.result.Uploads
	var needed []artifacts.Asset
	for _, file := range p.want.Upload {
		isNeeded, err := store.needs(file)
		there := store.find(file.Name)
		switch {
		case err != nil:
			return err
		case isNeeded && there != nil && there.IsWhole():
			uploads.Replaced = append(uploads.Replaced, file.Name)
		case isNeeded:
			uploads.Added = append(uploads.Added, file.Name)
		case hasDigest(*there):
			uploads.Equal = append(uploads.Equal, file.Name)
		default:
			uploads.Unverified = append(uploads.Unverified, file.Name)
		}
		if isNeeded {
			needed = append(needed, file)
		}
	}
	stale := p.want.staleAssets(p.current)
	if !store.Draft {
		clear(stale)
	}
	names := p.want.uploadNames()
	for _, asset := range store.assets {
		if _, isStale := stale[asset.ID]; isStale {
			uploads.Removed = append(uploads.Removed, asset.Name)
		} else if !names[strings.ToLower(asset.Name)] {
			uploads.Others = append(uploads.Others, asset.Name)
		}
	}
	if total := len(p.want.Upload) + len(uploads.Others); total > artifacts.MostAssets {
		err := failure.Input("the release would have %d assets, and GitHub takes at most %d", total, artifacts.MostAssets)
		return failure.WithHint(err, "delete some on GitHub, or pack files into archives")
	}
	p.result.Changed = p.result.Changed || len(needed)+len(stale) > 0
	if p.dryRun {
		return nil
	}
	for _, id := range slices.Sorted(maps.Keys(stale)) {
		if err := p.removeAsset(ctx, id); err != nil {
			return err
		}
	}
	for i, file := range needed {
		p.want.Progress("uploading assets", i, len(needed))
		if err := p.put(ctx, store, file); err != nil {
			return fmt.Errorf("uploading %s: %w", file.Path, err)
		}
	}
	return nil
}

func (p *publication) put(ctx context.Context, store *assetStore, file artifacts.Asset) error {
	content, err := os.Open(file.Path)
	if err != nil {
		return textfile.Unreadable(file.Path, err)
	}
	defer content.Close()
	// Only the first try of a plain addition goes by the earlier reading. A deletion must be sure of a draft.
	mustRead := store.find(file.Name) != nil
	return p.Client.Write(ctx, writePermission, func(ctx context.Context) (_ github.Request, err error) {
		if mustRead {
			store, err = p.readStore(ctx)
			if err != nil {
				return nil, err
			}
		}
		mustRead = true
		isNeeded, err := store.needs(file)
		if isNeeded {
			return func(ctx context.Context) error { return p.replace(ctx, store, file, content) }, nil
		}
		if err == nil && !hasDigest(*store.find(file.Name)) {
			p.result.Uploads.Unverified = append(p.result.Uploads.Unverified, file.Name)
		}
		return nil, err
	})
}

// replace uploads the file, after deleting any asset that holds its name.
func (r Repository) replace(ctx context.Context, store *assetStore, file artifacts.Asset, content io.ReaderAt) error {
	if old := store.find(file.Name); old != nil {
		_, err := r.Client.REST.Repositories.DeleteReleaseAsset(ctx, r.Owner, r.Name, old.ID)
		if unlessGone(err) != nil {
			return err
		}
	}
	saved, err := r.Client.Upload(ctx, store.uploadTo, file.Name, io.NewSectionReader(content, 0, file.Size))
	switch {
	case err != nil:
		return err
	case saved.Name != file.Name:
		err = fmt.Errorf("GitHub named the asset %s, and not %s", saved.Name, file.Name)
		return failure.WithHint(err, "give the file that name")
	case saved.Size != file.Size, hasDigest(saved) && saved.Digest != file.Digest:
		return github.Incomplete("an asset that differs from the file")
	}
	return nil
}
