package checkout

import (
	"context"
	"strings"
)

// Versions lists the ids that a file was given by the commits that tip reaches and base does not. "" stands for a deletion.
func (d Dir) Versions(ctx context.Context, base, tip, path string) ([]string, error) {
	commits, err := d.run(ctx, "", "--literal-pathspecs", "rev-list", "--full-history", span(base, tip), "--", path)
	if err != nil || commits == "" {
		return nil, err
	}
	changes, err := d.run(ctx, commits, "--literal-pathspecs", "diff-tree", "--stdin", "--no-commit-id", "-r", "-m", "--raw", "--no-renames", "--", path)
	var ids []string
	for change := range strings.Lines(changes) {
		fields := strings.Fields(change) // the two modes, the two ids, the status and the path
		if id, status := fields[3], fields[4]; status == "D" {
			ids = append(ids, "")
		} else {
			ids = append(ids, id)
		}
	}
	return ids, err
}
