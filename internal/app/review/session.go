// Package review is the work of copy-editing a release: what is left to read, and the maps and records that come of it.
//
// A session builds the release from a snapshot and the maps, and again whenever either changes. Each pull request is
// an item (item.go), whose state comes from comparing it with its record (record.go). A person's form becomes the
// smallest change of a map that gives it (correct.go). Saving checks that the item is still as it was seen (save.go).
package review

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/atomicfile"
	"github.com/relnotes/relnotes/internal/files/overlay"
	"github.com/relnotes/relnotes/internal/input/mapfile"
	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/internal/lint"
	"github.com/relnotes/relnotes/notes"
	"github.com/relnotes/relnotes/templates"
)

// Options say what is reviewed, and where the work is kept.
type Options struct {
	// Store has at least one folder. New maps and all records go in the last.
	Store mapfile.Store
	// Notes has rules, and only the maps that are in no folder, as the demo's are.
	Notes    notes.Options
	Disabled []string
	Template *templates.Template
	// Entries has only the options that change an entry, and Layout gives all.
	Entries templates.Options
	Layout  func(context.Context, *notes.Release) (templates.Options, error)
	// Fetch gives the range as it is now, with what the maps name.
	Fetch func(context.Context, notes.Maps) (*snapshot.Snapshot, error)
	// FetchFiles gives the store's disk with the default branch as it is now. It is nil if only the disk counts.
	FetchFiles func(context.Context) (overlay.Files, error)
}

// A Session serves one call at a time.
type Session struct {
	opts Options
	maps mapfile.Index
	snap *snapshot.Snapshot
	// release is nil while it lags behind the maps or the snapshot.
	release  *notes.Release
	decided  *notes.Range
	subjects map[pullref.Number]*subject
	queue    []*subject
	warnings []string
	history  map[string][]change
}

// Open reads the maps, so that their faults show before any request is made, and then the range.
func Open(ctx context.Context, opts Options) (*Session, error) {
	s := &Session{opts: opts, maps: mapfile.Index{Store: opts.Store}, history: map[string][]change{}}
	return s, s.fetchRange(ctx, new(sync.Mutex))
}

// Folder is where the work is kept.
func (s *Session) Folder() string { return s.opts.Store.LastFolder() }

// Fetch reads the maps and records of the default branch again, and then the range.
// If that fails, the session goes on with what it has.
// It takes the turn that the other calls share only while it uses the session, so none of them waits for GitHub.
func (s *Session) Fetch(ctx context.Context, turn sync.Locker) error {
	if s.opts.FetchFiles != nil {
		if err := s.fetchFiles(ctx, turn); err != nil {
			return err
		}
	}
	return s.fetchRange(ctx, turn)
}

func (s *Session) fetchFiles(ctx context.Context, turn sync.Locker) error {
	files, err := s.opts.FetchFiles(ctx)
	if err != nil {
		return err
	}
	turn.Lock()
	defer turn.Unlock()
	maps := mapfile.Index{Store: s.opts.Store}
	maps.Store.Disk = files
	maps.Refresh()
	if err := maps.Problems.Err(); err != nil {
		return err
	}
	s.opts.Store = maps.Store
	s.maps = maps
	s.release = nil
	return nil
}

func (s *Session) fetchRange(ctx context.Context, turn sync.Locker) error {
	turn.Lock()
	err := s.readMaps()
	maps := s.allMaps()
	turn.Unlock()
	if err != nil {
		return err
	}
	snap, err := s.opts.Fetch(ctx, maps)
	if err != nil {
		return err
	}
	turn.Lock()
	defer turn.Unlock()
	s.snap = snap
	s.release = nil
	return s.catchUp()
}

func (s *Session) readMaps() error {
	if s.maps.Refresh() {
		s.release = nil
	}
	return s.maps.Problems.Err()
}

func (s *Session) allMaps() notes.Maps {
	return mapsOf(slices.Concat(*mapfile.HeldBy(&s.opts.Notes.Maps), slices.Concat(s.maps.Folders...)))
}

func mapsOf(parsed []mapfile.Map) (maps notes.Maps) {
	*mapfile.HeldBy(&maps) = parsed
	return maps
}

