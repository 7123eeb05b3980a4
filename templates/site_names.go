package templates

// PageOf is the usual path of a tag's page in a site. It is for relnotes' own commands.
// Where two tags would share a path, the later one gets underscores before ".html".
func PageOf(tag string) string {
	return "releases/" + unsafeInName.ReplaceAllString(tag, "_") + ".html"
}
