package fetch

import (
	"context"
	"fmt"
	"slices"

	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/github/graphql"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

// A lead is a pull request that GitHub links to a commit of a collector's.
type lead struct {
	*collector
	number pullref.Number
	commit history.Position
}

// lookUpUnexplained asks for the links of commits, a round at a time, until none is left unexplained.
func (s *Session) lookUpUnexplained(ctx context.Context, collectors []*collector) error {
	for {
		var commits []lead
		var reverted []string
		for _, c := range collectors {
			pending := c.unexplained()
			for _, at := range pending {
				c.lookedUp[at] = true
				commits = append(commits, lead{collector: c, commit: at})
			}
			if len(pending) > 0 {
				reverted = append(reverted, c.revertedElsewhere()...)
			}
		}
		if len(commits) == 0 {
			return nil
		}
		if err := s.lookUp(ctx, commits, sortedSet(reverted)); err != nil {
			return err
		}
	}
}

// lookUp also takes names that will be needed later. They cost no request while they fit in a query beside the commits.
func (s *Session) lookUp(ctx context.Context, commits []lead, names []string) error {
	var shas []string
	for _, l := range commits {
		shas = append(shas, l.sha())
	}
	room := max(0, graphql.PageSize-len(shas))
	if err := s.loadLinks(ctx, sortedSet(shas), names[:min(len(names), room)]); err != nil {
		return err
	}
	var leads []lead
	var numbers []pullref.Number
	for _, l := range commits {
		links, _ := s.cache.Link(l.sha())
		for _, link := range links {
			if link.MergeCommit == "" || l.graph.Has(link.MergeCommit) {
				leads = append(leads, lead{l.collector, link.Number, l.commit})
				numbers = append(numbers, link.Number)
			}
		}
	}
	if err := s.loadPulls(ctx, numbers, false); err != nil {
		return err
	}
	if at := slices.IndexFunc(leads, func(l lead) bool { return !s.pull(l.number).Merged() }); at >= 0 {
		s.cache.Forget()
		return fmt.Errorf("GitHub says that %s merged commit %s, but does not show it as merged; run again",
			leads[at].number, history.Short(leads[at].sha()))
	}
	for _, l := range leads {
		l.take()
	}
	return nil
}

func (l lead) sha() string { return l.graph.Commits[l.commit].SHA }

func (l lead) take() {
	pull := l.pull(l.number)
	if at, ok := l.graph.Position(pull.MergeCommit); ok {
		l.keep(pull, at)
	} else if pull.MergeCommit != "" {
		return
	}
	l.keep(pull, l.commit)
}
