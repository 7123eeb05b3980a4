package notes

import (
	"net/url"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
)

const (
	appSuffix = "[bot]"
	ghost     = "ghost"
)

// conventions say how one repository's pull requests are read.
type conventions struct {
	rules      *Rules
	readers    []reader
	repository snapshot.Repository
	details    Details
	// noteFolder is nil unless notes are read from files.
	noteFolder *snapshot.NoteFolder
}

func (c *conventions) author(a snapshot.Author) Author {
	switch {
	case a.Login == "":
		return c.authorNamed(ghost)
	case a.IsApp:
		return c.authorNamed(strings.TrimSuffix(a.Login, appSuffix) + appSuffix)
	case a.URL == "":
		return c.authorNamed(a.Login)
	}
	return Author{a.Login, a.URL}
}

// authorNamed links to the host that the repository is on.
func (c *conventions) authorNamed(login string) Author {
	host := c.hostURL()
	if app, isApp := strings.CutSuffix(login, appSuffix); isApp {
		return Author{login, host + "apps/" + url.PathEscape(app)}
	}
	if org, team, isTeam := strings.Cut(login, "/"); isTeam {
		return Author{login, host + "orgs/" + url.PathEscape(org) + "/teams/" + url.PathEscape(team)}
	}
	return Author{login, host + url.PathEscape(login)}
}
