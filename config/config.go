// Package config reads .relnotes.yaml: a project's conventions, and the flags that it always wants.
package config

import "time"

// Version is the newest format. A file with no version key has format 1.
const Version = 1

// A Config mirrors the file. A nil or empty field was not given.
type Config struct {
	Version int `json:"version,omitempty" jsonschema:"The format of this file: 1."`

	Preset string `json:"preset,omitempty" jsonschema:"A built-in configuration, which the other keys override. Default: kubernetes."`

	Readers       []string  `json:"readers,omitempty" jsonschema:"Where notes come from: blocks, tagged-lines, audience-blocks, changelog-files, titles, conventional-titles."`
	SilentTypes   *[]string `json:"silent-types,omitempty" jsonschema:"The types of conventional titles that need no note."`
	DirectCommits *bool     `json:"direct-commits,omitempty" jsonschema:"Read a commit without a pull request like a title. Default: only if it has a published type."`
	TitleRules    []Rule    `json:"rules,omitempty" jsonschema:"What a title, label or author means. They come before the preset's."`
	FoldUpdates   bool      `json:"fold-updates,omitempty" jsonschema:"Give one entry for a bot's updates of one dependency."`
	ReleaseYML    bool      `json:"release-yml,omitempty" jsonschema:"Follow the project's .github/release.yml."`
	UrgentKinds   []string  `json:"urgent-kinds,omitempty" jsonschema:"Types of blocks and tags of lines that make a note urgent."`
	UrgentTitle   string    `json:"urgent-title,omitempty" jsonschema:"The heading of urgent notes."`
	ShowAreas     bool      `json:"show-areas,omitempty" jsonschema:"Name a note's areas after its entry."`

	Labels         Labels    `json:"labels,omitzero" jsonschema:"What the project's labels mean."`
	GroupName      *string   `json:"group-name,omitempty" jsonschema:"The word before a note's groups. Default: SIG."`
	Sections       []Section `json:"sections,omitempty" jsonschema:"The headings, in order. A note goes under the first that takes it."`
	Spellings      []string  `json:"spellings,omitempty" jsonschema:"More words of labels that are not written with just a first capital."`
	Blocks         []string  `json:"blocks,omitempty" jsonschema:"The names of the blocks that contain notes. Default: release-note."`
	LineTags       bool      `json:"line-tags,omitempty" jsonschema:"Read each line that starts with [TAG] as a note of that kind."`
	TitleFallback  bool      `json:"title-fallback,omitempty" jsonschema:"Use the title of a pull request that has no note."`
	Bots           *[]string `json:"bots,omitempty" jsonschema:"Logins, with * as a wildcard, that open backports for others. Default: *-bot and *-robot."`
	NonePhrases    []string  `json:"none-phrases,omitempty" jsonschema:"More texts that say, like NONE, that no note is needed."`
	IgnoreWarnings []string  `json:"ignore-warnings,omitempty" jsonschema:"The codes of warnings to turn off, for every command."`

	Upstreams []Upstream `json:"upstreams,omitempty" jsonschema:"Other repositories that the project ships, whose notes are listed among its own."`

	ModuleRepos []ModuleRepo `json:"module-repos,omitempty" jsonschema:"The repositories of Go modules that have a path of their own. They come before the built-in ones."`

	Downloads []DownloadGroup `json:"downloads,omitempty" jsonschema:"The downloads tables, in order."`
	Images    []Image         `json:"images,omitempty" jsonschema:"The rows of the Container Images table."`
	Bump      Bump            `json:"bump,omitzero" jsonschema:"How the next version is suggested."`
	Check     Check           `json:"check,omitzero" jsonschema:"Settings for relnotes check."`
	Changelog Changelog       `json:"changelog,omitzero" jsonschema:"Settings for relnotes changelog."`
	Publish   Publish         `json:"publish,omitzero" jsonschema:"Settings for relnotes publish."`

	Packages []Package `json:"packages,omitempty" jsonschema:"The parts that are released apart. Their keys override the top-level ones."`

	// The rest are defaults for flags.
	Repo            string    `json:"repo,omitempty" jsonschema:"OWNER/NAME, with no host. GH_REPO overrides it."`
	TagPrefix       string    `json:"tag-prefix,omitempty" jsonschema:"What comes before the version in release tags."`
	TagPattern      string    `json:"tag-pattern,omitempty" jsonschema:"A regular expression for release tags that are not versions."`
	Template        string    `json:"template,omitempty" jsonschema:"The template of relnotes generate: a built-in one's name, or a file."`
	Format          string    `json:"format,omitempty" jsonschema:"The format of relnotes generate: markdown, json or html."`
	TOC             *bool     `json:"toc,omitempty" jsonschema:"Put a contents list on top of what relnotes generate writes."`
	Links           *bool     `json:"links,omitempty" jsonschema:"Link numbers and logins. Default: true."`
	Maps            []string  `json:"maps,omitempty" jsonschema:"Folders of maps."`
	Dependencies    *bool     `json:"dependencies,omitempty" jsonschema:"Compare go.mod files. Default: true."`
	GoMod           []string  `json:"go-mod,omitempty" jsonschema:"The go.mod files, by their path in the repository."`
	Manifest        []string  `json:"manifest,omitempty" jsonschema:"The package.json, Cargo.toml, pyproject.toml or go.mod files to compare."`
	NoIndirect      *bool     `json:"no-indirect,omitempty" jsonschema:"Leave out indirect Go modules."`
	NewContributors *bool     `json:"new-contributors,omitempty" jsonschema:"Find the people whose first merged pull request is in the range."`
	Var             []string  `json:"var,omitempty" jsonschema:"Pairs of the form KEY=VALUE, for templates."`
	Artifacts       string    `json:"artifacts,omitempty" jsonschema:"The folder of files to list as downloads."`
	DownloadURL     string    `json:"download-url,omitempty" jsonschema:"Where the downloads are served."`
	SectionFiles    []string  `json:"section-files,omitempty" jsonschema:"Markdown files with hand-written sections, as for --section."`
	IncludeLabel    []string  `json:"include-label,omitempty" jsonschema:"Keep only pull requests with one of these labels."`
	ExcludeLabel    []string  `json:"exclude-label,omitempty" jsonschema:"Leave out pull requests with one of these labels."`
	ExcludeAuthor   []string  `json:"exclude-author,omitempty" jsonschema:"Leave out pull requests by these logins."`
	Path            []string  `json:"path,omitempty" jsonschema:"Keep only pull requests that change a file under one of these globs."`
	SkipShipped     *bool     `json:"skip-shipped,omitempty" jsonschema:"Start a new minor release after the last patch of the line before it."`
	Thorough        *bool     `json:"thorough,omitempty" jsonschema:"Look up every commit."`
	Strict          *bool     `json:"strict,omitempty" jsonschema:"Exit 1 on any warning or missing note."`
	NoClone         *bool     `json:"no-clone,omitempty" jsonschema:"Never read commits from a checkout."`
	NoCache         *bool     `json:"no-cache,omitempty" jsonschema:"Neither read nor write the cache."`
	CacheDir        string    `json:"cache-dir,omitempty" jsonschema:"The cache's folder."`
	RequestTimeout  *Duration `json:"request-timeout,omitempty" jsonschema:"When to give up on one request, such as 30s."`
	Retries         *int      `json:"retries,omitempty" jsonschema:"How often to retry a failed request."`
	MaxWait         *Duration `json:"max-wait,omitempty" jsonschema:"The longest to wait for rate limits, such as 15m."`
	Concurrency     *int      `json:"concurrency,omitempty" jsonschema:"The most requests in flight."`

	// Excluded is what .github/release.yml leaves out. No flag replaces it.
	Excluded Exclusion `json:"-"`
	// Package names the one of Packages whose keys are in force, if any.
	Package string `json:"-"`
	// Dir is the folder that relative paths start from.
	Dir string `json:"-"`
}

