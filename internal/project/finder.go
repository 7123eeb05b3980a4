package project

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"sync"

	"github.com/relnotes/relnotes/config"
	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/files/overlay"
	"github.com/relnotes/relnotes/internal/git/checkout"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/github/graphql"
)

// ErrWrongGuess ends a job that began with other files than the project has. Call Fetch, and start the job again.
var ErrWrongGuess = errors.New("the project's files have changed")

// Options say whose files to find, and what this machine has of them.
type Options struct {
	// Repository is OWNER/NAME.
	Repository, Host string
	// Checkout is the top of a working tree of the repository, or empty.
	Checkout checkout.Dir
	// IsUnreadable is set if git does not read the checkout.
	IsUnreadable bool
	// MayBeFork is set if the checkout's remote has only the repository's name. Unless they share history, the disk alone is read.
	MayBeFork bool
	// KeepsConfig refuses the default branch's configuration, which may be a stranger's.
	KeepsConfig bool
	// Start is the working folder's path in the checkout. It is empty for the top, and for a folder outside.
	Start  string
	Choice config.Choice
	// Maps outrank the configuration's, unless they are nil.
	Maps []string
	// CacheDir is empty for no cache.
	CacheDir string
}

// A Finder finds the files of one repository. It is safe for concurrent use.
type Finder struct {
	Options

	mu    sync.Mutex
	store *store
	// tip is zero until GitHub has named it in this run.
	tip     Tip
	current *Project
	// watched are the paths that the guess depends on.
	watched     []string
	isConfirmed bool
}

// NewFinder makes no request.
func NewFinder(opts Options) *Finder {
	return &Finder{Options: opts, store: openStore(opts.CacheDir, opts.Host+"/"+opts.Repository, opts.Checkout)}
}

// Guess returns the files as they were last seen, with no request. It updates the result if Check confirms it.
func (f *Finder) Guess(ctx context.Context) *Project {
	f.mu.Lock()
	defer f.mu.Unlock()
	if last := f.store.cached.Tip; last.Commit != "" {
		f.current, _ = f.at(ctx, last) // whatever is missing, the disk is the next best guess
	}
	if f.current == nil {
		f.current = f.onDisk()
		f.watched = append(f.watched, f.newMerger().namedPaths(f.current.Config)...)
	}
	return f.current
}

// IsConfirmed reports whether the files that were last returned are known to be current.
func (f *Finder) IsConfirmed() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.isConfirmed
}

// Check adds to a query what tells whether the guess is right. The result fails with ErrWrongGuess unless it is.
func (f *Finder) Check(ctx context.Context, q *graphql.Query) (read func() error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.isConfirmed {
		return func() error { return nil }
	}
	readTip := f.store.selectTip(q, f.foldersToList())
	return func() (err error) {
		f.mu.Lock()
		defer f.mu.Unlock()
		if f.tip, err = readTip(); err != nil || f.tip.Commit == "" || f.isConfirmed {
			return err
		}
		actual, err := f.at(ctx, f.tip)
		if err != nil || !isSame(actual, f.current) {
			return ErrWrongGuess
		}
		f.current.Origin, f.current.Saved = actual.Origin, actual.Saved
		f.current.Contested = actual.Contested
		f.isConfirmed = true
		return nil
	}
}

// foldersToList are those on the way to the project's files. Their listings show whether any file has changed.
func (f *Finder) foldersToList() []string {
	var folders []string
	for _, folder := range f.searchedFolders() {
		for _, inner := range config.Folders() {
			folders = append(folders, path.Join(folder, inner))
		}
	}
	for _, at := range f.watched {
		folders = append(folders, withParents(path.Dir(at))...)
	}
	slices.Sort(folders)
	return slices.DeleteFunc(slices.Compact(folders), func(folder string) bool { return folder == "." })
}

func isSame(a, b *Project) bool {
	sameFile := func(x, y overlay.Replacement) bool { return overlay.Same(x.Shown, y.Shown) }
	return a.ConfigFile == b.ConfigFile && maps.EqualFunc(a.Files.Replacements, b.Files.Replacements, sameFile)
}

