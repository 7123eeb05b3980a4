package githubtest

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
)

// uploadPrefix is where Enterprise Server takes uploads. The API's own paths take none.
const uploadPrefix = "/api/uploads"

const maxAssets = 1000

// Asset is a file of a release.
type Asset struct {
	ID            int
	Name, Content string
	Starter       bool // its upload never finished
}

func (s *Server) assetRoutes() []route {
	return []route{
		{regexp.MustCompile(`^GET /releases/(\d+)$`), s.getRelease},
		{regexp.MustCompile(`^GET /releases/(\d+)/assets$`), s.listAssets},
		{regexp.MustCompile(`^POST /releases/(\d+)/assets$`), s.uploadAsset},
		{regexp.MustCompile(`^DELETE /releases/assets/(\d+)$`), s.deleteAsset},
	}
}

func (s *Server) assetJSON(a Asset) obj {
	asset := obj{"id": a.ID, "name": a.Name, "size": len(a.Content), "state": "uploaded", "digest": nil}
	if a.Starter {
		asset["state"] = "starter"
	} else if !s.rules.NoDigests {
		asset["digest"] = fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(a.Content)))
	}
	return asset
}

func (s *Server) addAsset(r *Release, a Asset) Asset {
	s.assetsMade++
	a.ID = s.assetsMade
	r.Assets = append(r.Assets, a)
	return a
}

func (s *Server) listAssets(c call) response {
	r := s.release(c.number())
	if r == nil {
		return notFound()
	}
	return replyPage(paginate(c, r.Assets, 30, s.assetJSON))
}

var rewrittenInNames = regexp.MustCompile(`[^\w+@-]+`)

func (s *Server) uploadAsset(c call) response {
	r := s.release(c.number())
	name := strings.Trim(rewrittenInNames.ReplaceAllString(c.query.Get("name"), "."), ".")
	switch {
	case r == nil || !c.Upload:
		return notFound()
	case s.isImmutable(r):
		return replyMessage(http.StatusUnprocessableEntity, "Cannot upload assets to an immutable release.")
	case c.Body == "":
		return invalid("ReleaseAsset", "size", "custom", "size must be greater than or equal to 1")
	case slices.ContainsFunc(r.Assets, func(a Asset) bool { return strings.EqualFold(a.Name, name) }):
		return invalid("ReleaseAsset", "name", "already_exists", "")
	case len(r.Assets) >= maxAssets:
		return invalid("ReleaseAsset", "file_count", "custom", "file_count limited to 1000 assets per release")
	case c.fault == FaultHalfUpload:
		s.addAsset(r, Asset{Name: name, Content: c.Body, Starter: true})
		return timeout()
	case c.fault == FaultGarbledUpload:
		c.Body = "\x00" + c.Body[1:]
	}
	return replyJSON(http.StatusCreated, s.assetJSON(s.addAsset(r, Asset{Name: name, Content: c.Body})))
}

func (s *Server) deleteAsset(c call) response {
	for _, r := range s.releases {
		at := slices.IndexFunc(r.Assets, func(a Asset) bool { return a.ID == c.number() })
		switch {
		case at < 0:
		case s.isImmutable(r):
			return replyMessage(http.StatusUnprocessableEntity, "Cannot delete asset from an immutable release")
		default:
			r.Assets = slices.Delete(r.Assets, at, at+1)
			return reply(http.StatusNoContent, "", "")
		}
	}
	return notFound()
}
