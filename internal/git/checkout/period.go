package checkout

import (
	"context"
	"strconv"
	"time"
)

// LastBefore follows first parents from the tip to the first commit that was committed before the time.
// It is empty if there is none.
func (d Dir) LastBefore(ctx context.Context, tip string, when time.Time) (string, error) {
	lastSecond := when.Add(-time.Nanosecond).Unix()
	if lastSecond < 0 { // git has no such dates
		return "", nil
	}
	return d.git(ctx, "rev-list", "--first-parent", "--max-count=1", "--min-age="+strconv.FormatInt(lastSecond, 10), tip, "--")
}

// Root is the commit at which the tip's chain of first parents ends.
func (d Dir) Root(ctx context.Context, tip string) (string, error) {
	return d.git(ctx, "rev-list", "--first-parent", "--max-parents=0", tip, "--")
}