// Fetch returns the project's current files, and whether they differ from the guess.
func (f *Finder) Fetch(ctx context.Context, remote *graphql.Repository) (p *Project, isChanged bool, err error) {
	remote = &graphql.Repository{Client: remote.Client, Owner: remote.Owner, Name: remote.Name} // with no Check on its queries
	f.mu.Lock()
	defer f.mu.Unlock()
	f.store.remote = remote
	defer func() { f.store.remote = nil }()
	if f.tip.Commit == "" {
		err = remote.Client.Do(ctx, func(ctx context.Context) error {
			var q graphql.Query
			readTip := f.store.selectTip(&q, f.foldersToList())
			if err := remote.Send(ctx, &q); err != nil {
				return err
			}
			f.tip, err = readTip()
			return err
		})
	}
	if p = f.current; err == nil && f.tip.Commit != "" {
		p, err = f.at(ctx, f.tip)
	}
	if err != nil {
		return nil, false, fmt.Errorf("reading the project's files: %w", err)
	}
	isChanged = !isSame(p, f.current)
	f.current = p
	f.isConfirmed = true
	return p, isChanged, nil
}

// ForgetTip makes the next Fetch ask where the default branch is now.
func (f *Finder) ForgetTip() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.tip = Tip{}
}

// FromSnapshot returns the files that a snapshot keeps, with the checkout's own changes on top.
func (f *Finder) FromSnapshot(ctx context.Context, saved *snapshot.Project) (*Project, error) {
	m := f.newMerger()
	m.tip = savedFiles(saved.Files)
	m.isSnapshot = true
	return f.merged(ctx, m, Tip{Branch: saved.Branch, Commit: saved.Commit}, "the snapshot")
}

// Close saves the cache.
func (f *Finder) Close() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.store.save()
}

func (f *Finder) onDisk() *Project {
	if f.Checkout == "" {
		p := &Project{Files: f.newMerger().files}
		p.setConfig(f.Choice.Combine(config.File{}, func() config.File { return config.File{} }))
		return p
	}
	m := f.newMerger()
	start := m.nameOf(f.searchedFolders()[0])
	p := OnDisk(config.Find(start), f.Choice, start)
	p.Files = m.files
	return p
}

func (f *Finder) newMerger() *merger {
	files := overlay.Files{Root: string(f.Checkout), Replacements: map[string]overlay.Replacement{}}
	if f.Checkout == "" {
		files.Root = f.Repository + "@HEAD"
		files.IsVirtual = true
	}
	return &merger{Options: f.Options, store: f.store, files: files, committed: Tree{}, ownChanges: map[string]bool{}}
}

// at returns the files that the run should see while the default branch is at that tip.
func (f *Finder) at(ctx context.Context, tip Tip) (*Project, error) {
	m := f.newMerger()
	m.tip = commitFiles{f.store, tip.Commit}
	return f.merged(ctx, m, tip, "GitHub")
}

func (f *Finder) merged(ctx context.Context, m *merger, tip Tip, place string) (*Project, error) {
	m.tipCommit = tip.Commit
	if f.Checkout != "" && !f.IsUnreadable {
		m.head, _ = f.Checkout.Resolve(ctx, "HEAD") // empty before the first commit
		m.base = f.Checkout.MergeBase(ctx, m.head, tip.Commit)
		m.hasHistory = m.base != ""
		isCurrent := m.base == tip.Commit && !f.Checkout.IsSparse(ctx)
		if m.head == "" || isCurrent {
			return f.onDisk(), nil
		}
	}
	p, err := m.readConfig(ctx)
	f.watched = append(f.watched, m.merged...)
	if errors.Is(err, errUnrelated) {
		return f.onDisk(), nil
	}
	if err != nil {
		return nil, err
	}
	if len(m.committed)+len(m.files.Replacements) == 0 {
		return p, nil
	}
	p.Saved = &snapshot.Project{Branch: tip.Branch, Commit: tip.Commit, Files: m.committed}
	p.Origin = fmt.Sprintf("the project's files are those of %s (%s), from %s", tip.Branch, history.Short(tip.Commit), place)
	p.Contested = slices.Compact(slices.Sorted(slices.Values(m.contested)))
	if len(m.ownChanges) > 0 {
		p.Origin += ", with this checkout's own changes on top"
	}
	return p, nil
}
