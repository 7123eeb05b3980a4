package console

import (
	"fmt"
	"strings"

	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/notes"
)

// Summary closes a run with the account of the range. It names whatever a person may have to look at.
func (c *Console) Summary(release *notes.Release) {
	account := release.Account
	var missing, leftOut, strays []string
	for _, d := range account.PullRequests {
		line := fmt.Sprintf("%s: #%d %q: %s", d.Outcome, d.Number, d.Title, d.Reason)
		switch d.Outcome {
		case notes.NoNote:
			missing = append(missing, line)
		case notes.Reverted:
			leftOut = append(leftOut, line)
		default:
			c.Debug(line)
		}
	}
	for _, commit := range account.CommitsWithoutPullRequest {
		name := fmt.Sprintf("%s %q", history.Short(commit.SHA), commit.Subject)
		if commit.Outcome == "" {
			strays = append(strays, "no pull request: "+name)
		} else {
			c.Debug(fmt.Sprintf("%s: %s: %s", commit.Outcome, name, commit.Reason))
		}
	}
	for _, lines := range [][]string{leftOut, strays, missing} {
		c.list(lines, c.Info)
	}
	c.list(account.Warnings, c.Warn)
	c.Info(Tally(release))
}

func (c *Console) list(lines []string, tell func(string)) {
	const most = 25
	for i, line := range lines {
		if i == most && !c.Verbose {
			tell(fmt.Sprintf("... and %d more; --verbose and --report list them all", len(lines)-most))
			return
		}
		tell(line)
	}
}

// Tally is the account in one line.
func Tally(release *notes.Release) string {
	account := release.Account
	counts := map[notes.Outcome]int{}
	for _, d := range account.PullRequests {
		counts[d.Outcome]++
	}
	var outcomes []string
	for _, outcome := range []notes.Outcome{
		notes.Published, notes.None, notes.NoNote, notes.Reverted, notes.Duplicate, notes.Hidden, notes.Filtered, notes.Shipped,
	} {
		if counts[outcome] > 0 {
			outcomes = append(outcomes, fmt.Sprintf("%d %s", counts[outcome], outcome))
		}
	}
	span := release.From.Ref + ".." + release.To.Ref
	if release.From.Ref == "" {
		span = "up to " + release.To.Ref
	}
	tally := fmt.Sprintf("%s: %s, %s", span, Count(account.Commits, "commit"), Count(len(account.PullRequests), "pull request"))
	if len(outcomes) > 0 {
		tally += " (" + strings.Join(outcomes, ", ") + ")"
	}
	if n := len(account.CommitsWithoutPullRequest); n > 0 {
		tally += ", " + Count(n, "commit") + " without one"
	}
	return tally
}
