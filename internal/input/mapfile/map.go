// Package mapfile reads and writes maps: YAML files that correct a note without editing its pull request.
package mapfile

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/relnotes/relnotes/internal/failure/suggest"
	"github.com/relnotes/relnotes/internal/files/yamlfile"
	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/internal/warning"
)

// Version is the newest format. A map with no version key has format 1.
const Version = 1

// A Map is one document of a file. A nil field was not given.
type Map struct {
	Version int            `json:"version"`
	PR      pullref.Number `json:"pr"`
	// Commit names one without a pull request, perhaps abbreviated. Beside PR it is not used.
	Commit  string    `json:"commit"`
	Note    Note      `json:"releasenote"`
	RawData yaml.Node `json:"datafields"`
	// Repo is the OWNER/NAME that PR belongs to. Without it, that is the repository whose maps these are.
	Repo string `json:"repo"`
	// These three may stand here or in the Note, to which they are moved.
	Reverts        *[]pullref.Number `json:"reverts"`
	BackportOf     *[]pullref.Number `json:"backport_of"`
	IgnoreWarnings *[]string         `json:"ignore_warnings"`
	// Body is the description that the map was written against.
	Body string `json:"pr_body"`

	File string `json:"-"`
	Line int    `json:"-"`
	// IsBroken is true of a map with errors, whose fields may hold anything.
	IsBroken bool `json:"-"`
	// Data is free-form, so it has no Go type: strings, numbers, booleans, lists and string-keyed maps.
	Data map[string]any `json:"-"`
	CVEs []CVE          `json:"-"`
}

// Where is the map's file and line.
func (m Map) Where() string { return fmt.Sprintf("%s:%d", m.File, m.Line) }

// Subject names the pull request or the commit that the map is about.
func (m Map) Subject() string {
	if m.PR == 0 {
		return "commit " + m.Commit
	}
	return m.PR.String()
}

// IsFor reports whether one of a repository's maps is about that repository, and not about an upstream.
func (m Map) IsFor(repository string) bool {
	return m.Repo == "" || strings.EqualFold(m.Repo, repository)
}

// Ignores reports whether the map closes its pull request's warnings with this code.
func (m Map) Ignores(code string) bool {
	isCode := func(given string) bool { return strings.EqualFold(given, code) }
	return m.Note.IgnoreWarnings != nil && slices.ContainsFunc(*m.Note.IgnoreWarnings, isCode)
}

// A Note holds what a map replaces.
type Note struct {
	// Text and Notes are two ways to word the pull request. A map has at most one.
	Text           *string `json:"text"`
	Notes          []Item  `json:"notes"`
	Author         *string `json:"author"`
	Kinds          *Names  `json:"kinds"`
	SIGs           *Names  `json:"sigs"`
	Areas          *Names  `json:"areas"`
	Feature        *bool   `json:"feature"`
	ActionRequired *bool   `json:"action_required"`
	DoNotPublish   *bool   `json:"do_not_publish"`
	Documentation  *[]Link `json:"documentation"`
	// Reverts and BackportOf replace what the pull request's own words say.
	Reverts        *[]pullref.Number `json:"reverts"`
	BackportOf     *[]pullref.Number `json:"backport_of"`
	IgnoreWarnings *[]string         `json:"ignore_warnings"`
}

// Wording lists the notes that replace the pull request's. It is empty if the map leaves their words alone.
func (n Note) Wording() []Item {
	if n.Text != nil {
		return []Item{{Text: *n.Text}}
	}
	return n.Notes
}

// An Item is one of a pull request's notes. Its details outrank those that its map gives for all of them.
type Item struct {
	Text           string  `json:"text"`
	Author         *string `json:"author"`
	Kinds          *Names  `json:"kinds"`
	SIGs           *Names  `json:"sigs"`
	Areas          *Names  `json:"areas"`
	ActionRequired *bool   `json:"action_required"`
}

// Details are all of the item but its text.
func (i Item) Details() Note {
	return Note{Author: i.Author, Kinds: i.Kinds, SIGs: i.SIGs, Areas: i.Areas, ActionRequired: i.ActionRequired}
}

// Names are labels, with or without their prefix. An item may hold several, separated by commas.
type Names []string

