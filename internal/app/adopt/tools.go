package adopt

import (
	"io/fs"
	"os"
	"strings"
)

// fragmentTools keep each note in a file of the repository. A sign is a path, and any text that the file must hold.
var fragmentTools = []struct {
	name  string
	signs map[string]string
}{
	{"changesets", map[string]string{".changeset": ""}},
	{"changie", map[string]string{".changie.yaml": "", ".changie.yml": ""}},
	{"towncrier", map[string]string{"towncrier.toml": "", "pyproject.toml": "[tool.towncrier"}},
	{"chloggen", map[string]string{".chloggen": ""}},
	{"reno", map[string]string{"reno.yaml": "", "releasenotes/config.yaml": "", "releasenotes/notes": ""}},
}

// FragmentTools names the tools that the project uses whose notes relnotes does not read.
func (e Evidence) FragmentTools() []string {
	root := os.DirFS(e.Root)
	var names []string
	for _, tool := range fragmentTools {
		for file, words := range tool.signs {
			if holds(root, file, words) {
				names = append(names, tool.name)
				break
			}
		}
	}
	return names
}

func holds(root fs.FS, file, words string) bool {
	if words == "" {
		_, err := fs.Stat(root, file)
		return err == nil
	}
	text, _ := fs.ReadFile(root, file) // one that cannot be read holds nothing
	return strings.Contains(string(text), words)
}
