// Package githubtest is a strict, stateful fake of the parts of GitHub that
// relnotes uses. Build a [Repo], serve it with [New], and point the code under
// test at [Server.Env]. A request that GitHub would call malformed, or that the
// fake does not model, fails the test. The Repo may change while it is served.
// [Server.AddRepo] serves further repositories at the same address.
//
// # Histories in YAML
//
// [Parse] and [Repo.Apply] take a list of steps. The first key of a step says
// what it does, and an unknown key is an error.
//
//	# history.yaml
//	- {tag: v1.0.0}
//	- {pr: 7, author: ana, note: "Fixed a leak.", labels: [kind/bug], by: squash}
//	- {branch: release-1.0, from: v1.0.0}
//	- {push: "Fix a leak (cherry picked from commit <sha:pr:7>)", onto: release-1.0}
//	- {edit: 7, note: "Fixed a memory leak."}
//
// The steps and their other keys:
//
//	pr: NUMBER      title, body, note, author, labels, onto, head, fork, files,
//	                commits, messages, from, started, date, as, milestone, closes
//	                to land it: by (merge, squash or rebase), subject, no-merge-commit
//	                to only record it: state (open, closed or merged), repo, shares,
//	                merge-commit
//	edit: NUMBER    title, body, note, author, labels
//	triage: NUMBER  milestone, closes
//	push: MESSAGE   onto, files, date, as
//	merge: REV      onto, subject, as
//	branch: NAME    from
//	orphan: NAME    as
//	tag: NAME       at, annotated
//
// The keys of pr are the fields of [PR], with onto for Base. note adds a
// release-note block to the body. author defaults to "dev"; "" is a deleted
// account and "name[bot]" an app. files maps paths to contents, or for a pr may
// be a list of paths. onto, from and at default to the main branch. closes
// lists issues, each with number, title, repo and private.
//
// A revision is a branch, a tag, HEAD, a SHA, pr:NUMBER for the commit that
// landed a pull request, or a name given to an earlier step's commit with as.
// It may end in ~N or ^N. In titles, bodies, notes and commit messages,
// <sha:REV> and <short:REV> stand for the commit's full and 7-digit SHA.
package githubtest
