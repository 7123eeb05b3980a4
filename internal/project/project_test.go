package project

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/relnotes/relnotes/internal/files/folder"
	"github.com/relnotes/relnotes/internal/git/checkout"
)

// A repository is a real one, whose branch main stands for the default branch on GitHub.
type repository struct {
	*testing.T
	dir string
}

func newRepository(t *testing.T) repository {
	r := repository{t, t.TempDir()}
	r.git("init", "-q", "--initial-branch=main")
	r.commit(map[string]string{".relnotes.yaml": "maps: [notes/maps]\n", "notes/maps/1.yaml": "one\n", "notes/maps/2.yaml": "two\n"})
	r.git("branch", "release")
	return r
}

func (r repository) git(args ...string) string {
	r.Helper()
	cmd := exec.Command("git", append([]string{"-C", r.dir, "-c", "user.name=Dev", "-c", "user.email=dev@example.com"}, args...)...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		r.Fatalf("git %v: %v: %s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

// write removes a file whose text is empty, and makes a link of one whose text starts with an arrow.
func (r repository) write(files map[string]string) {
	r.Helper()
	for name, text := range files {
		name = filepath.Join(r.dir, name)
		err := os.MkdirAll(filepath.Dir(name), 0o777)
		switch target, isLink := strings.CutPrefix(text, "-> "); {
		case err != nil:
		case text == "":
			err = os.Remove(name)
		case isLink:
			err = os.Symlink(target, name)
		default:
			err = os.WriteFile(name, []byte(text), 0o666)
		}
		if err != nil {
			r.Fatal(err)
		}
	}
}

func (r repository) commit(files map[string]string) {
	r.write(files)
	r.git("add", "-A")
	r.git("commit", "-qm", "Change")
}

// maps describes the maps that a run on the current branch sees.
func (r repository) maps() string {
	r.Helper()
	finder := NewFinder(Options{Repository: "acme/widget", Checkout: checkout.Dir(r.dir)})
	p, err := finder.at(r.Context(), Tip{Branch: "main", Commit: r.git("rev-parse", "main")})
	if err != nil || p.Fault != nil {
		r.Fatal(err, p)
	}
	fsys := p.Files.Folder(p.Config.Paths(p.Config.Maps...)[0])
	names, err := folder.Files(fsys)
	if err != nil {
		r.Fatal(err)
	}
	var seen []string
	for _, name := range names {
		text, _ := fs.ReadFile(fsys, name)
		seen = append(seen, name+"="+strings.TrimSpace(string(text)))
	}
	slices.Sort(seen)
	return strings.Join(seen, " ")
}

func TestACheckoutsOwnChangesLieOverTheDefaultBranch(t *testing.T) {
	type files = map[string]string
	for name, c := range map[string]struct {
		onMain, onRelease, uncommitted files
		want                           string
	}{
		"deleted on main":          {onMain: files{"notes/maps/1.yaml": ""}, want: "2.yaml=two"},
		"deleted on the branch":    {onMain: files{"notes/maps/1.yaml": "new"}, onRelease: files{"notes/maps/1.yaml": ""}, want: "2.yaml=two"},
		"deleted, not committed":   {onMain: files{"notes/maps/1.yaml": "new"}, uncommitted: files{"notes/maps/1.yaml": ""}, want: "2.yaml=two"},
		"each changes one":         {onMain: files{"notes/maps/1.yaml": "a"}, onRelease: files{"notes/maps/2.yaml": "b"}, want: "1.yaml=a 2.yaml=b"},
		"line ends are no change":  {onMain: files{"notes/maps/1.yaml": "a"}, uncommitted: files{"notes/maps/1.yaml": "one\r\n"}, want: "1.yaml=a 2.yaml=two"},
		"untracked, also on main":  {onMain: files{"notes/maps/3.yaml": "a"}, uncommitted: files{"notes/maps/3.yaml": "b"}, want: "1.yaml=one 2.yaml=two 3.yaml=b"},
		"the configuration moved":  {onMain: files{".relnotes.yaml": "", ".github/Relnotes.yml": "maps: [m]", "m/9.yaml": "nine"}, want: "9.yaml=nine"},
		"a linked folder":          {onMain: files{"old/7.yaml": "seven", "notes/maps/old": "-> ../../old"}, want: "1.yaml=one 2.yaml=two old/7.yaml=seven"},
		"links that lead outside":  {onMain: files{"notes/maps/3.yaml": "-> /etc/hostname", "notes/maps/4.yaml": "-> ../../../x"}, want: "1.yaml=one 2.yaml=two"},
		"a link to a folder above": {onMain: files{"notes/maps/up": "-> .."}, want: "1.yaml=one 2.yaml=two"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRepository(t)
			r.commit(c.onMain)
			r.git("checkout", "-q", "release")
			if c.onRelease != nil {
				r.commit(c.onRelease)
			}
			r.write(c.uncommitted)
			if got := r.maps(); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestAFileThatBothSidesChangedIsNamed(t *testing.T) {
	r := newRepository(t)
	r.commit(map[string]string{"notes/maps/1.yaml": "corrected", "notes/maps/3.yaml": "same", "notes/maps/4.yaml": "main's"})
	r.git("checkout", "-q", "release")
	r.commit(map[string]string{"notes/maps/1.yaml": "picked", "notes/maps/3.yaml": "same", "notes/maps/2.yaml": "the branch's"})
	finder := NewFinder(Options{Repository: "acme/widget", Checkout: checkout.Dir(r.dir)})
	p, err := finder.at(t.Context(), Tip{Branch: "main", Commit: r.git("rev-parse", "main")})
	if err != nil || !slices.Equal(p.Contested, []string{"notes/maps/1.yaml"}) {
		t.Errorf("got %+v and %v", p, err)
	}
}

func TestABackportedMapGivesWayToItsCorrection(t *testing.T) {
	r := newRepository(t)
	backported := map[string]string{"notes/maps/1.yaml": "early", "notes/maps/2.yaml": "", "notes/maps/3.yaml": "early"}
	r.commit(backported)
	r.commit(map[string]string{"notes/maps/1.yaml": "corrected", "notes/maps/2.yaml": "restored", "notes/maps/3.yaml": ""})
	r.git("checkout", "-q", "release")
	r.commit(backported)
	if got := r.maps(); got != "1.yaml=corrected 2.yaml=restored" {
		t.Errorf("got %s", got)
	}
}

func TestASparseCheckoutHasDeletedNothing(t *testing.T) {
	r := newRepository(t)
	r.git("sparse-checkout", "set", "src")
	if got := r.maps(); got != "1.yaml=one 2.yaml=two" {
		t.Errorf("got %s", got)
	}
}
