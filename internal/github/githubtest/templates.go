package githubtest

import (
	"maps"
	"path"
	"regexp"
	"slices"
)

var templatePath = regexp.MustCompile(`(?i)^(?:\.github/|docs/)?pull_request_template(?:\.\w+|/[^/]+)?$`)

// pullRequestTemplates gives those of the default branch or, if it has none, the owner's.
func (e *execution) pullRequestTemplates(args) any {
	templates := []node{}
	files := e.Repo.tip(DefaultBranch).tree.files
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if templatePath.MatchString(name) {
			templates = append(templates, node{"filename": path.Base(name), "body": e.Repo.objects[files[name].blob].data})
		}
	}
	if len(templates) == 0 && e.Repo.OwnerTemplate != "" {
		templates = append(templates, node{"filename": "pull_request_template.md", "body": e.Repo.OwnerTemplate})
	}
	return templates
}
