package notes_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/relnotes/relnotes/fetch"
	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/github/githubtest"
	"github.com/relnotes/relnotes/notes"
)

// A randomProject merges, squashes, lands and picks work, and remembers which release must announce each change.
type randomProject struct {
	*githubtest.Repo
	random *rand.Rand
	last   int
	// onBranch has the changes that each branch holds and main does not.
	onBranch map[string][]int
	shipped  []int
}

func (p *randomProject) change(base string) githubtest.PR {
	p.last++
	methods := []githubtest.Method{githubtest.Merge, githubtest.Squash, githubtest.Rebase}
	return githubtest.PR{Number: p.last, Base: base, Body: githubtest.Note(fmt.Sprint("Change ", p.last, ".")), By: methods[p.random.IntN(3)]}
}

func (p *randomProject) arrive(base string, numbers ...int) {
	if base == "main" {
		p.shipped = append(p.shipped, numbers...)
	} else {
		p.onBranch[base] = append(p.onBranch[base], numbers...)
	}
}

// mergeBranch brings a branch into its base through a pull request.
func (p *randomProject) mergeBranch(head, base string) {
	if len(p.onBranch[head]) > 0 {
		pr := p.change(base)
		pr.Head, pr.By = head, []githubtest.Method{githubtest.Merge, githubtest.Squash}[p.random.IntN(2)]
		p.Land(pr)
		p.arrive(base, append(p.onBranch[head], pr.Number)...)
		p.onBranch[head] = nil
	}
}

func (p *randomProject) step() {
	base := []string{"main", "develop"}[p.random.IntN(2)]
	switch p.random.IntN(6) {
	case 0:
		p.mergeBranch("develop", "main")
	case 1:
		feature := fmt.Sprint("feature-", p.last)
		p.Branch(feature, base)
		for range 1 + p.random.IntN(2) {
			p.Land(p.change(feature))
			p.arrive(feature, p.last)
		}
		p.mergeBranch(feature, base)
	case 2:
		pr := p.change("main")
		pr.By, pr.State, pr.Title = "", githubtest.Closed, "Landed by a bot"
		p.AddPR(pr)
		p.Push("main", githubtest.Commit{Message: fmt.Sprintf("Landed by a bot (#%d)", pr.Number)})
		p.arrive("main", pr.Number)
	case 3:
		original := p.Land(p.change("elsewhere"))
		p.Push("main", githubtest.Commit{Message: "Copy\n\n(cherry picked from commit " + original + ")"})
		p.arrive("main", p.last)
	default:
		p.Land(p.change(base))
		p.arrive(base, p.last)
	}
}

func TestEachChangeIsInOneReleaseByAnyRoad(t *testing.T) {
	for seed := range uint64(12) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			p := &randomProject{Repo: githubtest.NewRepo("acme/widget"), random: rand.New(rand.NewPCG(seed, 0)), onBranch: map[string][]int{}}
			p.Branch("develop", "")
			p.Branch("elsewhere", "")
			p.Tag("r0", "")
			var releases [][]int
			for i := 1; i <= 3; i++ {
				for range 12 {
					p.step()
				}
				p.Tag(fmt.Sprint("r", i), "")
				releases = append(releases, slices.Sorted(slices.Values(p.shipped)))
				p.shipped = nil
			}
			server := githubtest.New(t, p.Repo)
			for i, want := range releases {
				snap, err := fetch.Range(t.Context(), fetch.Options{
					Repo: p.Name(), Token: githubtest.Token, APIURL: server.URL, From: fmt.Sprint("r", i), To: fmt.Sprint("r", i+1),
				})
				must(t, err)
				var saved bytes.Buffer
				must(t, snap.Write(&saved))
				snap, err = snapshot.Read(&saved)
				must(t, err)
				release, err := notes.Build(snap, notes.Options{})
				must(t, err)
				var got []int
				for _, d := range release.Account.PullRequests {
					if d.Outcome != notes.Shipped {
						got = append(got, d.Number)
					}
				}
				if !slices.Equal(got, want) || len(release.Notes) != len(want) || len(release.Account.Warnings) > 0 {
					t.Errorf("release %d has %v in %d notes, want %v; warnings: %q", i+1, got, len(release.Notes), want, release.Account.Warnings)
				}
			}
		})
	}
}
