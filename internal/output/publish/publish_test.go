package publish

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/relnotes/relnotes/internal/github"
	"github.com/relnotes/relnotes/internal/github/githubtest"
	"github.com/relnotes/relnotes/internal/github/graphql"
	"github.com/relnotes/relnotes/internal/output/handedit"
	"github.com/relnotes/relnotes/notes"
	"github.com/relnotes/relnotes/templates"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func serve(t *testing.T) (*githubtest.Server, Repository, Release) { return serveWith(t, 2) }

func serveWith(t *testing.T, retries int) (*githubtest.Server, Repository, Release) {
	repo := githubtest.NewRepo("acme/widget")
	tip := repo.Land(githubtest.PR{Number: 1})
	server := githubtest.New(t, repo)
	client, err := github.New(github.Options{Endpoints: github.EndpointsAt(server.URL), Token: githubtest.Token, Retries: retries})
	must(t, err)
	return server, Repository{&graphql.Repository{Client: client, Owner: "acme", Name: "widget"}},
		Release{Tag: "v1.1.0", Commit: tip, Branch: "main", Suggested: true, Draft: true,
			Notes: func(Place) (string, error) { return "New notes.", nil }, Branches: branches(),
			Run: handedit.Run{Release: &notes.Release{}}}
}

func branches(names ...string) func(context.Context) ([]string, error) {
	return func(context.Context) ([]string, error) { return names, nil }
}

func spoilFirstTries(server *githubtest.Server, fault githubtest.Fault) {
	spoiled := map[string]bool{}
	server.SetFaults(func(r githubtest.Request) githubtest.Fault {
		key := r.Method + r.Path
		if r.Upload {
			key += r.RawQuery
		}
		if spoiled[key] {
			return githubtest.NoFault
		}
		spoiled[key] = true
		return fault
	})
}

func TestALostAnswerMakesNoDuplicate(t *testing.T) {
	for _, fault := range []githubtest.Fault{githubtest.FaultDrop, githubtest.FaultCutBody, githubtest.Fault502Applied, githubtest.Fault500, githubtest.FaultEmptyJSON} {
		t.Run(string(fault), func(t *testing.T) {
			t.Parallel()
			server, repo, want := serve(t)
			spoilFirstTries(server, fault)
			result, err := repo.Release(t.Context(), want, false)
			must(t, err)
			_, err = repo.Comment(t.Context(), 1, "Hello.")
			must(t, err)
			if releases, comments := server.Releases(), server.Comments(1); len(releases) != 1 || len(comments) != 1 || !result.Created || result.URL == "" {
				t.Errorf("%+v, %+v, %+v", result, releases, comments)
			}
		})
	}
}

func TestFindsItsDraftAmongManyAndKeepsAPersonsText(t *testing.T) {
	fixture, err := os.ReadFile("../../../testdata/formats/release-body-v1.md")
	must(t, err)
	server, repo, want := serve(t)
	asEdited := strings.ReplaceAll(string(fixture), "\n", "\r\n")
	server.AddRelease(githubtest.Release{Tag: "v1.0.1", Name: "The good one", Draft: true, Body: asEdited})
	server.AddRelease(githubtest.Release{Tag: "api/v1.0.1", Draft: true, Body: asEdited})
	for i := range 120 {
		server.AddRelease(githubtest.Release{Tag: fmt.Sprint("v0.0.", i)})
	}
	_, err = repo.Release(t.Context(), want, false)
	must(t, err)
	all := server.Releases()
	if got := all[0]; len(all) != 122 || got.Tag != "v1.1.0" || got.Name != "The good one" || got.Target != want.Commit || all[1].Body != asEdited ||
		!strings.HasPrefix(got.Body, "Above.\r\n\r\n<!--") || !strings.HasSuffix(got.Body, "New notes.\n\n"+endMarker+"\r\n\r\nBelow.\r\n") {
		t.Errorf("%d releases, the first being %+v", len(all), got)
	}
}

func TestADraftIsTakenOverOnlyByItsOwnWork(t *testing.T) {
	server, repo, nightly := serve(t)
	release := func(tag string, holdsDraft bool) Release {
		return Release{Tag: tag, Commit: nightly.Commit, Notes: nightly.Notes, Run: nightly.Run, Branches: branches(), Holds: func(string) bool { return holdsDraft }}
	}
	named, otherBranch := nightly, nightly
	named.Tag, named.Suggested, otherBranch.Branch = "v2.0.0", false, "next"
	for _, want := range []Release{nightly, named, nightly, release("v1.0.1", false), release("v2.0.0-rc.1", true), otherBranch} {
		_, err := repo.Release(t.Context(), want, false)
		must(t, err)
	}
	var got []string
	for _, r := range server.Releases() {
		got = append(got, fmt.Sprint(r.Tag, " ", r.Draft))
	}
	if want := "v2.0.0 true, v1.0.1 false, v2.0.0-rc.1 false, v1.1.0 true"; strings.Join(got, ", ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestADraftWhoseTagExistsIsLeftToThatTag(t *testing.T) {
	server, repo, nightly := serve(t)
	later := Release{
		Tag: "v1.2.0", Tags: []string{nightly.Tag}, Commit: nightly.Commit, Notes: nightly.Notes, Run: nightly.Run, Holds: func(string) bool { return true },
	}
	for _, want := range []Release{nightly, later} {
		_, err := repo.Release(t.Context(), want, false)
		must(t, err)
	}
	if all := server.Releases(); len(all) != 2 || all[0].Tag != nightly.Tag {
		t.Errorf("got %+v", all)
	}
}

func TestAnotherPersonsCommentIsNeverEdited(t *testing.T) {
	server, repo, _ := serve(t)
	server.AddComment(githubtest.Comment{PR: 1, Author: "ana", Body: commentMarker})
	_, err := repo.Comment(t.Context(), 1, "Ask @ana.")
	must(t, err)
	if comments := server.Comments(1); len(comments) != 2 || strings.Contains(comments[1].Body, "@ana") {
		t.Errorf("%+v", comments)
	}
}

func TestFitCutsAtAnEntryAndKeepsWhatMatters(t *testing.T) {
	release := &notes.Release{Sections: []notes.Section{{Title: "Fixes"}}}
	for i := range 100 {
		note := notes.Note{Number: i, Text: fmt.Sprintf("Note %02d\non two lines.", i), Urgent: i == 98}
		if release.Notes = append(release.Notes, note); i == 99 {
			note.Kinds = []string{"security"}
		}
		if note.Urgent {
			release.Urgent = append(release.Urgent, note)
		} else {
			release.Sections[0].Notes = append(release.Sections[0].Notes, note)
		}
	}
	template, err := templates.Builtin("github-release")
	must(t, err)
	d := Document{Release: release, Template: template, Elsewhere: "look there."}
	length := func(text string) (int, error) { return len(text), nil }
	text, leftOut, err := d.Fit(t.Context(), Room{2000, length})
	must(t, err)
	kept := strings.Count(text, "on two lines. (#")
	for _, part := range []string{"Note 00", "Note 98", "Note 99", fmt.Sprintf("**%d of 100 notes are left out**", leftOut), "look there."} {
		if !strings.Contains(text, part) || len(text) > 2000 || len(text) < 1950 || kept+leftOut != 100 || kept != strings.Count(text, "- Note") {
			t.Fatalf("lacks %q, or is not whole, in %d bytes:\n%s", part, len(text), text)
		}
	}
	if _, _, err := d.Fit(t.Context(), Room{100, length}); err == nil {
		t.Error("urgent notes that do not fit must be an error")
	}
}
