package compat

import (
	"context"
	"io"
	"io/fs"
	"time"

	"github.com/relnotes/relnotes/config"
	"github.com/relnotes/relnotes/fetch"
	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/notes"
	"github.com/relnotes/relnotes/templates"
)

// This file uses each Go name that docs/library.md promises, so it stops compiling when one is removed or retyped.
// The fields of a release that templates can use are in promised.txt.

var (
	_ func(context.Context, fetch.Options) (*snapshot.Snapshot, error)                 = fetch.Range
	_ func(context.Context, fetch.Options, ...int) (*snapshot.Snapshot, error)         = fetch.PullRequests
	_ func(fetch.Options) (*fetch.Session, error)                                      = fetch.Open
	_ func(*fetch.Session, context.Context, fetch.Options) (*snapshot.Snapshot, error) = (*fetch.Session).Range
	_ func(*fetch.Session, context.Context, ...int) (*snapshot.Snapshot, error)        = (*fetch.Session).PullRequests
	_ func(*fetch.Session)                                                             = (*fetch.Session).Close

	_ func(io.Reader) (*snapshot.Snapshot, error) = snapshot.Read
	_ func(string) (*snapshot.Snapshot, error)    = snapshot.ReadFile
	_ func(*snapshot.Snapshot, io.Writer) error   = (*snapshot.Snapshot).Write

	_ func(*snapshot.Snapshot, notes.Options) (*notes.Release, error)      = notes.Build
	_ func(*snapshot.Snapshot, int, notes.Options) (*notes.Release, error) = notes.Preview
	_ func() notes.Rules                                                   = notes.DefaultRules
	_ func(*notes.Maps, fs.FS, string) error                               = (*notes.Maps).Load

	_ func(string) (*templates.Template, error)                                = templates.Builtin
	_ func(string, string) (*templates.Template, error)                        = templates.Parse
	_ func(*notes.Release, templates.Options) ([]byte, error)                  = templates.JSON
	_ func(context.Context, *notes.Release, templates.Options) ([]byte, error) = templates.HTML
	_ func(context.Context, *notes.Release, templates.Options) ([]byte, error) = new(templates.Template).Render

	_ func(string) (*config.Config, error) = config.Load
	_ func(*config.Config) *notes.Rules    = (*config.Config).Rules
)

// These stand for any value of their type. A constant would also fit a field whose type had changed.
var (
	text     string
	texts    []string
	number   int
	numbers  []int
	yes      bool
	moment   time.Time
	duration time.Duration
)

var _ = fetch.Options{
	Repo: text, Token: text, APIURL: text, GraphQLURL: text,
	From: text, To: text, TagPrefix: text, Version: text, TagPattern: text, FromStart: yes,
	Thorough: yes, Modules: texts, Files: yes, Shipped: yes, FirstTimers: yes, Also: numbers,
	Clone: text, CacheDir: text, RequestTimeout: duration, Retries: number, MaxWait: duration, Concurrency: number,
	Log: func(string) {}, Debug: func(string) {}, Progress: func(string, int, int) {},
}

var _ = snapshot.Snapshot{
	Version:    number,
	Repository: snapshot.Repository{Name: text, FormerName: text, URL: text, DefaultBranch: text},
	From:       snapshot.End{Ref: text, SHA: text, IsTag: yes, Date: moment},
	To:         snapshot.End{},
	HighestTag: text, LaterTags: texts, ReleasesInRange: texts,
	Range: snapshot.Span{
		Commits:      []snapshot.Commit{{SHA: text, Parents: texts, Message: text, PullRequests: numbers}},
		PullRequests: numbers,
		Branches:     []snapshot.Branch{{PullRequest: number, Into: text, Commits: []snapshot.Commit{}, Unplaced: numbers}},
		Repeats:      []snapshot.Repeat{{PullRequest: number, Squash: number}},
	},
	Shipped: &snapshot.Span{},
	PullRequests: []snapshot.PullRequest{{
		Number: number, Title: text, Body: text, URL: text, Labels: texts,
		Author:     snapshot.Author{Login: text, URL: text, IsApp: yes},
		BaseBranch: text, HeadBranch: text, HeadInRepository: yes, ClosedAt: moment, MergedAt: moment,
		MergeCommit: text, CommitSubjects: texts, Files: texts, MoreFiles: yes,
	}},
	Modules:      []snapshot.Module{{Path: text, From: &text, To: &text}},
	NamedCommits: []snapshot.NamedCommit{{SHA: text, PullRequests: numbers}},
	HasFiles:     yes, PullRequestTemplates: texts, FirstTimers: &texts, Warnings: texts,
}

var _ = notes.Options{
	Name: text, TagPrefix: text, TagPattern: text, NewContributors: yes, NoIndirect: yes,
	Rules: &notes.Rules{},
	Maps:  notes.Maps{},
	Filters: notes.Filters{
		IncludeLabels: texts, ExcludeLabels: texts, ExcludeAuthors: texts, Paths: texts, SkipShipped: yes,
	},
}

var _ = notes.Release{Account: notes.Account{
	Commits:                   number,
	PullRequests:              []notes.Disposition{{Number: number, Title: text, URL: text, Outcome: "", Reason: text}},
	CommitsWithoutPullRequest: []notes.Commit{{SHA: text, Subject: text, Outcome: "", Reason: text}},
	Warnings:                  texts,
}}

var _ = templates.Options{
	NoLinks: yes, TOC: yes, Handwritten: texts, Vars: map[string]string{},
	Images: []templates.Image{{Name: text, Architectures: texts}},
	Downloads: []templates.DownloadGroup{{
		Title: text,
		Files: []templates.Download{{Name: text, URL: text, Size: int64(number), SHA512: text}},
	}},
}
