package githubtest

import (
	"encoding/hex"
	"strconv"
	"strings"
)

// tree answers for a folder. Its entries have names and ids, since GitHub fails on a large one if texts are asked for too.
func (e *execution) tree(sha string) node {
	return node{"__typename": "Tree", "oid": sha, "entries": func(args) any {
		entries := []node{}
		for rest := e.Repo.objects[sha].data; rest != ""; rest = rest[20:] {
			var header string
			header, rest, _ = strings.Cut(rest, "\x00")
			octal, name, _ := strings.Cut(header, " ")
			mode, _ := strconv.ParseInt(octal, 8, 32) // storeTree wrote it
			entries = append(entries, node{"name": name, "mode": int(mode), "oid": hex.EncodeToString([]byte(rest[:20]))})
		}
		return entries
	}}
}
