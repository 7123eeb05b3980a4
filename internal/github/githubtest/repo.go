package githubtest

import (
	"cmp"
	"fmt"
	"strings"
	"sync"
	"time"
)

// DefaultBranch is the default branch of every Repo.
const DefaultBranch = "main"

// Repo is a git history and its pull requests. It is safe for concurrent use.
// Its methods take revisions as the package comment describes them, with "" for
// the default branch, and panic on a mistake in the test, such as an unknown one.
type Repo struct {
	// LargestComparePage defaults to 1,000. TooLargeToCompare fails every REST comparison for good.
	LargestComparePage int
	TooLargeToCompare  bool
	// PrivateUsers have private profiles, so search finds none of their pull requests.
	PrivateUsers []string
	// OwnerTemplate is the pull request template in the owner's .github repository.
	OwnerTemplate string
	// IsPrivate is only reported: the token may read it all the same.
	IsPrivate bool

	name string

	mu       sync.Mutex
	clock    time.Time
	empty    *snapshot
	objects  map[string]gitObject
	commits  map[string]*commit
	order    []*commit
	branches map[string]*commit
	tags     map[string]tag
	marks    map[string]*commit // names that only the builder knows
	pulls    map[int]*pull
	labels   []string // by ID; a deleted one is empty
}

type tag struct {
	target *commit
	sha    string // of the tag object if annotated, else of the target
}

// Commit describes a commit for [Repo.Push].
type Commit struct {
	Parents []string // revisions to merge, after the branch's tip
	Message string
	Date    time.Time         // by default, a minute after the latest date so far
	Files   map[string]string // written over the parents' files
}

// misuse is the panic value for a mistake in a test's history.
type misuse struct{ error }

func fail(format string, args ...any) { panic(misuse{fmt.Errorf(format, args...)}) }

// NewRepo returns the repository "owner/name" with one root commit.
func NewRepo(name string) *Repo {
	if strings.Count(name, "/") != 1 {
		fail("repository %q is not owner/name", name)
	}
	r := &Repo{
		name:     name,
		clock:    time.Date(2024, 1, 1, 0, 0, 0, 0, time.UTC),
		objects:  map[string]gitObject{},
		commits:  map[string]*commit{},
		branches: map[string]*commit{},
		tags:     map[string]tag{},
		marks:    map[string]*commit{},
		pulls:    map[int]*pull{},
	}
	r.empty = &snapshot{r.storeTree(nil), map[string]file{}}
	r.branches[DefaultBranch] = r.write(draft{message: "Initial commit"})
	return r
}

// Name returns the name given to NewRepo.
func (r *Repo) Name() string { return r.name }

func (r *Repo) lock() (unlock func()) {
	r.mu.Lock()
	return r.mu.Unlock
}

// at returns date, or the next default date. The clock never runs backwards.
func (r *Repo) at(date time.Time) time.Time {
	if date.IsZero() {
		date = r.clock.Add(time.Minute)
	}
	date = date.UTC().Truncate(time.Second)
	if date.After(r.clock) {
		r.clock = date
	}
	return date
}

// SHA returns the commit that rev names.
func (r *Repo) SHA(rev string) string {
	defer r.lock()()
	return r.must(rev).sha
}

// Push commits straight to a branch, whose tip goes before any c.Parents, and
// returns the SHA.
func (r *Repo) Push(branch string, c Commit) string {
	defer r.lock()()
	branch = cmp.Or(branch, DefaultBranch)
	parents := append([]*commit{r.tip(branch)}, r.mustAll(c.Parents)...)
	r.branches[branch] = r.write(draft{parents: parents, message: c.Message, date: c.Date, files: c.Files})
	return r.branches[branch].sha
}

// Merge merges rev into a branch without a pull request and returns the SHA.
func (r *Repo) Merge(branch, rev string) string {
	return r.Push(branch, Commit{Parents: []string{rev}, Message: mergeMessage(rev)})
}

func mergeMessage(rev string) string { return "Merge branch '" + rev + "'" }

// Branch creates a branch at rev, or moves it there.
func (r *Repo) Branch(name, rev string) {
	defer r.lock()()
	r.branches[name] = r.must(rev)
}

// Orphan starts a branch at a new root commit and returns the SHA.
func (r *Repo) Orphan(name string) string {
	defer r.lock()()
	r.branches[name] = r.write(draft{message: "Start " + name})
	return r.branches[name].sha
}

// Tag creates a lightweight tag at rev, or moves it there.
func (r *Repo) Tag(name, rev string) {
	defer r.lock()()
	c := r.must(rev)
	r.tags[name] = tag{c, c.sha}
}

// AnnotatedTag is Tag with a tag object, which a client has to peel.
func (r *Repo) AnnotatedTag(name, rev string) {
	defer r.lock()()
	c := r.must(rev)
	raw := fmt.Sprintf("object %s\ntype commit\ntag %s\ntagger %s\n\n%[2]s\n", c.sha, name, ident("Dev", r.at(time.Time{})))
	r.tags[name] = tag{c, r.store("tag", raw)}
}

// TagSHA returns the commit of a tag, or "" if there is no such tag.
func (r *Repo) TagSHA(name string) string {
	defer r.lock()()
	if t, ok := r.tags[name]; ok {
		return t.target.sha
	}
	return ""
}
