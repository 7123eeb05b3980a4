package config

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/files/textfile"
)

// A File is a configuration as it was read. The zero value stands for none.
type File struct {
	Name, Text string
	// Fault says why the text could not be read.
	Fault error
}

func readFile(name string) File {
	if name == "" {
		return File{}
	}
	text, err := textfile.Read(name)
	return File{Name: name, Text: text, Fault: err}
}

// Folders lists where a project's folder keeps its configuration, in the order of their rank.
func Folders() []string { return []string{".", ".github"} }

// IsFileName reports whether a path from a project's folder is that of its configuration.
func IsFileName(name string) bool {
	return slices.Contains([]string{".relnotes.yaml", ".relnotes.yml", ".github/relnotes.yaml", ".github/relnotes.yml"}, strings.ToLower(name))
}

// IsReleaseYMLName reports whether a path from a project's folder is that of GitHub's own configuration of notes.
func IsReleaseYMLName(name string) bool {
	return name == ".github/release.yml" || name == ".github/release.yaml"
}

// Find looks for the file in dir and, within a checkout, in the folders above. It returns "" if there is none.
func Find(dir string) string { return find(dir, IsFileName) }

// FindReleaseYML looks in the checkout that holds dir. It returns "" if there is none.
func FindReleaseYML(dir string) string { return find(dir, IsReleaseYMLName) }

func releaseYMLIn(checkout string) func() File {
	return func() File { return readFile(FindReleaseYML(checkout)) }
}

func find(dir string, fits func(name string) bool) string {
	for _, folder := range upToCheckoutRoot(dir) {
		for _, inner := range Folders() {
			entries, _ := os.ReadDir(filepath.Join(folder, inner)) // a folder that cannot be read holds no configuration
			for _, entry := range entries {
				if fits(path.Join(inner, entry.Name())) {
					return filepath.Join(folder, inner, entry.Name())
				}
			}
		}
	}
	return ""
}

func upToCheckoutRoot(dir string) []string {
	full, _ := filepath.Abs(dir)
	for folders := []string{dir}; ; folders = append(folders, filepath.Join(folders[len(folders)-1], "..")) {
		if _, err := os.Stat(filepath.Join(full, ".git")); err == nil {
			return folders
		}
		if full == filepath.Dir(full) {
			return folders[:1]
		}
		full = filepath.Dir(full)
	}
}

// Paths turns paths that the file gives into ones that start from the working folder. An empty one stays empty.
func (c *Config) Paths(given ...string) []string {
	var paths []string
	for _, name := range given {
		if name != "" && !filepath.IsAbs(name) {
			name = filepath.Join(c.Dir, name)
		}
		paths = append(paths, name)
	}
	return paths
}

// TemplateFiles lists the templates of all commands. Each may be empty, or a built-in one's name.
func (c *Config) TemplateFiles() []string {
	return []string{c.Template, c.Changelog.Template, c.Publish.Template}
}

// DropMachineKeys forgets what a stranger's configuration may not decide: the repository, this machine's folders, and how GitHub is asked.
func (c *Config) DropMachineKeys() {
	c.Repo = ""
	c.CacheDir = ""
	c.Artifacts = ""
	c.Changelog.File = ""
	c.Publish.Upload = nil
	c.NoCache = nil
	c.NoClone = nil
	c.RequestTimeout = nil
	c.MaxWait = nil
	c.Retries = nil
	c.Concurrency = nil
}
