package scaffold

import (
	"regexp"
	"strings"

	"github.com/relnotes/relnotes/internal/failure"
)

// Placeholder stands for the action in the embedded workflows.
const Placeholder = "OWNER/relnotes@COMMIT"

// noCommit has the form of a commit, but no repository can have it.
const noCommit = "0000000000000000000000000000000000000000"

var (
	actionName = regexp.MustCompile(`^(?:\./[\w./-]*|[\w.-]+/[\w./-]+@[\w./-]+)$`)
	fullCommit = regexp.MustCompile(`^[0-9a-f]{40}$`)
)

// An Action says where workflows find relnotes.
type Action struct {
	// Uses is OWNER/NAME[/FOLDER]@REF, or a ./folder of the project.
	Uses string
	// Version is that of the commit in Uses, if it is known.
	Version string
}

// CheckAction fails if a workflow could not name the action so.
func CheckAction(action string) error {
	if !actionName.MatchString(action) {
		return failure.Input("--action %q is neither OWNER/NAME@REF nor a ./folder", action)
	}
	return nil
}

// OwnersCopy is relnotes under the project's own owner, since any other name could be registered by a stranger,
// who would then get the workflows' token. Without an owner or a commit, it is incomplete and can never run.
func OwnersCopy(owner, commit, version string) Action {
	switch {
	case owner == "":
		return Action{Uses: "OWNER/relnotes@" + noCommit}
	case !fullCommit.MatchString(commit):
		return Action{Uses: owner + "/relnotes@" + noCommit}
	}
	return Action{Uses: owner + "/relnotes@" + commit, Version: version}
}

// A Location is a folder of a repository on GitHub, at a ref.
type Location struct{ Owner, Name, Folder, Ref string }

// Location is empty for an action in the project's own checkout.
func (a Action) Location() Location {
	if a.IsLocal() {
		return Location{}
	}
	var l Location
	path, ref, _ := strings.Cut(a.Uses, "@")
	l.Ref = ref
	l.Owner, path, _ = strings.Cut(path, "/")
	l.Name, l.Folder, _ = strings.Cut(path, "/")
	return l
}

// IsLocal reports whether the action is a folder of the project.
func (a Action) IsLocal() bool { return strings.HasPrefix(a.Uses, "./") }

// IsIncomplete reports whether the commit has yet to be filled in.
func (a Action) IsIncomplete() bool { return a.Location().Ref == noCommit }

// CanMove reports whether the action is named by a branch or tag, whose code can change under the project.
func (a Action) CanMove() bool { return !a.IsLocal() && !fullCommit.MatchString(a.Location().Ref) }

func (a Action) withComment() string {
	if a.Version == "" {
		return a.Uses
	}
	return a.Uses + " # " + a.Version
}