// Labels say what a project's labels mean. An empty prefix matches no label.
type Labels struct {
	KindPrefix  *string   `json:"kind-prefix,omitempty" jsonschema:"Default: kind/"`
	GroupPrefix *string   `json:"group-prefix,omitempty" jsonschema:"Default: sig/"`
	AreaPrefix  *string   `json:"area-prefix,omitempty" jsonschema:"Default: area/"`
	Urgent      *[]string `json:"urgent,omitempty" jsonschema:"Labels that make a note urgent. Default: release-note-action-required."`
	None        *[]string `json:"none,omitempty" jsonschema:"Labels that say no note is needed. Default: release-note-none."`
}

// A Section with only a title takes the notes that no other does.
type Section struct {
	Title          string   `json:"title,omitempty" jsonschema:"The heading. With nothing else, it takes the notes that no other does."`
	Kinds          []string `json:"kinds,omitempty" jsonschema:"Kinds from labels, block types, line tags or maps."`
	Labels         []string `json:"labels,omitempty" jsonschema:"Whole labels, such as bug. * takes any note."`
	ExcludeLabels  []string `json:"exclude-labels,omitempty" jsonschema:"Labels that keep a note out of this section."`
	ExcludeAuthors []string `json:"exclude-authors,omitempty" jsonschema:"Logins that keep a note out of this section."`
	OtherKinds     bool     `json:"other-kinds,omitempty" jsonschema:"Stands for one heading for each kind that no section names."`
}

