package app

import (
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/output/scaffold"
)

const (
	adviceToPin = "name the action by its full commit, since a branch or tag can move and some organisations refuse them"

	adviceForPrivateCopy = "a private copy serves only private repositories of the same owner or enterprise, " +
		"once its Settings > Actions > General > Access allows them"
)

// chooseAction prefers GitHub's name for the owner to the remote's, which may have been given up in a rename.
func (a *App) chooseAction(o InitOptions, latest *snapshot.Snapshot) scaffold.Action {
	if o.Action != "" {
		return scaffold.Action{Uses: o.Action}
	}
	owner := a.repo.Owner
	if latest != nil {
		owner, _, _ = strings.Cut(latest.Repository.Name, "/")
	}
	return scaffold.OwnersCopy(owner, o.Commit, o.Version)
}

// explainAction says what is left to do before the workflows can run.
func (a *App) explainAction(action scaffold.Action, o InitOptions) {
	if action.CanMove() {
		a.infof("%s", adviceToPin)
	}
	if o.Action == "" {
		at := action.Location()
		a.infof("the workflows use %s: to put a copy of relnotes there, run this in a clone of relnotes: "+
			"gh repo create %s/%s --public --source . --remote copy --push", action.Uses, at.Owner, at.Name)
		a.infof("%s", adviceForPrivateCopy)
	}
	if action.IsIncomplete() {
		a.Listener.Warn("the workflows cannot run until you name that copy's commit: relnotes init --action OWNER/relnotes@COMMIT")
	}
	if host := a.repo.Host; host != "" && host != "github.com" && !strings.HasSuffix(host, ".ghe.com") {
		a.infof("an Enterprise Server has no hosted runners, so change runs-on: in the workflows to one of yours")
	}
}
