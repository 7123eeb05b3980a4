package adopt

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/config"
)

const nearer = "Drafts of past releases come nearer to the changelog"

// choices are the settings that a rehearsal may change. A trial replaces a list, and never alters one.
type choices struct {
	// silentTypes is nil while the preset's hold.
	silentTypes []string
	skips       []config.Rule
	// directCommits and path have no YAML while they are not set.
	directCommits, path Setting
}

func (c choices) settings() []Setting {
	all := []Setting{c.directCommits, c.path}
	if c.silentTypes != nil {
		all = append(all, Setting{nearer + " without these types", "silent-types: " + list(c.silentTypes)})
	}
	if len(c.skips) > 0 {
		all = append(all, Setting{nearer + " without these changes", skipsYAML(c.skips)})
	}
	return slices.DeleteFunc(all, func(s Setting) bool { return s.YAML == "" })
}

func skipsYAML(rules []config.Rule) string {
	text := "rules:"
	for _, rule := range rules {
		condition := "author: " + quoted(rule.Author)
		if rule.Title != "" {
			condition = "title: '" + strings.ReplaceAll(string(rule.Title), "'", "''") + "'"
		}
		text += fmt.Sprintf("\n  - {%s, skip: true}", condition)
	}
	return text
}

func pathSetting(reason string, paths []string) Setting {
	if len(paths) == 0 {
		return Setting{}
	}
	return Setting{reason, "path: " + list(paths)}
}