// A DownloadGroup is one table of downloads.
type DownloadGroup struct {
	Title    string   `json:"title" jsonschema:"The table's heading."`
	Patterns []string `json:"patterns,omitempty" jsonschema:"Globs for file names. With none, it takes the files that no other does."`
}

// An Image is one row of the Container Images table.
type Image struct {
	Name          string   `json:"name" jsonschema:"With no tag, the release's name is added. {version} also stands for it."`
	Architectures []string `json:"architectures,omitempty" jsonschema:"Such as amd64 and arm64."`
	URL           string   `json:"url,omitempty" jsonschema:"A page that the name links to. {version} stands for the release's name."`
}

// Bump lists the kinds and labels that call for each step. "urgent" stands for any urgent note.
type Bump struct {
	Major *[]string `json:"major,omitempty" jsonschema:"Kinds, labels or urgent, that call for a major version. Default: urgent and api-change."`
	Minor *[]string `json:"minor,omitempty" jsonschema:"The same for a minor version. Default: feature and deprecation."`
}

// Check holds the settings of relnotes check.
type Check struct {
	Disable  []string `json:"disable,omitempty" jsonschema:"The names of warnings to turn off."`
	SkipBots bool     `json:"skip-bots,omitempty" jsonschema:"Ask no note of a bot's pull request."`
}

// Changelog holds the settings of relnotes changelog.
type Changelog struct {
	File     string `json:"file,omitempty" jsonschema:"The file to update when the command names none."`
	Template string `json:"template,omitempty" jsonschema:"Default: changelog, or keep-a-changelog for a file that follows that."`
	TOC      *bool  `json:"toc,omitempty" jsonschema:"Add a contents list to a file that has none. Default: only to a new file."`
}

// Publish holds the settings of relnotes publish.
type Publish struct {
	Template string `json:"template,omitempty" jsonschema:"Default: github-release."`
	Draft    *bool  `json:"draft,omitempty" jsonschema:"Keep the release a draft. Default: true."`
	Upload   *bool  `json:"upload,omitempty" jsonschema:"Put the artifacts on the release."`
}

// A Duration is written as in Go: 30s, 15m, 1h30m.
type Duration time.Duration
