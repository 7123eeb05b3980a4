package artifacts

import (
	"context"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/hex"
	"errors"
	"io"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/templates"
)

// MostAssets is how many GitHub keeps on one release.
const MostAssets = 1000

const assetLimit = 2 << 30

// An Asset is a file that is to go on a GitHub release.
type Asset struct {
	Name, Path string
	Size       int64
	// Digest is in GitHub's form, "sha256:HEX".
	Digest string
}

var (
	accents     = regexp.MustCompile(`\p{Mn}`)
	notInAssets = regexp.MustCompile(`[^\w+@-]+`)
)

// AssetName is what GitHub calls a file: it has no folder and no accents, and periods for most other characters.
func AssetName(file string) string {
	base := path.Base(file)
	name := accents.ReplaceAllString(norm.NFD.String(base), "")
	name = notInAssets.ReplaceAllString(name, ".")
	if strings.HasPrefix(base, ".") || strings.LastIndex(name, ".") == 0 {
		name = "default" + name
	}
	return strings.Trim(name, ".")
}

// CheckAssets names every file that a GitHub release could not hold, or that is unlikely to be meant for the public.
func CheckAssets(files []templates.Download) error {
	if len(files) > MostAssets {
		return failure.WithHint(failure.Input("there are %d files to upload, and a release can have at most %d", len(files), MostAssets),
			"pack them into archives")
	}
	var faults []error
	byName := map[string]string{}
	for _, file := range files {
		name := AssetName(file.Name)
		other, isTaken := byName[strings.ToLower(name)]
		byName[strings.ToLower(name)] = file.Name
		switch {
		case strings.Contains("/"+file.Name, "/."):
			faults = append(faults, failure.Input("%s is hidden and may contain a secret; remove it or rename it", file.Name))
		case isTaken:
			faults = append(faults, failure.Input("%s and %s would both be the asset %s", other, file.Name, name))
		case file.Size == 0:
			faults = append(faults, failure.Input("%s is empty, and GitHub takes no empty asset", file.Name))
		case file.Size >= assetLimit:
			faults = append(faults, failure.Input("%s is too large: an asset must be under 2 GiB", file.Name))
		}
	}
	return errors.Join(faults...)
}

// Assets prepares the files of the tables for uploading. Each must still have the hash that its table shows.
func Assets(ctx context.Context, dir string, tables []templates.DownloadGroup) ([]Asset, error) {
	var assets []Asset
	for _, table := range tables {
		for _, file := range table.Files {
			name := filepath.Join(dir, file.Name)
			shown := sha512.New()
			digest := sha256.New()
			if err := stream(ctx, name, io.MultiWriter(shown, digest), func(int64) {}); err != nil {
				return nil, err
			}
			if hex.EncodeToString(shown.Sum(nil)) != file.SHA512 {
				return nil, failure.Input("%s changed while relnotes was reading it", name)
			}
			assets = append(assets, Asset{
				Name: AssetName(file.Name), Path: name, Size: file.Size, Digest: "sha256:" + hex.EncodeToString(digest.Sum(nil)),
			})
		}
	}
	slices.SortFunc(assets, func(a, b Asset) int { return strings.Compare(a.Name, b.Name) })
	return assets, nil
}

// LinkToAssets points the tables at the assets of the release with this tag.
func LinkToAssets(tables []templates.DownloadGroup, repositoryURL, tag string) {
	for _, table := range tables {
		for i, file := range table.Files {
			table.Files[i].URL = assetsURL(repositoryURL, tag) + AssetName(file.Name)
		}
	}
}

// MissingAssets lists those that a release's body links to, and that are not among the ones it has.
func MissingAssets(body, repositoryURL, tag string, has []string) []string {
	link := regexp.MustCompile(regexp.QuoteMeta(assetsURL(repositoryURL, tag)) + `([\w%+@~./-]*[\w+@-])`)
	var missing []string
	for _, found := range link.FindAllStringSubmatch(body, -1) {
		name, err := url.PathUnescape(found[1])
		isIt := func(other string) bool { return strings.EqualFold(name, other) }
		if err == nil && !slices.ContainsFunc(has, isIt) {
			missing = append(missing, name)
		}
	}
	slices.Sort(missing)
	return slices.Compact(missing)
}

func assetsURL(repositoryURL, tag string) string {
	return repositoryURL + "/releases/download/" + escapePath(tag) + "/"
}
