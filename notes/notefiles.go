package notes

import (
	"fmt"
	"strconv"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/input/description"
	"github.com/relnotes/relnotes/internal/ledger"
)

// A noteFileReader adds the blocks of a pull request's file .changelog/N.txt to those of its description.
type noteFileReader struct{}

func (noteFileReader) read(pull *reading, found *findings) {
	text := noteFileIn(pull.noteFolder, pull.Number)
	if text == nil {
		return
	}
	name := fmt.Sprintf(".changelog/%d.txt", pull.Number)
	blocks := description.Scan(*text, pull.rules.blockNamesIn(*text)...).Blocks
	if len(blocks) == 0 {
		found.whyNoNote = fmt.Sprintf("its file %s has no %s block", name, pull.rules.blockName())
		return
	}
	pull.explain("Blocks: %d from %s, counted after any in the description.", len(blocks), name)
	found.Blocks = append(found.Blocks, blocks...)
}

func noteFileIn(folder *snapshot.NoteFolder, number int) *string {
	if folder == nil {
		return nil
	}
	return folder.Files[strconv.Itoa(number)]
}

// needsNoNoteFile is true of a pull request with no file, in a project that keeps its notes in files.
// A backport is as its originals are.
func (r *reading) needsNoNoteFile() bool {
	isBackport := r.CallsItselfBackport || len(r.backportEdges()) > 0
	hasFolder := r.noteFolder != nil && r.noteFolder.Exists
	return hasFolder && r.IsPullRequest() && !isBackport && noteFileIn(r.noteFolder, r.Number) == nil
}

// noteFolders are the folder .changelog as each release of a history has it.
type noteFolders struct {
	byCommit map[string]*snapshot.NoteFolder
	// usual has the folder that a pull request is read with, unless a release has another text for it.
	usual map[int]*snapshot.NoteFolder
	// rereadings are those with another text.
	rereadings map[itemInFolder]*reading
}

type itemInFolder struct {
	item   *ledger.Item
	folder *snapshot.NoteFolder
}

func newNoteFolders(source *snapshot.History, rules *Rules) noteFolders {
	folders := noteFolders{map[string]*snapshot.NoteFolder{}, map[int]*snapshot.NoteFolder{}, map[itemInFolder]*reading{}}
	if !rules.Reads(ChangelogFiles) {
		return folders
	}
	for i := range source.NoteFolders {
		folder := &source.NoteFolders[i]
		folders.byCommit[folder.Commit] = folder
		for name, text := range folder.Files {
			number, _ := strconv.Atoi(name) // any other name is no pull request's
			usual := folders.usual[number]
			if usual == nil || (text != nil && usual.Files[name] == nil) {
				folders.usual[number] = folder
			}
		}
	}
	return folders
}

// mayDiffer is true if two releases can have different texts for one pull request.
func (f noteFolders) mayDiffer() bool {
	for _, folder := range f.byCommit {
		if folder.Exists {
			return len(f.byCommit) > 1
		}
	}
	return false
}

// asIn reads a pull request with its file as one folder has it, so that a release's notes are the same in any history.
func (all *readings) asIn(folder *snapshot.NoteFolder, item *ledger.Item) *reading {
	usual := all.of(item)
	if folder == nil || usual.noteFolder == nil || folder == usual.noteFolder {
		return usual
	}
	text, wasRead := folder.Files[strconv.Itoa(item.Number)]
	usualText := usual.noteFolder.Files[strconv.Itoa(item.Number)]
	isSameText := text == usualText || (text != nil && usualText != nil && *text == *usualText)
	isSame := isSameText && folder.Exists == usual.noteFolder.Exists && len(usual.backportEdges()) == 0
	if !wasRead || isSame {
		return usual
	}
	key := itemInFolder{item, folder}
	if all.noteFolders.rereadings[key] == nil {
		all.noteFolders.rereadings[key] = all.readWith(item, folder)
	}
	return all.noteFolders.rereadings[key]
}
