package publish

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/relnotes/relnotes/internal/github/githubtest"
	"github.com/relnotes/relnotes/internal/output/artifacts"
)

// uploading gives a release with these files, each written as NAME=CONTENT.
func uploading(t *testing.T, want Release, files ...string) Release {
	want.Upload = nil
	want.Progress = func(string, int, int) {}
	for _, file := range files {
		name, content, _ := strings.Cut(file, "=")
		path := filepath.Join(t.TempDir(), name)
		must(t, os.WriteFile(path, []byte(content), 0o666))
		digest := fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(content)))
		want.Upload = append(want.Upload, artifacts.Asset{Name: name, Path: path, Size: int64(len(content)), Digest: digest})
	}
	return want
}

// holdings describes every release with its assets.
func holdings(server *githubtest.Server) string {
	var words []string
	for _, r := range server.Releases() {
		words = append(words, fmt.Sprintf("%s draft=%t", r.Tag, r.Draft))
		for _, asset := range r.Assets {
			words = append(words, asset.Name+"="+asset.Content)
			if asset.Starter {
				words = append(words, "(unfinished)")
			}
		}
	}
	return strings.Join(words, " ")
}

func TestAssetsGoUpBeforePublishingWhateverIsLost(t *testing.T) {
	for _, fault := range []githubtest.Fault{
		githubtest.NoFault, githubtest.FaultDrop, githubtest.FaultCutBody, githubtest.Fault502Applied, githubtest.Fault500,
		githubtest.FaultEmptyJSON, githubtest.FaultHalfUpload, githubtest.FaultGarbledUpload,
	} {
		t.Run(string(fault), func(t *testing.T) {
			t.Parallel()
			server, repo, want := serve(t)
			server.SetReleaseRules(githubtest.ReleaseRules{Immutable: true})
			spoilFirstTries(server, fault)
			want = uploading(t, want, "a+1.zip=A", "b.zip=B")
			want.Draft = false
			result, err := repo.Release(t.Context(), want, false)
			must(t, err)
			if got := holdings(server); got != "v1.1.0 draft=false a+1.zip=A b.zip=B" || !result.Created || result.IsDraft {
				t.Errorf("got %s, and %+v", got, result)
			}
			server.ResetStats()
			again, err := repo.Release(t.Context(), want, false)
			must(t, err)
			if server.Stats().Writes > 0 || again.Changed || len(again.Uploads.Equal) != 2 {
				t.Errorf("a second run: %+v, %+v", server.Stats(), again)
			}
		})
	}
}

