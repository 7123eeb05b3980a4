package outline

import (
	"testing"

	"github.com/relnotes/relnotes/internal/dev/golden"
)

func TestContentsFollowsGitHubsAnchors(t *testing.T) {
	document := "# v1.2.0\n### A &amp; B\n## 🚀 New\n## [Linked](https://example.com) `a_b`\n> ## Same\n\n## Same\n## Same 1\n" +
		"```\n# Code\n```\n<!--\n# Comment\n-->\nÜber\n====\n"
	golden.Same(t, Contents(Headings(document)), `- [v1.2.0](#v120)
  - [A & B](#a--b)
  - [🚀 New](#-new)
  - [Linked a\_b](#linked-a_b)
  - [Same](#same-1)
  - [Same 1](#same-1-1)
- [Über](#über)
`)
}

func TestFit(t *testing.T) {
	golden.Same(t, Fit(2, "\n#### One\n\n###### Two\n\n<!-- open\n"), "## One\n\n#### Two\n\n<!-- open\n-->")
}
