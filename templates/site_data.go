package templates

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/relnotes/relnotes/internal/markdown/safehtml"
	"github.com/relnotes/relnotes/notes"
)

// siteData is what the index loads in order to search and to compare. script/catalogue.js describes it.
type siteData struct {
	Releases     []dataRelease    `json:"releases"`
	Entries      []dataEntry      `json:"entries"`
	Changes      []dataChange     `json:"changes"`
	Dependencies []dataDependency `json:"dependencies"`
	Headings     []string         `json:"headings"`
	Gains        []notes.Move     `json:"gains"`
	Losses       []notes.Move     `json:"losses"`
}

type dataRelease struct {
	Name    string `json:"name"`
	Address string `json:"address"`
	Line    string `json:"line"`
}

type dataEntry struct {
	HTML    string `json:"html"`
	Role    string `json:"role"`
	Heading string `json:"heading,omitempty"`
}

type dataChange struct {
	Entries []int      `json:"entries"`
	Leading int        `json:"leading"`
	Turns   []dataTurn `json:"turns"`
	// Others are its pull requests and commits that neither a note nor a turn names.
	Others []pageLink `json:"others,omitempty"`
}

type dataTurn struct {
	Release  int      `json:"release"`
	Fragment string   `json:"fragment,omitempty"`
	Words    string   `json:"words"`
	Class    string   `json:"class"`
	By       pageLink `json:"by,omitzero"`
}

type dataDependency struct {
	Path    string       `json:"path"`
	Updates []dataUpdate `json:"updates"`
}

type dataUpdate struct {
	Release int `json:"release"`
	// Manifest is left out where the release has only one.
	Manifest string `json:"manifest,omitempty"`
	From     string `json:"from,omitempty"`
	To       string `json:"to,omitempty"`
}

func (s site) data() ([]byte, error) {
	t := s.template.Funcs(s.listingFunctions())
	data := siteData{
		Entries: []dataEntry{}, Changes: s.changes(), Dependencies: s.dependencies(),
		Gains: append([]notes.Move{}, s.Gains...), Losses: append([]notes.Move{}, s.Losses...),
	}
	for at, listed := range s.Releases {
		data.Releases = append(data.Releases, dataRelease{listed.To.Ref, s.address(at), listed.Line})
	}
	var all notes.Release
	for _, entry := range s.Entries {
		var html []byte
		var err error
		if entry.Notice != nil {
			html, err = execute(t, "notice", entry.Notice)
		} else {
			html, err = execute(t, "note", entry.Note)
			all.Notes = append(all.Notes, entry.Note)
		}
		if err != nil {
			return nil, err
		}
		data.Entries = append(data.Entries, dataEntry{string(html), roleOf(entry), entry.Note.Section})
	}
	data.Headings = append([]string{}, all.Headings()...)
	var out bytes.Buffer
	fmt.Fprint(&out, "// Written by relnotes site.\nglobalThis.relnotesCatalogue = ")
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(data)
	return out.Bytes(), err
}

func roleOf(entry notes.Entry) string {
	switch {
	case entry.Notice != nil:
		return "notice"
	case entry.Note.Index == 0: // only a loss is named by a title that is no note
		return "title"
	case entry.Note.Urgent:
		return "urgent"
	case slices.Contains(entry.Note.Kinds, "deprecation"):
		return "deprecation"
	}
	return "note"
}

// changes has the security notices too, since a search finds them alike.
func (s site) changes() []dataChange {
	all := []dataChange{}
	for at, entry := range s.Entries {
		if entry.Notice == nil || len(entry.Releases) == 0 {
			continue
		}
		notice := dataChange{Entries: []int{at}, Leading: 1}
		for _, release := range entry.Releases {
			turn := s.turn(notes.Turn{Release: release})
			turn.Fragment = "#" + entry.Notice.ID
			notice.Turns = append(notice.Turns, turn)
		}
		all = append(all, notice)
	}
	for _, change := range s.Changes {
		all = append(all, s.change(change))
	}
	return all
}

func (s site) change(change *notes.ListedChange) dataChange {
	result := dataChange{Entries: change.Entries, Leading: change.Leading}
	isNamed := map[string]bool{}
	for _, entry := range change.Entries {
		isNamed[s.Entries[entry].Note.URL] = true
	}
	for _, turn := range change.Turns {
		result.Turns = append(result.Turns, s.turn(turn))
		isNamed[turn.By.URL] = true
	}
	for _, source := range change.Sources {
		if !isNamed[source.URL] {
			result.Others = append(result.Others, linkTo(source))
		}
	}
	return result
}

func (s site) turn(turn notes.Turn) dataTurn {
	standing := standings[turn.Standing]
	return dataTurn{turn.Release, s.fragment(turn), standing.words, standing.class, linkTo(turn.By)}
}

// linkTo has no address where the source's is not on the web, since the script links to it as it is.
func linkTo(source notes.Source) pageLink {
	if !safehtml.IsWebLink(source.URL) {
		return pageLink{Text: source.Name}
	}
	return pageLink{source.Name, source.URL}
}

// dependencies are sorted by path, and each has its update in the highest release first.
func (s site) dependencies() []dataDependency {
	updates := map[string][]dataUpdate{}
	for at, release := range slices.Backward(s.Releases) {
		for _, module := range release.Dependencies {
			manifest := ""
			if len(release.Dependencies) > 1 {
				manifest = module.Path
			}
			for _, moved := range slices.Concat(module.Added, module.Changed, module.Removed) {
				updates[moved.Path] = append(updates[moved.Path], dataUpdate{at, manifest, moved.From, moved.To})
			}
		}
	}
	all := []dataDependency{}
	for _, path := range slices.Sorted(maps.Keys(updates)) {
		all = append(all, dataDependency{path, updates[path]})
	}
	return all
}
