package app

import (
	"context"
	"fmt"
	"slices"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/git/refs"
	"github.com/relnotes/relnotes/internal/lines"
)

// A Table has rows whose lines are the default branch and then the Branches, the newest first.
type Table struct {
	Branches []string
	Rows     []lines.Row
}

// Backports sets the default branch's fixes against some release branches, by default the newest three.
func (a *App) Backports(ctx context.Context, o ReleaseOptions, names []string) (Table, error) {
	defer a.Listener.EndProgress()
	s, err := a.newSurvey(ctx, o)
	if err != nil {
		return Table{}, err
	}
	chosen, err := s.chooseBranches(names)
	if err != nil {
		return Table{}, err
	}
	var table Table
	for _, line := range slices.Backward(chosen) {
		table.Branches = append(table.Branches, line.Branch.Ref)
	}
	since := []string{chosen[0].Start().SHA, chosen[0].Branch.SHA}
	model, err := s.model(ctx, since, append(tipsOf(chosen), s.Refs().Default), chosen, nil)
	if err != nil {
		return Table{}, err
	}
	found := model.Backports(chosen, len(o.Filters.IncludeLabels) > 0)
	table.Rows = found.Rows
	for _, id := range found.OffDefault {
		a.Listener.Warn(fmt.Sprintf("the fix %s has no row, since the default branch has never had it; an upgrade may lose it", id))
	}
	if found.WithoutKind > 0 {
		a.Listener.Warn(fmt.Sprintf("the table leaves out changes that have no kind, of which there are %d; "+
			"a label, a map or a preset gives them one, and --include-label chooses other rows", found.WithoutKind))
	}
	return table, nil
}

// chooseBranches also takes the name of a line for its branch.
func (s *survey) chooseBranches(names []string) ([]refs.Line, error) {
	const newest = 3
	all := slices.DeleteFunc(slices.Clone(s.lines), func(line refs.Line) bool {
		return line.Branch.Ref == "" || line.Branch.Ref == s.Refs().Default.Ref
	})
	const hint = "a release branch has a name such as release-1.2, release/v1.2 or 1.2.x"
	if len(all) == 0 {
		return nil, failure.WithHint(failure.Input("%s has no release branches", s.Refs().Repository.Name), hint)
	}
	if len(names) == 0 {
		return all[max(0, len(all)-newest):], nil
	}
	for _, name := range names {
		if !slices.ContainsFunc(all, func(line refs.Line) bool { return name == line.Branch.Ref || name == line.Name }) {
			return nil, failure.WithHint(failure.Input("%q is not a release branch; the newest is %s", name, all[len(all)-1].Branch.Ref), hint)
		}
	}
	return slices.DeleteFunc(all, func(line refs.Line) bool {
		return !slices.Contains(names, line.Branch.Ref) && !slices.Contains(names, line.Name)
	}), nil
}
