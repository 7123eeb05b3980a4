package checkout

import (
	"context"
	"fmt"
	"strings"
)

// ChangedFiles lists, by SHA, the files that some commits changed. A renamed file is there under both names.
// The commits must be no merges, and the checkout not shallow.
func (d Dir) ChangedFiles(ctx context.Context, shas []string) (map[string][]string, error) {
	out, err := d.run(ctx, strings.Join(shas, "\n")+"\n",
		"diff-tree", "--stdin", "--always", "--root", "-r", "-z", "--raw", "--no-renames", "--ignore-submodules=none")
	if err != nil {
		return nil, err
	}
	changed := map[string][]string{}
	sha, isPathNext := "", false
	for field := range strings.SplitSeq(strings.TrimSuffix(out, "\x00"), "\x00") {
		switch {
		case isPathNext:
			changed[sha] = append(changed[sha], field)
			isPathNext = false
		case strings.HasPrefix(field, ":"): // the modes and the status
			isPathNext = true
		default:
			sha = field
			changed[sha] = []string{}
		}
	}
	for _, sha := range shas {
		if changed[sha] == nil {
			return nil, fmt.Errorf("git diff-tree: nothing for %s", sha)
		}
	}
	return changed, nil
}
