package actions_test

import (
	"cmp"
	"strings"
	"testing"
)

// followACycle takes v1.1 from its first draft to its second patch release, with nothing but the workflows that init wrote.
func followACycle(t *testing.T, built *job) {
	j, server := built.withServer(t, `
- {push: Start, files: {CHANGELOG/CHANGELOG-1.0.md: "# v1.0.0\n\nThe first release.\n"}}
- {tag: v1.0.0}
- {pr: 1, note: Added retries., labels: [kind/feature]}
- {pr: 2, note: Fixed a typo., labels: [kind/bug]}`, "RELNOTES_NO_CACHE=false", "RELNOTES_CACHE_DIR="+t.TempDir())
	write(t, j.temp+"/bin/gh", "#!/bin/sh\necho 0\n")
	p := project{j, server}
	p.checkOut("main")
	p.relnotes("init")
	p.mergeIntoMain("git ls-files --others")

	p.start("draft", "branch", "main")
	p.tag("v1.1.0-alpha.1", "main")
	p.apply(`[{pr: 3, note: Added a secret mode., labels: [kind/feature]}, {pr: 4, note: Fixed the parser., labels: [kind/bug]}]`)
	p.start("draft", "branch", "main")
	p.tag("v1.1.0-beta.1", "main")

	// The release manager works on the draft, and cuts the branch. The default branch moves on.
	p.start("draft", "branch", "main")
	p.editDraft("v1.1.0", `(?m)^## Changes by Kind`, "Highlights of 1.1: retries.\n\n$0")
	p.editDraft("v1.1.0", `(?m)^- Fixed a typo.*\n`, "")
	p.editDraft("v1.1.0", `Added retries\.`, "Failed jobs are retried.")
	p.apply(`[{branch: release-1.1}]`)
	p.start("draft", "branch", "release-1.1")
	p.apply(`[{pr: 5, note: Added paging., labels: [kind/feature]}]`)
	p.start("draft", "branch", "main")
	p.apply(`[{pr: 6, onto: release-1.1, note: Fixed the clock., labels: [kind/bug]}]`)
	p.start("draft", "branch", "release-1.1")
	p.tag("v1.1.0-rc.1", "release-1.1")

	// Corrections reach only the default branch. A cron job with no checkout heeds them too.
	p.apply(`
- pr: 7
  note: NONE
  files:
    .relnotes/maps/3.yaml: "{pr: 3, releasenote: {do_not_publish: true}}"
    .relnotes/maps/4.yaml: "{pr: 4, releasenote: {text: Fixed a crash on empty input.}}"`)
	p.dir = t.TempDir()
	p.relnotes("publish --repo acme/widget --to release-1.1")
	p.wantText("the draft of v1.1.0", p.release("v1.1.0").Body, editedFinal+footer("v1.0.0", "release-1.1"))
	p.tag("v1.1.0", "release-1.1")

	p.apply(`[{pr: 8, onto: release-1.1, note: Fixed the door., labels: [kind/bug]}]`)
	p.start("draft", "branch", "release-1.1")
	p.editDraft("v1.1.1", `Fixed the door\.`, "The door shuts again.")
	p.apply(`[{pr: 9, onto: release-1.1, note: Fixed the latch., labels: [kind/bug]}]`)
	p.tag("v1.1.1", "release-1.1")

	p.apply(`[{pr: 10, onto: release-1.1, note: Fixed the lock., labels: [kind/bug]}]`)
	p.start("draft", "branch", "release-1.1")
	p.apply(`[{pr: 11, note: NONE, files: {.relnotes/maps/10.yaml: "{pr: 10, releasenote: {text: Fixed a bypass of the lock.}}"}}]`)
	p.tag("v1.1.2", "release-1.1")
	p.start("draft", "branch", "main")

	checkCycle(p)
}

const (
	features = "\n### Feature\n"
	bugs     = "\n### Bug or Regression\n"
	byKind   = "## Changes by Kind"

	// In a draft that people have edited, #4 keeps its place when a map changes its words.
	editedFinal = "Highlights of 1.1: retries.\n" + byKind + features + "- Failed jobs are retried. (#1, @dev)" +
		bugs + "- Fixed the clock. (#6, @dev)\n- Fixed a crash on empty input. (#4, @dev)"
)

func footer(from, to string) string {
	return "\n## Contributors\nThanks to @dev.\n**Full changelog:** https://github.com/acme/widget/compare/" + from + "..." + to
}

func checkCycle(p project) {
	// Edits on a draft stay with that release's body. Only maps reach the changelog too.
	releases := []struct{ tag, since, notes, editedBody string }{
		{"v1.1.2", "v1.1.1", bugs + "- Fixed a bypass of the lock. (#10, @dev)", ""},
		{"v1.1.1", "v1.1.0", bugs + "- Fixed the door. (#8, @dev)\n- Fixed the latch. (#9, @dev)",
			byKind + bugs + "- The door shuts again. (#8, @dev)\n- Fixed the latch. (#9, @dev)"},
		{"v1.1.0", "v1.0.0", features + "- Added retries. (#1, @dev)" +
			bugs + "- Fixed a crash on empty input. (#4, @dev)\n- Fixed a typo. (#2, @dev)\n- Fixed the clock. (#6, @dev)", editedFinal},
		{"v1.1.0-rc.1", "v1.1.0-beta.1", bugs + "- Fixed the clock. (#6, @dev)", ""},
		{"v1.1.0-beta.1", "v1.1.0-alpha.1", features + "- Added a secret mode. (#3, @dev)" + bugs + "- Fixed the parser. (#4, @dev)", ""},
		{"v1.1.0-alpha.1", "v1.0.0", features + "- Added retries. (#1, @dev)" + bugs + "- Fixed a typo. (#2, @dev)", ""},
	}
	var changelog strings.Builder
	for _, want := range releases {
		got := p.release(want.tag)
		if got.Draft || got.Prerelease != strings.Contains(want.tag, "-") {
			p.t.Errorf("%s has draft=%t and prerelease=%t", want.tag, got.Draft, got.Prerelease)
		}
		p.wantText("the release "+want.tag, got.Body, cmp.Or(want.editedBody, byKind+want.notes)+footer(want.since, want.tag))
		changelog.WriteString("# " + want.tag + "\n## Changelog since " + want.since + "\n" + byKind + want.notes + "\n")
	}
	next := p.release("v1.2.0")
	p.wantText("the draft of v1.2.0", next.Body, byKind+features+"- Added paging. (#5, @dev)"+footer("v1.1.0", "main"))
	if all := p.server.Releases(); !next.Draft || len(all) != len(releases)+1 {
		p.t.Errorf("want one draft, for v1.2.0, among %+v", all)
	}

	p.checkOut("main")
	p.wantText("the changelog of 1.0", read(p.t, p.dir+"/CHANGELOG/CHANGELOG-1.0.md"), "# v1.0.0\nThe first release.")
	_, sections, _ := strings.Cut(read(p.t, p.dir+"/CHANGELOG/CHANGELOG-1.1.md"), "<!-- END MUNGE: GENERATED_TOC -->")
	p.wantText("the changelog of 1.1", sections, changelog.String())
}
