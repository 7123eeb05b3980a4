package dropin

import (
	"context"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/output/artifacts"
	"github.com/relnotes/relnotes/templates"
)

// downloads lists only Kubernetes' own archives, as the other tool does.
func (d *dropIn) downloads(ctx context.Context, version string) ([]templates.DownloadGroup, error) {
	if d.tars == "" {
		return nil, nil
	}
	files, err := artifacts.List(d.tars)
	if err != nil {
		return nil, err
	}
	groups := artifacts.DefaultGroups("kubernetes")
	for i, patterns := range [][]string{
		{"kubernetes.tar.gz", "kubernetes-src.tar.gz"}, {"kubernetes-client*.tar.gz"}, {"kubernetes-server*.tar.gz"}, {"kubernetes-node*.tar.gz"},
	} {
		groups[i].Patterns = patterns
	}
	files = slices.DeleteFunc(files, func(file templates.Download) bool {
		return strings.Contains(file.Name, "/") || !slices.ContainsFunc(groups, func(g artifacts.Group) bool { return g.Takes(file.Name) })
	})
	// The other tool has the source archives in this order.
	if at := slices.IndexFunc(files, func(file templates.Download) bool { return file.Name == "kubernetes.tar.gz" }); at > 0 {
		files = slices.Concat(files[at:at+1], files[:at], files[at+1:])
	}
	defer d.console.EndProgress()
	if err := artifacts.Hash(ctx, d.tars, files, d.console.Progress); err != nil {
		return nil, err
	}
	prefix := "https://dl.k8s.io"
	if d.bucket != "kubernetes-release" && d.bucket != "" {
		prefix = "https://storage.googleapis.com/" + d.bucket
	}
	return artifacts.Arrange(files, groups, artifacts.Location(prefix+"/{version}/{file}", "", version)), nil
}
