// Package folder lists the files under a folder.
package folder

import (
	"io/fs"
	"os"
	"path"
	"slices"
)

// Files returns the sorted paths of everything but folders, following symlinks without looping.
// A broken link is listed, so that whoever reads it can say so.
func Files(fsys fs.FS) ([]string, error) {
	files, err := walk(fsys, ".", nil)
	slices.Sort(files)
	return files, err
}

func walk(fsys fs.FS, name string, parents []fs.FileInfo) ([]string, error) {
	info, err := fs.Stat(fsys, name)
	switch {
	case name == "." && err != nil:
		return nil, err
	case err != nil || !info.IsDir():
		return []string{name}, nil
	case slices.ContainsFunc(parents, func(parent fs.FileInfo) bool { return os.SameFile(parent, info) }):
		return nil, nil
	}
	entries, err := fs.ReadDir(fsys, name)
	if err != nil {
		return nil, err
	}
	var files []string
	for _, entry := range entries {
		inside, err := walk(fsys, path.Join(name, entry.Name()), append(parents, info))
		if err != nil {
			return nil, err
		}
		files = append(files, inside...)
	}
	return files, nil
}
