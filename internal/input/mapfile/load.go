package mapfile

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/files/folder"
	"github.com/relnotes/relnotes/internal/files/textfile"
	"github.com/relnotes/relnotes/internal/files/yamlfile"
)

// Load reads every map under fsys, in path order. The folder's name is for messages.
func Load(fsys fs.FS, name string) (maps []Map, problems yamlfile.Problems) {
	paths, err := mapPaths(fsys, name)
	if err != nil {
		return nil, yamlfile.Problems{{Message: err.Error()}}
	}
	for _, at := range paths {
		file := filepath.Join(name, filepath.FromSlash(at))
		loaded := loadFile(fsys, at, file)
		maps = append(maps, loaded.maps...)
		problems = append(problems, loaded.problems...)
	}
	return maps, problems
}

type loadedFile struct {
	text     string
	maps     []Map
	problems yamlfile.Problems
}

func loadFile(fsys fs.FS, path, name string) loadedFile {
	text, err := read(fsys, path, name)
	if err != nil {
		return loadedFile{problems: yamlfile.Problems{{Message: err.Error()}}}
	}
	maps, problems := Parse(name, text)
	if strings.TrimSpace(text) == "" {
		problems = append(problems, yamlfile.Problem{File: name, Line: 1, Message: "the file is empty", IsWarning: true})
	}
	return loadedFile{text, maps, problems}
}

// Files lists the files that hold the store's maps.
func (s Store) Files() []string {
	var files []string
	for _, dir := range s.Folders {
		paths, _ := mapPaths(s.Disk.Folder(dir), dir) // Load reports a folder that cannot be read
		for _, at := range paths {
			files = append(files, filepath.Join(dir, filepath.FromSlash(at)))
		}
	}
	return files
}

// mapPaths lists the files of maps in a folder. The folder's name is for messages.
func mapPaths(fsys fs.FS, name string) ([]string, error) {
	paths, err := folder.Files(fsys)
	if err != nil {
		return nil, textfile.Unreadable("the maps folder "+name, err)
	}
	return slices.DeleteFunc(paths, func(at string) bool { return !isMap(at) }), nil
}

// isMap passes over what macOS and Emacs leave beside a file.
func isMap(file string) bool {
	base, extension := path.Base(file), strings.ToLower(path.Ext(file))
	return (extension == ".yaml" || extension == ".yml") && !strings.HasPrefix(base, "._") && !strings.HasPrefix(base, ".#")
}

func read(fsys fs.FS, path, name string) (string, error) {
	f, err := fsys.Open(path)
	if err != nil {
		return "", textfile.Unreadable(name, err)
	}
	defer f.Close()
	return textfile.ReadFrom(f, name)
}
