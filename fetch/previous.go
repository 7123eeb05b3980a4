package fetch

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/git/previous"
	"github.com/relnotes/relnotes/internal/git/versions"
	"github.com/relnotes/relnotes/internal/github/graphql"
)

// Package previous decides about releases. This file reads as few tags as its decisions need.

// PreviousRelease returns the tag that Range would start after if opts had no From. It is empty for a first release.
func (s *Session) PreviousRelease(ctx context.Context, opts Options) (string, error) {
	to := &endQuery{ref: cmp.Or(opts.To, "HEAD")}
	if err := s.resolve(ctx, []*endQuery{to}, false); err != nil {
		return "", err
	}
	choice, err := s.previousRelease(ctx, to.end, opts)
	return choice.Tag, err
}

func (s *Session) releaseQuery(to snapshot.End, opts Options) (previous.Query, error) {
	scheme, err := versions.NewScheme(opts.TagPrefix, opts.TagPattern)
	return previous.Query{
		To: to, DefaultBranch: s.repository.DefaultBranch, Version: opts.Version, Scheme: scheme, SkipShipped: opts.Shipped,
	}, err
}

func (s *Session) previousRelease(ctx context.Context, to snapshot.End, opts Options) (previous.Choice, error) {
	query, err := s.releaseQuery(to, opts)
	if err != nil {
		return previous.Choice{}, err
	}
	var choice previous.Choice
	err = s.readCandidates(ctx, query)
	if err == nil {
		choice, err = query.Choose(ctx, s.tags.known(), remoteAncestry{s})
	}
	if err != nil {
		return choice, fmt.Errorf("finding the previous release: %w", err)
	}
	return choice, nil
}

// readCandidates reads one page of tags. If there are more, it tries the nearest lines before it reads them all.
func (s *Session) readCandidates(ctx context.Context, query previous.Query) error {
	err := s.readNewestTags(ctx, func() bool { return s.tags.pagesRead > 0 })
	if err != nil || s.tags.isComplete {
		return err
	}
	var spellings []string
	for _, line := range query.NearLines() {
		spellings = append(spellings, line.Spellings()...)
	}
	err = s.readTagsContaining(ctx, spellings)
	if err != nil || query.IsSettledBy(s.tags.known()) {
		return err
	}
	return s.readAllTags(ctx)
}

// addReleasesInRange is the safety net for a FROM that was chosen. GitHub cannot be asked for the tags of some commits,
// but it lists tags by date, and those of the range are seldom older than both ends.
func (s *Session) addReleasesInRange(
	ctx context.Context, snap *snapshot.Snapshot, commits *history.Graph, opts Options,
) error {
	const mostPages = 3
	if opts.From != "" || opts.FromStart || opts.Period != nil || len(commits.Commits) == 0 {
		return nil
	}
	isPastRange := func() bool { return s.tags.reached.Before(snap.From.Date) && s.tags.reached.Before(snap.To.Date) }
	err := s.readNewestTags(ctx, func() bool { return isPastRange() || s.tags.pagesRead >= mostPages })
	if err != nil {
		return fmt.Errorf("looking for releases inside the range: %w", err)
	}
	if !s.tags.isComplete && !isPastRange() {
		s.log("many tags are newer than %s, so only the newest and those of the nearest lines were checked "+
			"for a release inside the range", snap.From.Ref)
	}
	query, err := s.releaseQuery(snap.To, opts)
	snap.ReleasesInRange = query.Inside(snap.From, s.tags.known(), commits)
	return err
}

// tagSearches say which tags the first query brings when no release is looked for: the newest of the component, and the
// newest of FROM's line. They keep a version that exists from being suggested, and cost no request.
func tagSearches(opts Options) []string {
	scheme := versions.Scheme{Prefix: opts.TagPrefix}
	from, fromIsVersion := scheme.Parse(strings.TrimPrefix(opts.From, "refs/tags/"))
	to, _ := scheme.Parse(strings.TrimPrefix(opts.To, "refs/tags/"))
	switch {
	case to.Numbers() > 2 && to.Prefix == from.Prefix: // TO is a release already
		return nil
	case opts.FromStart:
		return []string{opts.TagPrefix}
	case fromIsVersion:
		return []string{from.Prefix, from.UpToMinor()}
	}
	return nil
}

func selectTagNames(q *graphql.Query, e *endQuery) (read func() error) {
	var pages []graphql.Field[graphql.Page[named]]
	for _, text := range e.tagSearches {
		pages = append(pages, selectTags[named](q, text, "first:100"))
	}
	return func() error {
		for _, page := range pages {
			tags, _, err := page.Get().Read("tags")
			if err != nil {
				return err
			}
			e.tagNames = append(e.tagNames, names(tags)...)
		}
		return nil
	}
}

// laterTags picks the releases above FROM out of the names and the tags that the session has read.
func (s *Session) laterTags(snap *snapshot.Snapshot, names []string, prefix string) []string {
	from, isVersion := versions.Scheme{Prefix: prefix}.Parse(snap.From.Ref)
	if snap.To.IsTag || (snap.From.SHA != "" && !isVersion) {
		return nil
	}
	if isVersion {
		prefix = from.Prefix
	}
	tags := versions.Named(slices.AppendSeq(names, maps.Keys(s.tags.byName)))
	var later []string
	for _, release := range (versions.Scheme{Prefix: prefix}).Releases(tags).Finals() {
		if versions.Compare(release.Version, from) > 0 {
			later = append(later, release.Tag)
		}
	}
	return later
}
