package cli

import (
	"context"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/textfile"
	"github.com/relnotes/relnotes/internal/markdown/outline"
	"github.com/relnotes/relnotes/internal/output/artifacts"
	"github.com/relnotes/relnotes/notes"
	"github.com/relnotes/relnotes/templates"
)

// documentFlags say how a release is written.
type documentFlags struct {
	template               string
	links                  bool
	artifacts, downloadURL string
	sections               []string
}

func (d *documentFlags) register(flags *pflag.FlagSet, template string) {
	flags.StringVarP(&d.template, "template", "t", template, "a built-in template's `name`, or a file")
	flags.BoolVar(&d.links, "links", true, "link numbers and logins; --links=false gives (#123, @login)")
	flags.StringVar(&d.artifacts, "artifacts", "", "list the files in this `folder` as downloads, with their hashes")
	flags.StringVar(&d.downloadURL, "download-url", "", "link downloads as `URL`/VERSION/FILE (default: the GitHub release's assets)")
	flags.StringArrayVar(&d.sections, "section", nil, "add a hand-written section from this markdown `file`; repeatable")
}

// A writer has read everything local, so that its faults show before any request is made.
type writer struct {
	flags       *documentFlags
	template    *templates.Template
	handwritten []string
	files       []templates.Download
}

func newWriter(flags *documentFlags) (w *writer, err error) {
	w = &writer{flags: flags}
	if w.template, err = loadTemplate(flags.template); err != nil {
		return nil, err
	}
	for _, file := range flags.sections {
		text, err := textfile.Read(file)
		if err != nil {
			return nil, err
		}
		if text = frontMatter.ReplaceAllString(text, ""); strings.TrimSpace(text) != "" {
			w.handwritten = append(w.handwritten, withHeading(text, file))
		}
	}
	if u, err := url.Parse(flags.downloadURL); flags.downloadURL != "" && (err != nil || u.Host == "") {
		return nil, failure.Input("--download-url %q is not a URL such as https://dl.example.com", flags.downloadURL)
	}
	if flags.artifacts != "" {
		w.files, err = artifacts.List(flags.artifacts)
	}
	return w, err
}

var frontMatter = regexp.MustCompile(`\A---\n\w+:(?s:.*?)\n---\n`)

func loadTemplate(name string) (*templates.Template, error) {
	_, err := os.Stat(name)
	looksLikeAName := err != nil && !strings.ContainsAny(name, `./\`)
	if lower := strings.ToLower(name); looksLikeAName || name == lower && slices.Contains(templates.Names(), name) {
		return templates.Builtin(lower)
	}
	text, err := textfile.Read(name)
	if err != nil {
		return nil, err
	}
	return templates.Parse(name, text)
}

// withHeading names a section that has no heading of its own after its file: known-issues.md gives "Known Issues".
func withHeading(text, file string) string {
	headings := outline.Headings(text)
	if len(headings) > 0 {
		if lead := strings.TrimSpace(text[:headings[0].Start]); lead == "" || (strings.HasPrefix(lead, "<!--") && strings.HasSuffix(lead, "-->")) {
			return text
		}
	}
	name := strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
	return "## " + new(notes.Release).DisplayName(strings.ToLower(strings.ReplaceAll(name, "_", "-"))) + "\n\n" + outline.Fit(3, text)
}

// A draft is a release that is ready to be rendered.
type draft struct {
	snap     *snapshot.Snapshot
	release  *notes.Release
	template *templates.Template
	options  templates.Options
}

func (a *app) draft(ctx context.Context, r *releaseFlags, flags *documentFlags, rangeArgs []string) (d draft, err error) {
	w, err := newWriter(flags)
	if err != nil {
		return d, err
	}
	if d.snap, d.release, err = a.buildRelease(ctx, r, rangeArgs); err != nil {
		return d, err
	}
	d.template = w.template
	d.options, err = a.documentOptions(ctx, w, d.release)
	return d, err
}

// documentOptions completes what the document has beside the release, now that its name is known.
func (a *app) documentOptions(ctx context.Context, w *writer, release *notes.Release) (templates.Options, error) {
	defer a.console.EndProgress()
	if err := artifacts.Hash(ctx, w.flags.artifacts, w.files, a.console.Progress); err != nil {
		return templates.Options{}, err
	}
	groups := artifacts.DefaultGroups(path.Base(release.Repository.Name))
	if len(a.config.Downloads) > 0 {
		groups = nil
	}
	for _, group := range a.config.Downloads {
		groups = append(groups, artifacts.Group(group))
	}
	opts := templates.Options{
		NoLinks: !w.flags.links, Handwritten: w.handwritten,
		Downloads: artifacts.Arrange(w.files, groups, artifacts.Location(w.flags.downloadURL, release.Repository.URL, release.Name)),
	}
	for _, image := range a.config.Images {
		if !strings.ContainsAny(path.Base(image.Name), ":@") && !strings.Contains(image.Name, "{version}") {
			image.Name += ":{version}"
		}
		opts.Images = append(opts.Images, templates.Image{
			Name: strings.ReplaceAll(image.Name, "{version}", release.Name), Architectures: append([]string{}, image.Architectures...),
		})
	}
	return opts, nil
}
