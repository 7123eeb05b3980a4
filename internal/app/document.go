package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/markdown/outline"
	"github.com/relnotes/relnotes/internal/output/artifacts"
	"github.com/relnotes/relnotes/notes"
	"github.com/relnotes/relnotes/templates"
)

// DocumentOptions say how a release is written.
type DocumentOptions struct {
	ReleaseOptions
	// Template is a built-in one's name, or a file.
	Template string
	// DefaultTemplate is the command's own, which a file that only redefines parts changes.
	DefaultTemplate        string
	Links                  bool
	Artifacts, DownloadURL string
	Sections               []string
	// Vars are KEY=VALUE.
	Vars []string
	// Report is the file for the account.
	Report string

	// printsVars is set for a format that shows every variable, with no template.
	printsVars bool
	// skipsTemplate is set for any format that is made without the template.
	skipsTemplate bool
}

// A draft is a release that is ready to be rendered.
type draft struct {
	snap     *snapshot.Snapshot
	release  *notes.Release
	template *templates.Template
	options  templates.Options
}

// A layout is what a document takes from local files.
type layout struct {
	DocumentOptions
	template    *templates.Template
	handwritten []string
	vars        map[string]string
	downloads   []templates.Download
}

// readLayout comes first, so that its faults show before any request is made.
func (a *App) readLayout(o DocumentOptions) (l layout, err error) {
	l.DocumentOptions = o
	if l.template, err = a.loadTemplate(o.Template, cmp.Or(o.DefaultTemplate, templates.Default)); err != nil {
		return l, a.blameProject(o.Template, err)
	}
	for _, warning := range l.template.Warnings() {
		a.Listener.Warn(warning)
	}
	if l.handwritten, err = a.readSections(o.Sections); err != nil {
		return l, err
	}
	if u, err := url.Parse(o.DownloadURL); o.DownloadURL != "" && (err != nil || u.Host == "") {
		return l, failure.Input("--download-url %q is not a URL such as https://dl.example.com", o.DownloadURL)
	}
	l.vars = map[string]string{}
	for _, pair := range o.Vars {
		key, value, found := strings.Cut(pair, "=")
		if !found || key == "" {
			return l, failure.Input("--var %q is not KEY=VALUE", pair)
		}
		l.vars[key] = value
		// The configuration's variables serve every command's template.
		if !o.printsVars && !l.template.ReadsVar(key) && !slices.Contains(a.Config.Var, pair) {
			a.Listener.Warn(fmt.Sprintf("--var %s is not used: the template %s never names .Vars.%[1]s", key, o.Template))
		}
	}
	if o.Artifacts != "" {
		l.downloads, err = artifacts.List(o.Artifacts)
	}
	return l, err
}

// complete adds what depends on the release.
func (a *App) complete(ctx context.Context, l layout, release *notes.Release) (templates.Options, error) {
	defer a.Listener.EndProgress()
	err := artifacts.Hash(ctx, l.Artifacts, l.downloads, a.Listener.Progress)
	location := artifacts.Location(l.DownloadURL, release.Repository.URL, release.Name)
	return templates.Options{
		NoLinks: !l.Links, Handwritten: l.handwritten, Vars: l.vars, Images: a.images(release),
		Downloads: artifacts.Arrange(l.downloads, a.downloadGroups(release), location),
	}, err
}

// A builder is App.Release, or another way to the release of a document.
type builder func(context.Context, ReleaseOptions) (*snapshot.Snapshot, *notes.Release, error)

func (a *App) draft(ctx context.Context, o DocumentOptions, build builder) (d draft, err error) {
	l, err := a.readLayout(o)
	if err != nil {
		return d, err
	}
	d.template = l.template
	if d.snap, d.release, err = build(ctx, l.releaseOptions()); err != nil {
		return d, err
	}
	d.options, err = a.complete(ctx, l, d.release)
	return d, err
}

func (a *App) readSections(files []string) ([]string, error) {
	var sections []string
	for _, file := range files {
		text, err := a.Files.Read(file)
		if err != nil {
			return nil, a.blameProject(file, err)
		}
		text = strings.TrimPrefix(text, outline.FrontMatter(text))
		if strings.TrimSpace(text) != "" {
			sections = append(sections, withHeading(text, file))
		}
	}
	return sections, nil
}

func (a *App) loadTemplate(name, commandsOwn string) (*templates.Template, error) {
	if slices.Contains(templates.Names(), name) {
		return templates.Builtin(name)
	}
	text, err := a.Files.Read(name)
	if looksLikeAName := !strings.ContainsAny(name, `./\`); errors.Is(err, fs.ErrNotExist) && looksLikeAName {
		return templates.Builtin(strings.ToLower(name))
	}
	if err != nil {
		return nil, err
	}
	template, err := templates.Parse(name, text)
	if err != nil {
		return nil, err
	}
	return template.Over(commandsOwn)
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

func (a *App) downloadGroups(release *notes.Release) []artifacts.Group {
	if len(a.Config.Downloads) == 0 {
		return artifacts.DefaultGroups(path.Base(release.Repository.Name))
	}
	var groups []artifacts.Group
	for _, group := range a.Config.Downloads {
		groups = append(groups, artifacts.Group(group))
	}
	return groups
}

func (a *App) images(release *notes.Release) []templates.Image {
	var images []templates.Image
	for _, image := range a.Config.Images {
		if !strings.ContainsAny(path.Base(image.Name), ":@") && !strings.Contains(image.Name, "{version}") {
			image.Name += ":{version}"
		}
		name := strings.ReplaceAll(image.Name, "{version}", release.Name)
		page := strings.ReplaceAll(image.URL, "{version}", release.Name)
		images = append(images, templates.Image{Name: name, URL: page, Architectures: append([]string{}, image.Architectures...)})
	}
	return images
}
