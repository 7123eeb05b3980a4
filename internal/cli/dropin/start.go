package dropin

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/relnotes/relnotes/fetch"
	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/notes"
)

// warnOfStartCommit names the notes that the start commit merged, unless a tag has released them.
// The other tool's range once included that commit, so scripts pass the first one after a tag. A start that
// ends in ^ is already the commit before the first.
func (d *dropIn) warnOfStartCommit(ctx context.Context, start snapshot.End, opts notes.Options) error {
	if start.IsTag || strings.HasSuffix(start.Ref, "^") || d.replay != "" {
		return nil
	}
	connection, err := d.connection()
	if err != nil {
		return err
	}
	session, err := d.app.Connect(ctx, connection)
	if err != nil {
		return err
	}
	defer d.console.EndProgress()
	snap, err := session.Range(ctx, fetch.Options{From: start.SHA + "^", To: start.SHA, Also: d.mapReferences})
	if errors.Is(err, fetch.ErrUnknownRef) { // the first commit merged nothing
		return nil
	}
	if err != nil {
		return err
	}
	release, err := notes.Build(snap, opts)
	if err != nil || len(release.Notes) == 0 {
		return err
	}
	tagged, err := isTagged(ctx, session, start.SHA)
	if err != nil || tagged {
		return err
	}
	for _, pr := range release.Account.PullRequests {
		if pr.Outcome == notes.Published {
			d.console.Warn(fmt.Sprintf("the note of #%d %q is left out, since the range starts after its commit; "+
				"to include it, start at the previous release's tag, or at %s^", pr.Number, pr.Title, history.Short(start.SHA)))
		}
	}
	return nil
}

// isTagged finds the nearest tag of any name, and sees whether it is on the commit itself.
func isTagged(ctx context.Context, session *fetch.Session, sha string) (bool, error) {
	nearest, err := session.PreviousRelease(ctx, fetch.Options{To: sha, TagPattern: "."})
	if err != nil || nearest == "" {
		return false, err
	}
	ref := "refs/tags/" + nearest
	snap, err := session.Range(ctx, fetch.Options{From: ref, To: ref})
	return err == nil && snap.To.SHA == sha, err
}