func TestAnAssetThatIsThereAlready(t *testing.T) {
	immutable := githubtest.ReleaseRules{Immutable: true}
	noDigests := githubtest.ReleaseRules{NoDigests: true}
	for name, c := range map[string]struct {
		rules          githubtest.ReleaseRules
		draft, starter bool
		there          string
		after, outcome string
	}{
		"equal":                {draft: true, there: "new", after: "z=new a=A", outcome: "{[a] [] [z] [] [] []}"},
		"differs on a draft":   {draft: true, there: "old", after: "a=A z=new", outcome: "{[a] [z] [] [] [] []}"},
		"unfinished":           {starter: true, there: "new", after: "a=A z=new", outcome: "{[a z] [] [] [] [] []}"},
		"differs, published":   {there: "old", after: "z=old", outcome: "has an asset z that differs"},
		"no digest, draft":     {rules: noDigests, draft: true, there: "old", after: "a=A z=new", outcome: "{[a] [z] [] [] [] []}"},
		"no digest, published": {rules: noDigests, there: "old", after: "z=old a=A", outcome: "{[a] [] [] [z] [] []}"},
		"no digest, size":      {rules: noDigests, there: "older", after: "z=older", outcome: "has an asset z that differs"},
		"immutable":            {rules: immutable, there: "new", after: "z=new", outcome: "immutable, so a cannot be added"},
	} {
		server, repo, want := serve(t)
		server.SetReleaseRules(c.rules)
		there := []githubtest.Asset{{Name: "z", Content: c.there, Starter: c.starter}}
		server.AddRelease(githubtest.Release{Tag: want.Tag, Draft: c.draft, Assets: there})
		want = uploading(t, want, "a=A", "z=new")
		for _, dryRun := range []bool{true, false} {
			result, err := repo.Release(t.Context(), want, dryRun)
			outcome := fmt.Sprint(result.Uploads)
			if err != nil {
				outcome = err.Error()
			}
			if !strings.Contains(outcome, c.outcome) || ((dryRun || err != nil) && server.Stats().Writes > 0) {
				t.Errorf("%s, dry run %t: got %s after %+v", name, dryRun, outcome, server.Stats())
			}
		}
		if got := holdings(server); got != fmt.Sprintf("v1.1.0 draft=%t %s", c.draft, c.after) {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestAFailedUploadLeavesADraftThatTheNextRunFinishes(t *testing.T) {
	t.Parallel()
	server, repo, want := serve(t)
	server.SetFaults(func(r githubtest.Request) githubtest.Fault {
		if r.RawQuery == "name=b" {
			return githubtest.FaultHalfUpload
		}
		return githubtest.NoFault
	})
	want = uploading(t, want, "a=A", "b=B")
	want.Draft = false
	_, err := repo.Release(t.Context(), want, false)
	if got := holdings(server); err == nil || got != "v1.1.0 draft=true a=A b=B (unfinished)" {
		t.Fatalf("got %v, and %s", err, got)
	}
	server.SetFaults(nil)
	result, err := repo.Release(t.Context(), want, false)
	must(t, err)
	if got := holdings(server); got != "v1.1.0 draft=false a=A b=B" || fmt.Sprint(result.Uploads.Added) != "[b]" {
		t.Errorf("got %s, and %+v", got, result)
	}
}

func TestAnAssetIsNotReplacedOnceAPersonHasPublished(t *testing.T) {
	server, repo, want := serve(t)
	id := server.AddRelease(githubtest.Release{Tag: want.Tag, Draft: true, Assets: []githubtest.Asset{{Name: "z", Content: "old"}}})
	server.SetFaults(func(r githubtest.Request) githubtest.Fault {
		if r.Upload {
			server.ChangeRelease(id, func(r *githubtest.Release) { r.Draft = false })
		}
		return githubtest.NoFault
	})
	_, err := repo.Release(t.Context(), uploading(t, want, "a=A", "z=new"), false)
	if got := holdings(server); err == nil || got != "v1.1.0 draft=false z=old a=A" {
		t.Errorf("got %v, and %s", err, got)
	}
}

func TestTheTokenGoesToNoOtherUploadHost(t *testing.T) {
	server, repo, want := serve(t)
	other, _, _ := serve(t)
	server.SetReleaseRules(githubtest.ReleaseRules{UploadHost: other.URL})
	_, err := repo.Release(t.Context(), uploading(t, want, "a=A"), false)
	if err == nil || !strings.Contains(err.Error(), "refusing to send the token") || other.Stats().Requests > 0 {
		t.Errorf("got %v, and the other host %+v", err, other.Stats())
	}
}

func TestAnAssetThatGitHubRenamesStopsTheRelease(t *testing.T) {
	server, repo, want := serve(t)
	want.Draft = false
	_, err := repo.Release(t.Context(), uploading(t, want, "a b=A"), false)
	if err == nil || !strings.Contains(err.Error(), "named the asset a.b") || !server.Releases()[0].Draft {
		t.Errorf("got %v, and %s", err, holdings(server))
	}
}

func TestReplacingAnAssetSpendsNoRetry(t *testing.T) {
	server, repo, want := serveWith(t, 0)
	server.AddRelease(githubtest.Release{Tag: want.Tag, Draft: true, Assets: []githubtest.Asset{{Name: "a", Content: "old"}}})
	_, err := repo.Release(t.Context(), uploading(t, want, "a=new"), false)
	must(t, err)
	if got := holdings(server); got != "v1.1.0 draft=true a=new" {
		t.Errorf("got %s", got)
	}
}
