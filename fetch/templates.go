package fetch

import (
	"slices"

	"github.com/relnotes/relnotes/internal/github"
	"github.com/relnotes/relnotes/internal/github/graphql"
)

// Two kinds of pull request template count: those in TO's files, and those that GitHub offers to authors today.
// The latter are the default branch's or, if it has none, those of the owner's .github repository.

// templatePaths are where GitHub looks for a pull request template, in the letter cases that people use.
func templatePaths() []string {
	var paths []string
	for _, folder := range []string{".github/", "", "docs/"} {
		paths = append(paths, folder+"pull_request_template.md", folder+"PULL_REQUEST_TEMPLATE.md")
	}
	return append(paths, ".github/PULL_REQUEST_TEMPLATE", ".github/PULL_REQUEST_TEMPLATE/pull_request_template.md")
}

func selectOfferedTemplates(q *graphql.Query) (read func() ([]*blob, error)) {
	list := graphql.SelectList[struct{ Body *string }](q, "pullRequestTemplates")
	return func() (offered []*blob, err error) {
		for _, template := range list() {
			if template == nil {
				return nil, github.Incomplete("a list of pull request templates with a gap in it")
			}
			offered = append(offered, &blob{Text: template.Body})
		}
		return offered, nil
	}
}

func (e *endQuery) wantsTemplates() bool {
	first := len(e.paths) - len(templatePaths())
	return first >= 0 && slices.Equal(e.paths[first:], templatePaths())
}

// templates are the texts of both kinds, for an end that wants them.
func (e *endQuery) templates() []string {
	return distinctTexts(textsOf(e.files[len(e.paths)-len(templatePaths()):]))
}

func (e *endQuery) offeredTemplates() []*string { return textsOf(e.files[len(e.paths):]) }

func textsOf(files []*blob) []*string {
	var texts []*string
	for _, file := range files {
		if file != nil {
			texts = append(texts, file.Text)
		}
	}
	return texts
}

func distinctTexts(texts []*string) []string {
	var distinct []string
	for _, text := range texts {
		if text != nil && !slices.Contains(distinct, *text) {
			distinct = append(distinct, *text)
		}
	}
	return distinct
}
