package checkout

import (
	"cmp"
	"context"
	"strconv"
	"strings"
)

// CountMainline says how many first parents lead from a tag to a ref, by default HEAD.
// With no tag it counts them all. It is zero if the checkout cannot tell.
func (d Dir) CountMainline(ctx context.Context, tag, ref string) int {
	args := []string{"rev-list", "--count", "--first-parent", "--end-of-options", cmp.Or(ref, "HEAD")}
	if tag != "" {
		args = append(args, "^refs/tags/"+tag)
	}
	printed, _ := d.git(ctx, append(args, "--")...)
	count, _ := strconv.Atoi(strings.TrimSpace(printed))
	return count
}
