package publish

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/relnotes/relnotes/internal/github/githubtest"
	"github.com/relnotes/relnotes/internal/warning"
	"github.com/relnotes/relnotes/notes"
)

// play runs steps, and lists the releases that they leave, with a star for a draft and the words that people wrote.
// A step is "draft BRANCH GUESS", "name BRANCH TAG", "publish TAG", "cut BRANCH", or "write WORD" on the newest release.
// "after TAG" starts the later ranges at a tag, and "apart" or "along" says whether they lack or have the drafts' commits.
func play(t *testing.T, steps string) string {
	server, repo, base := serve(t)
	base.Holds = func(string) bool { return true }
	var cut []string
	for step := range strings.SplitSeq(steps, ", ") {
		words := strings.Fields(step)
		want := base
		want.Branches = branches(cut...)
		switch words[0] {
		case "cut":
			cut = append(cut, words[1])
			continue
		case "after":
			base.Previous = words[1]
			continue
		case "apart", "along":
			base.Holds = func(string) bool { return words[0] == "along" }
			continue
		case "write":
			all := server.Releases()
			server.ChangeRelease(all[len(all)-1].ID, func(r *githubtest.Release) { r.Body = words[1] + "\n" + r.Body })
			continue
		case "publish":
			want.Tag, want.Branch, want.Suggested, want.Draft = words[1], "", false, false
		default:
			want.Branch, want.Tag, want.Suggested = words[1], words[2], words[0] == "draft"
		}
		_, err := repo.Release(t.Context(), want, false)
		must(t, err)
		if !want.Draft {
			base.Tags = append(base.Tags, want.Tag)
		}
	}
	var left []string
	for _, r := range server.Releases() {
		if r.Draft {
			r.Tag += "*"
		}
		left = append(left, strings.TrimSpace(r.Tag+" "+parseBody(r.Body).before))
	}
	return strings.Join(left, ", ")
}

func TestADraftStaysWithItsVersion(t *testing.T) {
	const cut = "draft main v1.1.0, write ours, cut release-1.1, "
	for steps, want := range map[string]string{
		cut + "draft main v1.2.0, draft release-1.1 v1.1.0":                       "v1.1.0* ours, v1.2.0*",
		cut + "draft release-1.1 v1.1.0, draft main v1.2.0":                       "v1.1.0* ours, v1.2.0*",
		cut + "draft main v1.2.0, draft main v2.0.0, publish v1.1.0":              "v1.1.0 ours, v2.0.0*",
		cut + "publish v1.1.0-rc.0, name release-1.1 v1.1.0-rc.1, publish v1.1.0": "v1.1.0 ours, v1.1.0-rc.0, v1.1.0-rc.1*",
		cut + "publish v1.2.0": "v1.1.0* ours, v1.2.0",
		cut + "publish v1.1.0, draft release-1.1 v1.1.1, write fix, publish v1.1.1":   "v1.1.0 ours, v1.1.1 fix",
		"draft main v1.0.1, write ours, publish v1.1.0-alpha.1, draft main v1.1.0":    "v1.1.0* ours, v1.1.0-alpha.1",
		"cut release-1.1, draft main v1.2.0, write next, draft release-1.1 v1.1.0":    "v1.2.0* next, v1.1.0*",
		"cut release-1.1, draft main v1.2.0, write next, publish v1.1.0":              "v1.2.0* next, v1.1.0",
		"cut release-1.0, draft release-1.0 v1.0.1, write fix, publish v1.1.0":        "v1.0.1* fix, v1.1.0",
		"draft main v1.0.1, write a, draft 1.0.x v1.0.1, write b, publish v1.0.1":     "v1.0.1* a, v1.0.1 b",
		"draft main v1.1.0, name main v1.1.0-rc.1, draft main v1.1.0":                 "v1.1.0*, v1.1.0-rc.1*",
		"draft main v1.0.1, write ours, cut 1.1.x, draft main v1.2.0, publish v1.1.0": "v1.1.0 ours, v1.2.0*",
		"draft main v1.0.1, write ours, cut 1.1.x, draft 1.1.x v1.1.0":                "v1.1.0* ours",
		"draft main ui/v1.1.0, write ours, cut release-1.1, draft main ui/v2.0.0":     "ui/v2.0.0* ours",
	} {
		if got := play(t, steps); got != want {
			t.Errorf("%s:\n got %s\nwant %s", steps, got, want)
		}
	}
}

func TestADraftStaysWithItsCommits(t *testing.T) {
	for steps, want := range map[string]string{
		"draft main v1.1.0, write ours, after v2.0.0, apart, draft main v2.0.1":          "v1.1.0* ours, v2.0.1*",
		"draft main v1.1.0, write ours, after v2.0.0-rc.1, apart, draft main v2.0.0":     "v2.0.0* ours",
		"draft main v1.1.0, write ours, after v1.0.1, apart, draft main v2.0.0":          "v2.0.0* ours",
		"draft main v1.0.1, write ours, after v1.0.2, along, draft main v1.0.3":          "v1.0.3* ours",
		"draft main v1.0.1, write next, draft release-1.0 v1.0.1, apart, publish v1.0.1": "v1.0.1* next, v1.0.1",
		"draft main v1.0.1, write ours, draft release-1.0 v1.0.1, along, publish v1.0.1": "v1.0.1 ours",
	} {
		if got := play(t, steps); got != want {
			t.Errorf("%s:\n got %s\nwant %s", steps, got, want)
		}
	}
}

