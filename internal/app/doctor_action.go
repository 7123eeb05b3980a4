package app

import (
	"context"
	"os"
	"path"
	"path/filepath"

	"github.com/relnotes/relnotes/internal/github"
	"github.com/relnotes/relnotes/internal/github/graphql"
	"github.com/relnotes/relnotes/internal/output/scaffold"
)

const adviceToCopyAction = "push a copy of relnotes to GitHub, then run relnotes init --action OWNER/NAME@COMMIT"

// checkActions looks for the copies of relnotes that the checkout's workflows name.
func (d doctor) checkActions(ctx context.Context) {
	if d.source.Clone == "" && !d.repo.InCheckout {
		return
	}
	root := d.source.checkout().Top(ctx)
	actions, err := scaffold.ActionsUsed(root)
	if err != nil {
		d.say(Notable, "action", "", "%v", err)
	}
	for _, action := range actions {
		switch {
		case action.IsIncomplete():
			d.say(Broken, "action", adviceToCopyAction, "%s names no commit", action.Uses)
		case action.IsLocal():
			d.checkLocalAction(root, action)
		default:
			d.checkRemoteAction(ctx, action)
		}
	}
}

func (d doctor) checkLocalAction(root string, action scaffold.Action) {
	if _, err := os.Stat(filepath.Join(root, action.Uses, "action.yml")); err != nil {
		d.say(Broken, "action", adviceToCopyAction, "%s has no action.yml", action.Uses)
		return
	}
	d.say(Healthy, "action", "", "%s is in the checkout", action.Uses)
}

func (d doctor) checkRemoteAction(ctx context.Context, action scaffold.Action) {
	at := action.Location()
	home := graphql.Repository{Client: graphql.HeldBy(d.session).Client, Owner: at.Owner, Name: at.Name}
	var q graphql.Query
	file := graphql.Select[graphql.Object](&q, "object(expression:%s)", q.Variable(at.Ref+":"+path.Join(at.Folder, "action.yml")))
	err := home.Client.Do(ctx, func(ctx context.Context) error { return home.Send(ctx, &q) })
	switch {
	case ctx.Err() != nil || github.IsOutage(err):
		d.fail("action", err)
	case err != nil:
		d.say(Broken, "action", adviceToCopyAction+"; "+adviceForPrivateCopy, "%s: %v", action.Uses, err)
	case file.Get() == nil:
		d.say(Broken, "action", adviceToCopyAction, "%s has no action.yml at %s", home.String(), at.Ref)
	case action.CanMove():
		d.say(Notable, "action", adviceToPin, "%s was found, but is not pinned", action.Uses)
	default:
		d.say(Healthy, "action", adviceForPrivateCopy, "%s was found", action.Uses)
	}
}
