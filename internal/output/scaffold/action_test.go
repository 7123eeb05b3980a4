package scaffold

import (
	"strings"
	"testing"
)

func TestTheDefaultActionNeverRunsAStrangersCode(t *testing.T) {
	commit := strings.Repeat("ab", 20)
	for _, c := range []struct{ owner, commit, want string }{
		{"acme", commit, "acme/relnotes@" + commit + " # v1.2.3"},
		{"acme", "", "acme/relnotes@" + strings.Repeat("0", 40)},
		{"", commit, "OWNER/relnotes@" + strings.Repeat("0", 40)},
	} {
		if got := OwnersCopy(c.owner, c.commit, "v1.2.3").withComment(); got != c.want {
			t.Errorf("for the owner %q and commit %q: got %s, want %s", c.owner, c.commit, got, c.want)
		}
	}
}