func codes(warnings []notes.Warning) string {
	var all []string
	for _, w := range warnings {
		all = append(all, w.Code)
	}
	return strings.Join(all, " ")
}

func failsOnAny(warnings []notes.Warning) bool { return len(warnings) > 0 }

func TestAWarningOfPublishingHoldsTheReleaseBack(t *testing.T) {
	server, repo, want := serve(t)
	_, err := repo.Release(t.Context(), want, false)
	must(t, err)
	server.ChangeRelease(1, func(r *githubtest.Release) { r.Name = "Mine" })
	server.AddRelease(server.Releases()[0])
	want.Draft, want.Fails = false, failsOnAny
	result, err := repo.Release(t.Context(), want, false)
	must(t, err)
	if got := holdings(server); got != "v1.1.0 draft=true v1.1.0 draft=true" || !result.HeldBack || codes(result.Warnings) != warning.Twin {
		t.Errorf("got %s, and %+v", got, result)
	}
	server.ChangeRelease(2, func(r *githubtest.Release) { r.Name = r.Tag })
	_, err = repo.Release(t.Context(), want, false)
	must(t, err)
	if got := holdings(server); got != "v1.1.0 draft=false" {
		t.Errorf("with the twin untouched, got %s", got)
	}
}

func TestARunThatFailsLeavesAPublishedReleaseAlone(t *testing.T) {
	server, repo, want := serve(t)
	server.AddRelease(githubtest.Release{Tag: want.Tag})
	want = uploading(t, want, "a=A")
	want.Fails = func([]notes.Warning) bool { return true }
	result, err := repo.Release(t.Context(), want, false)
	must(t, err)
	if server.Stats().Writes > 0 || result.Changed || !result.HeldBack {
		t.Errorf("%+v, %+v", server.Stats(), result)
	}
}

func TestAssetsOfAnotherCommit(t *testing.T) {
	for name, c := range map[string]struct {
		files                []string
		sameCommit, isStrict bool
		want, warned         string
	}{
		"are removed":        {files: []string{"same=S", "new=N"}, isStrict: true, want: "draft=false same=S theirs=T new=N"},
		"are named":          {want: "draft=false old=O same=S theirs=T", warned: warning.StaleAsset},
		"fail a strict run":  {isStrict: true, want: "draft=true old=O same=S theirs=T", warned: warning.StaleAsset},
		"are not this one's": {files: []string{"new=N"}, sameCommit: true, want: "draft=false old=O same=S theirs=T new=N"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server, repo, want := serve(t)
			_, err := repo.Release(t.Context(), uploading(t, want, "old=O", "same=S"), false)
			must(t, err)
			server.ChangeRelease(1, func(r *githubtest.Release) {
				r.Assets = append(r.Assets, githubtest.Asset{ID: 99, Name: "theirs", Content: "T"})
			})
			if !c.sameCommit {
				want.Commit = server.Repo.Land(githubtest.PR{Number: 2})
			}
			nightly, err := repo.Release(t.Context(), want, false)
			must(t, err)
			want = uploading(t, want, c.files...)
			want.Draft = false
			if c.isStrict {
				want.Fails = failsOnAny
			}
			result, err := repo.Release(t.Context(), want, false)
			must(t, err)
			if got := holdings(server); got != "v1.1.0 "+c.want || codes(slices.Concat(nightly.Warnings, result.Warnings)) != c.warned {
				t.Errorf("got %s, and %+v", got, result)
			}
		})
	}
}

func TestNothingIsUploadedToAReleaseThatWouldOverflow(t *testing.T) {
	server, repo, want := serve(t)
	full := githubtest.Release{Tag: want.Tag, Draft: true}
	for i := range 999 {
		full.Assets = append(full.Assets, githubtest.Asset{Name: fmt.Sprint(i), Content: "x"})
	}
	server.AddRelease(full)
	_, err := repo.Release(t.Context(), uploading(t, want, "a=A", "b=B"), false)
	if err == nil || !strings.Contains(err.Error(), "1001 assets") || server.Stats().Writes > 0 {
		t.Errorf("got %v after %+v", err, server.Stats())
	}
	_, err = repo.Release(t.Context(), uploading(t, want, "a=A", "0=x"), false)
	must(t, err)
}

func TestTheLatestIsTheMainProductsHighestFinalVersion(t *testing.T) {
	for _, c := range []struct {
		tag, others string
		want        bool
	}{
		{"v2.0.0", "v1.0.0 gears-v9.0.0 v3.0.0-rc.1", true},
		{"v1.0.1", "v2.0.0", false},
		{"gears-v1.0.1", "v0.1.0 gears-v1.0.0", false},
		{"gears/v1.0.1", "cogs/v1.0.0", false},
		{"gears-v1.0.1", "gears-v1.0.0 nightly-20310101 docs", true},
		{"snapshot-controller-v1.0.0", "", true},
		{"nightly-20310101", "", false},
		{"v2.0.0-canary.1", "v1.0.0", false},
	} {
		got, err := Release{Tag: c.tag, Tags: strings.Fields(c.others)}.isLatest(nil, nil)
		must(t, err)
		if got != c.want {
			t.Errorf("%s among %s: got %t", c.tag, c.others, got)
		}
	}
}
