package mapfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/relnotes/relnotes/internal/files/yamlfile"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

// An Index keeps a store's maps in memory, for a program that runs while people change them.
type Index struct {
	Store Store
	// Folders has the maps of each folder of the store. A missing folder is empty.
	Folders  [][]Map
	Problems yamlfile.Problems

	files map[string]indexedFile
	byPR  map[pullref.Number][]Map
}

type indexedFile struct {
	loadedFile
	// info is nil if the file is to be read again in any case.
	info fs.FileInfo
}

// Refresh reads the files that have changed, and reports whether there were any.
func (x *Index) Refresh() (isChanged bool) {
	old := x.files
	*x = Index{Store: x.Store, files: map[string]indexedFile{}, byPR: map[pullref.Number][]Map{}}
	for _, dir := range x.Store.Folders {
		fsys := x.Store.Disk.Folder(dir)
		paths, err := mapPaths(fsys, dir)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			x.Problems = append(x.Problems, yamlfile.Problem{Message: err.Error()})
		}
		var maps []Map
		for _, at := range paths {
			name := filepath.Join(dir, filepath.FromSlash(at))
			info, _ := fs.Stat(fsys, at)
			file := old[name]
			if !isUnchanged(file.info, info) {
				file = indexedFile{loadFile(fsys, at, name), info}
				isChanged = true
			}
			x.files[name] = file
			maps = append(maps, file.maps...)
			x.Problems = append(x.Problems, file.problems...)
		}
		for _, m := range maps {
			if m.IsFor(x.Store.Repository) {
				x.byPR[m.PR] = append(x.byPR[m.PR], m)
			}
		}
		x.Folders = append(x.Folders, maps)
	}
	return isChanged || len(old) != len(x.files)
}

func isUnchanged(before, now fs.FileInfo) bool {
	if before == nil || now == nil {
		return false
	}
	isInMemory := before.Sys() == nil && now.Sys() == nil
	return (isInMemory || os.SameFile(before, now)) && before.Size() == now.Size() && before.ModTime().Equal(now.ModTime())
}

// Of lists a pull request's maps, each outranking those before it.
func (x *Index) Of(number pullref.Number) []Map { return x.byPR[number] }

// Document is what the store's Find gave at the last Refresh.
func (x *Index) Document(number pullref.Number) Document {
	d := x.Store.newDocument(number)
	if m := lastOf(d.subject(), x.byPR[number]); m != nil {
		d.File = m.File
	}
	text := x.files[d.File].text
	d.Text = locate(text, d.subject()).text(text)
	return d
}

// Wrote takes note of the caller's own change to a file, without the cost of a Refresh. Only Document shows it at once.
func (x *Index) Wrote(file string) {
	text, _ := x.Store.Disk.Read(file) // Refresh reports a file that cannot be read
	x.files[file] = indexedFile{loadedFile: loadedFile{text: text}}
}
