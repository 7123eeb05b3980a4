package github

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// An Asset is a file of a release.
type Asset struct {
	ID   int64
	Name string
	// State is "starter" until an upload has finished.
	State string
	Size  int64
	// Digest is "sha256:HEX". Older assets and servers have none.
	Digest string
}

// IsWhole is false of what a broken upload leaves behind.
func (a Asset) IsWhole() bool { return a.State == "uploaded" }

// An UploadURL is where one release takes files, and is known to be safe for the token.
type UploadURL struct{ address url.URL }

// UploadURL checks a release's upload_url. It must be on the API's host, or on the upload host that belongs to that.
func (c *Client) UploadURL(template string) (UploadURL, error) {
	api := c.REST.BaseURL
	safeHosts := []string{strings.ToLower(api.Host), "uploads." + canonicalHost(api.Host)}
	address, _, _ := strings.Cut(template, "{")
	u, err := url.Parse(address)
	if err != nil || u.Scheme != api.Scheme || !slices.Contains(safeHosts, strings.ToLower(u.Host)) {
		return UploadURL{}, fmt.Errorf("refusing to send the token to %q, which is not where %s takes uploads", address, api.Host)
	}
	return UploadURL{*u}, nil
}

// Upload streams a file to a release, once. It may take any time, as long as it does not stall.
func (c *Client) Upload(ctx context.Context, to UploadURL, name string, content *io.SectionReader) (Asset, error) {
	var asset Asset
	to.address.RawQuery = url.Values{"name": {name}}.Encode()
	req, err := c.REST.NewUploadRequest(to.address.String(), content, content.Size(), "application/octet-stream")
	if err != nil {
		return asset, err
	}
	_, err = c.send(context.WithValue(ctx, uploadKey{}, true), req, &asset)
	if err == nil && !asset.IsWhole() {
		err = Incomplete("no asset in the response")
	}
	return asset, err
}

type uploadKey struct{}

func isUpload(req *http.Request) bool { return req.Context().Value(uploadKey{}) != nil }

// A watchedBody reports each time that the connection is ready for more.
type watchedBody struct {
	io.ReadCloser
	onRead func()
}

func (b watchedBody) Read(p []byte) (int, error) {
	defer b.onRead()
	return b.ReadCloser.Read(p)
}
