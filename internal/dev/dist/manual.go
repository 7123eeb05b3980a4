package main

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// manualPaths are the files and folders of the source that an archive has, in the same places.
func manualPaths() []string {
	return []string{"README.md", "CONTRIBUTING.md", "LICENSE", "action.yml", "docs"}
}

// copyManual copies the manual from the module's folder into dir.
func copyManual(source fs.FS, dir string) error {
	copyEntry := func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(source, name)
		if err != nil {
			return err
		}
		if path.Ext(name) == ".md" {
			data = []byte(unlinkSource(name, string(data)))
		}
		target := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
			return err
		}
		return os.WriteFile(target, data, 0o666)
	}
	for _, top := range manualPaths() {
		if err := fs.WalkDir(source, top, copyEntry); err != nil {
			return err
		}
	}
	return nil
}

// relativeLink matches [TEXT](PATH) and [TEXT](PATH#ANCHOR), but no URL.
var relativeLink = regexp.MustCompile(`\[([^\[\]]+)\]\(([\w./-]+)(?:#[\w-]*)?\)`)

// unlinkSource turns each link to a file that the archive lacks into words that say where the file is.
func unlinkSource(page, text string) string {
	return relativeLink.ReplaceAllStringFunc(text, func(link string) string {
		parts := relativeLink.FindStringSubmatch(link)
		label := parts[1]
		target := path.Join(path.Dir(page), parts[2])
		top, _, _ := strings.Cut(target, "/")
		switch {
		case slices.Contains(manualPaths(), top):
			return link
		case strings.Trim(label, "`") == target:
			return fmt.Sprintf("`%s` in the source", target)
		}
		return fmt.Sprintf("%s (`%s` in the source)", label, target)
	})
}