// catchUp builds the release again if it has to.
func (s *Session) catchUp() error {
	if err := s.readMaps(); err != nil || s.release != nil {
		return err
	}
	opts := s.opts.Notes
	opts.Maps = s.allMaps()
	decided, err := notes.Decide(s.snap, opts)
	if err != nil {
		return err
	}
	s.release = decided.Release
	s.decided = decided
	report := s.newReport()
	report.AddMapProblems(s.maps.Problems)
	report.AddMaps(s.maps.Folders, s.snap.PullRequests)
	report.AddRange(s.snap, s.withoutUpstreams())
	s.describe(report)
	return nil
}

func (s *Session) newReport() *lint.Report {
	return lint.NewReport(s.opts.Notes.Rules, s.opts.Disabled)
}

func (s *Session) find(number pullref.Number) (*subject, error) {
	if found := s.subjects[number]; found != nil {
		return found, nil
	}
	return nil, failure.Input("pull request %s is not in the range", number)
}

// An Overview is the whole queue.
type Overview struct {
	Repository notes.Repository `json:"repository"`
	Name       string           `json:"name"`
	From       string           `json:"from"`
	To         string           `json:"to"`
	Maps       string           `json:"maps"`
	SIGName    string           `json:"sig_name"`
	// MapsPath is the same however Maps is spelt.
	MapsPath string `json:"maps_path"`
	// Kinds and SIGs are those in use.
	Kinds []Choice `json:"kinds"`
	SIGs  []Choice `json:"sigs"`
	// Warnings are about no pull request of the range.
	Warnings []string `json:"warnings"`
	// Items are in the document's order. Those with no entry follow.
	Items []Row `json:"items"`
}

// A Choice is a label without its prefix, and how people write it.
type Choice struct {
	Name  string `json:"name"`
	Title string `json:"title"`
}

// Overview shows what is on disk now.
func (s *Session) Overview() (Overview, error) {
	if err := s.catchUp(); err != nil {
		return Overview{}, err
	}
	r := s.release
	o := Overview{
		Repository: r.Repository, Name: r.Name, From: r.From.Ref, To: r.To.Ref, Maps: s.Folder(),
		SIGName: cmp.Or(r.SIGName, "Group"), Warnings: s.warnings, Items: []Row{},
		MapsPath: atomicfile.Resolved(s.Folder()),
	}
	var kinds, sigs []string
	for _, rule := range s.opts.Notes.Rules.Sections {
		kinds = append(kinds, rule.Kinds[:min(1, len(rule.Kinds))]...)
	}
	for _, subject := range s.queue {
		item, _, err := s.row(subject)
		if err != nil {
			return Overview{}, err
		}
		o.Items = append(o.Items, item)
		for _, note := range slices.Concat(subject.wording.Published, subject.wording.Written) {
			kinds = append(kinds, note.Kinds...)
			sigs = append(sigs, note.SIGs...)
		}
		kinds = append(kinds, subject.wording.Reworded.Kinds...)
		sigs = append(sigs, item.SIGs...)
	}
	o.Kinds = s.choices(kinds)
	o.SIGs = s.choices(sigs)
	return o, nil
}

func (s *Session) choices(names []string) []Choice {
	slices.Sort(names)
	choices := []Choice{}
	for _, name := range slices.Compact(names) {
		choices = append(choices, Choice{name, s.release.DisplayName(name)})
	}
	return choices
}

// Markdown is the finished document.
func (s *Session) Markdown(ctx context.Context) ([]byte, error) {
	return s.render(ctx, s.opts.Template.Render)
}

// HTML is the finished document as a page.
func (s *Session) HTML(ctx context.Context) ([]byte, error) { return s.render(ctx, templates.HTML) }

type renderer func(context.Context, *notes.Release, templates.Options) ([]byte, error)

func (s *Session) render(ctx context.Context, render renderer) ([]byte, error) {
	if err := s.catchUp(); err != nil {
		return nil, err
	}
	layout, err := s.opts.Layout(ctx, s.release)
	if err != nil {
		return nil, err
	}
	return render(ctx, s.release, layout)
}