// Plain gives the names sorted and without their prefix. It takes "bug", "kind/bug", "Bug" and "API Change" alike.
// The result is never nil.
func (n Names) Plain(prefix string) []string {
	names := []string{}
	for name := range strings.SplitSeq(strings.ToLower(strings.Join(n, ",")), ",") {
		words := strings.Fields(strings.TrimPrefix(strings.TrimSpace(name), strings.ToLower(prefix)))
		if len(words) > 0 {
			names = append(names, strings.Join(words, "-"))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// A Link leads to documentation.
type Link struct {
	Description string `json:"description"`
	URL         string `json:"url"`
	Type        string `json:"type"`
}

// Parse reads the maps in one file's text.
func Parse(file, text string) ([]Map, yamlfile.Problems) {
	d := yamlfile.Decoder{File: file, UnknownKeysWarn: true, Check: check}
	var maps []Map
	for _, root := range d.Documents(text) {
		m := Map{File: file, Line: root.Line}
		earlier := len(d.Problems)
		yamlfile.Decode(&d, root, &m)
		m.IsBroken = d.Problems[earlier:].Err() != nil
		maps = append(maps, m)
	}
	return maps, d.Result()
}

func check(d *yamlfile.Decoder, decoded any, keys yamlfile.Keys) {
	if checked, ok := decoded.(interface {
		check(*yamlfile.Decoder, yamlfile.Keys)
	}); ok {
		checked.check(d, keys)
	}
}

func (m *Map) check(d *yamlfile.Decoder, keys yamlfile.Keys) {
	if m.Version > Version {
		d.Errorf(keys.At("version"), "format version %d is newer than the %d that this relnotes reads", m.Version, Version)
	}
	isOfCommit := keys.At("pr") == keys.Mapping && keys.Has("commit")
	if !keys.Has("pr") && !isOfCommit {
		d.Errorf(keys.At("pr"), `pr is missing; write it as "pr: 123", since a bare # starts a comment`)
	}
	if repo := keys.At("repo"); repo != keys.Mapping && !pullref.IsRepository(m.Repo) {
		d.Errorf(repo, "repo must be OWNER/NAME, not %q", m.Repo)
	}
	m.Note.Reverts = cmp.Or(m.Note.Reverts, m.Reverts)
	m.Note.BackportOf = cmp.Or(m.Note.BackportOf, m.BackportOf)
	m.Note.IgnoreWarnings = cmp.Or(m.Note.IgnoreWarnings, m.IgnoreWarnings)
	for _, code := range *cmp.Or(m.Note.IgnoreWarnings, new([]string)) {
		if !slices.Contains(warning.Codes(), strings.ToLower(code)) {
			d.Warnf(keys.At("ignore_warnings"), "no warning has the code %q%s", code, suggest.DidYouMean(code, warning.Codes()))
		}
	}
	checkNumbers(d, keys)
	if !m.RawData.IsZero() {
		m.readData(d)
	}
	if isOfCommit {
		m.checkCommit(d, keys)
	}
}

var commitName = regexp.MustCompile(`^[\da-f]{7,64}$`)

func (m *Map) checkCommit(d *yamlfile.Decoder, keys yamlfile.Keys) {
	m.Commit = strings.ToLower(m.Commit)
	if !commitName.MatchString(m.Commit) {
		d.Errorf(keys.At("commit"), "commit must be a SHA, or at least its first 7 characters, not %q", m.Commit)
	}
	if m.Note.BackportOf != nil || len(m.CVEs) > 0 {
		d.Errorf(keys.At("commit"), "backport_of and cve are only for a pull request, and this map has no pr")
	}
}

func (m *Map) readData(d *yamlfile.Decoder) {
	raw := &m.RawData
	if raw.Kind != yaml.MappingNode {
		d.Errorf(raw, "datafields must be keys and values")
		return
	}
	m.Data = d.FreeForm(raw)
	for i := 0; i+1 < len(raw.Content); i += 2 {
		key := raw.Content[i]
		if IsCVEKey(key.Value) {
			yamlfile.Decode(d, raw.Content[i+1], &m.CVEs)
		} else if strings.EqualFold(key.Value, "cves") {
			d.Warnf(key, `%q gives no security notice; did you mean "cve", which also takes a list?`, key.Value)
		}
	}
}

// IsCVEKey is true of the data field that holds security notices.
func IsCVEKey(key string) bool { return suggest.Fold(key) == "cve" }

var loginOrTeam = regexp.MustCompile(`^[A-Za-z0-9][\w.-]*(\[bot\]|/\w[\w.-]*)?$`)

// checkNumbers refuses an empty item, which would pass for the empty list that cancels a revert.
func checkNumbers(d *yamlfile.Decoder, keys yamlfile.Keys) {
	for _, key := range []string{"reverts", "backport_of"} {
		value := keys.At(key)
		isEmpty := func(node *yaml.Node) bool { return node.ShortTag() == "!!null" }
		if value != keys.Mapping && (isEmpty(value) || slices.ContainsFunc(value.Content, isEmpty)) {
			d.Errorf(value, `%s lacks a number; write it as "%[1]s: [123]", since a bare # starts a comment`, key)
		}
	}
}

func (n *Note) check(d *yamlfile.Decoder, keys yamlfile.Keys) {
	checkNumbers(d, keys)
	if text := keys.At("text"); n.Text != nil && strings.TrimSpace(*n.Text) == "" {
		n.Text = nil
		if text.Kind == yaml.ScalarNode {
			d.Warnf(text, "text is empty, so it changes nothing; write NONE to hide the note")
		}
	}
	if keys.Has("notes") && len(n.Notes) == 0 {
		d.Warnf(keys.At("notes"), "notes is empty, so it changes nothing; write text: NONE to hide them")
	}
	if n.Text != nil && len(n.Notes) > 0 {
		d.Errorf(keys.At("text"), "text and notes both word the pull request; keep one of them")
	}
	n.Author = checkedAuthor(d, keys, n.Author)
}

func (i *Item) check(d *yamlfile.Decoder, keys yamlfile.Keys) {
	if strings.TrimSpace(i.Text) == "" {
		d.Errorf(keys.At("text"), "an item of notes needs a text; write NONE to hide that note")
	}
	i.Author = checkedAuthor(d, keys, i.Author)
}

// checkedAuthor is nil if no login is given.
func checkedAuthor(d *yamlfile.Decoder, keys yamlfile.Keys, given *string) *string {
	if given == nil {
		return nil
	}
	author := strings.TrimPrefix(strings.TrimSpace(*given), "@")
	if author == "" {
		return nil
	}
	if !loginOrTeam.MatchString(author) {
		d.Errorf(keys.At("author"), "author must be a GitHub login or ORG/TEAM, not %q", author)
	}
	return &author
}

func (l *Link) check(d *yamlfile.Decoder, keys yamlfile.Keys) {
	l.URL = strings.TrimSpace(l.URL)
	if l.URL == "" {
		d.Errorf(keys.Mapping, "a documentation link needs a url")
	}
}
