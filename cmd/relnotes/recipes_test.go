package main

import (
	"encoding/json"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"go.yaml.in/yaml/v3"

	"github.com/relnotes/relnotes/internal/github/githubtest"
)

// A recipe is a section of docs/recipes.md.
type recipe struct {
	title    string
	template string // empty if the recipe uses a built-in one
	filter   string // for pandoc
	commands string
	shown    string // the start of the result on the demo
}

// A reader parses a recipe's result as its target would, and returns the text that people then see.
type reader func(t *testing.T, result string) string

var readers = map[string]reader{
	"A flat list, as in Prometheus":       readMarkdown,
	"Kueue's layout":                      readMarkdown,
	"A Slack message":                     readSlack,
	"Artifact Hub's `changes` annotation": readArtifactHub,
	"A Debian changelog entry":            readDebian,
	"GoReleaser":                          readMarkdown,
	"reStructuredText":                    readRST,
}

// Each release is a range of testdata/recipes/history.yaml, with words that no recipe may lose.
var releases = []struct {
	name, arguments string
	want            []string
}{
	{"awkward notes", "v1.0.0..v1.1.0-rc.1 --maps maps", []string{
		"CVE-2099-0007", `Tokens: "leaked" to <!here> & #logs`,
		"Rename the key before you upgrade", "store: {mode: fast}", "https://example.com/migrate",
		`Fixed "quoted" and 'single' keys: a # is no comment`, "<!channel>", "Größe 日本語 🚀",
		"the second paragraph", "a nested item", "widget --reset", "the end of a long line", "Mallory", "See help: it says why",
		"<script>alert(1)</script>", ".. include:: missing.rst", "a comment that stays text", "two colons::", ":field:", "queue_wait_*",
	}},
	{"no notes", "v1.1.0-rc.1..v1.1.0", nil},
	{"many notes", "v1.1.0..v1.2.0 --maps maps", []string{"CVE-2099-0008", "Drain the oldest queue", "Drain the newest queue"}},
	{"a security fix without a notice", "v1.2.0..v1.2.1", []string{"Tokens now expire"}},
}

func TestRecipesShowWhatTheDemoGives(t *testing.T) {
	for _, recipe := range readRecipes(t) {
		t.Run(recipe.title, func(t *testing.T) {
			t.Parallel()
			result := recipe.run(t, "--demo")
			if !strings.HasPrefix(result, recipe.shown) {
				t.Errorf("the page shows\n%s\nbut the result is\n%s", recipe.shown, result)
			}
			requireWords(t, readers[recipe.title](t, result), "Workers now refuse a broker without TLS")
		})
	}
}

func TestRecipesLoseNothing(t *testing.T) {
	for _, recipe := range readRecipes(t) {
		for _, release := range releases {
			t.Run(recipe.title+"/"+release.name, func(t *testing.T) {
				t.Parallel()
				result := recipe.run(t, release.arguments)
				requireWords(t, readers[recipe.title](t, result), release.want...)
			})
		}
	}
}

func readRecipes(t *testing.T) []recipe {
	var recipes []recipe
	page := readFile(t, "../../docs/recipes.md")
	headingOrBlock := regexp.MustCompile("(?ms)^## ([^\n]+)|^```(\\w+)\n(.*?)^```$")
	for _, match := range headingOrBlock.FindAllStringSubmatch(page, -1) {
		title, language, block := match[1], match[2], match[3]
		last := len(recipes) - 1
		switch {
		case title != "":
			recipes = append(recipes, recipe{title: title})
		case language == "gotemplate":
			recipes[last].template = block
		case language == "lua":
			recipes[last].filter = block
		case language == "sh":
			recipes[last].commands = block
		default:
			// A long line is shown cut, with an ellipsis.
			recipes[last].shown = strings.TrimSuffix(block, "…\n")
		}
	}
	for _, recipe := range recipes {
		if readers[recipe.title] == nil || !strings.Contains(recipe.commands, "--demo") || recipe.shown == "" {
			t.Fatalf("%q needs a reader here, and a command with --demo and its result on the page", recipe.title)
		}
	}
	if len(recipes) != len(readers) {
		t.Fatalf("the page has %d recipes, want %d", len(recipes), len(readers))
	}
	return recipes
}

// run runs the recipe's commands with the arguments in place of --demo, and returns the last file that they write.
func (r recipe) run(t *testing.T, arguments string) string {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("../../testdata/recipes")))
	for pattern, text := range map[string]string{`\w+\.tmpl`: r.template, `\w+\.lua`: r.filter} {
		if name := regexp.MustCompile(pattern).FindString(r.commands); name != "" {
			must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
		}
	}
	repo, err := githubtest.Parse("acme/widget", readFile(t, filepath.Join(dir, "history.yaml")))
	must(t, err)
	env := append(githubtest.New(t, repo).Env(), "PATH="+os.Getenv("PATH"), "HOME="+dir, "GORACE=atexit_sleep_ms=0")

	var output string
	for line := range strings.Lines(r.commands) {
		program, _, _ := strings.Cut(line, " ")
		if program == "goreleaser" { // it would publish a release
			continue
		}
		needProgram(t, program)
		needProgram(t, "sh")
		shell := exec.Command("sh", "-c", strings.Replace(line, "--demo", arguments, 1))
		shell.Dir, shell.Env = dir, env
		if printed, err := shell.CombinedOutput(); err != nil {
			t.Fatalf("%s%v\n%s", line, err, printed)
		}
		output = regexp.MustCompile(`--output (\S+)`).FindStringSubmatch(line)[1]
	}
	return readFile(t, filepath.Join(dir, output))
}

func readMarkdown(t *testing.T, result string) string {
	var page strings.Builder
	must(t, goldmark.Convert([]byte(result), &page))
	if strings.Contains(page.String(), "```") {
		t.Errorf("a code fence became text:\n%s", result)
	}
	return html.UnescapeString(page.String())
}

func readSlack(t *testing.T, result string) string {
	var payload struct{ Text string }
	must(t, json.Unmarshal([]byte(result), &payload))
	if payload.Text == "" || regexp.MustCompile(`<[!@#]`).MatchString(payload.Text) {
		t.Errorf("the message is empty, or mentions someone:\n%s", payload.Text)
	}
	return html.UnescapeString(payload.Text)
}

func readArtifactHub(t *testing.T, result string) string {
	var chart struct{ Annotations map[string]string }
	must(t, yaml.Unmarshal([]byte(result), &chart))
	var changes []struct{ Kind, Description string }
	must(t, yaml.Unmarshal([]byte(chart.Annotations["artifacthub.io/changes"]), &changes))

	kinds := []string{"added", "changed", "deprecated", "removed", "fixed", "security"}
	var descriptions []string
	security := "false"
	for _, change := range changes {
		if !slices.Contains(kinds, change.Kind) || change.Description == "" {
			t.Errorf("Artifact Hub would refuse %+v", change)
		}
		if change.Kind == "security" {
			security = "true"
		}
		descriptions = append(descriptions, change.Description)
	}
	if got := chart.Annotations["artifacthub.io/containsSecurityUpdates"]; got != security {
		t.Errorf("containsSecurityUpdates is %q, want %q", got, security)
	}
	return strings.Join(descriptions, "\n")
}

func readDebian(t *testing.T, result string) string {
	t.Run("dpkg-parsechangelog", func(t *testing.T) {
		fields := parseWith(t, result, "dpkg-parsechangelog", "--file", "-")
		if !regexp.MustCompile(`(?m)^Version: \d+\.\d+\.\d+(~rc\.1)?-1$`).MatchString(fields) {
			t.Errorf("the version is not in Debian's form:\n%s", fields)
		}
		if regexp.MustCompile(`(?m)^(Closes|Launchpad-Bugs-Fixed):`).MatchString(fields) {
			t.Errorf("the entry closes a bug of the distribution:\n%s", fields)
		}
		requireWords(t, fields, "Maintainer: Ana Ito <ana@example.com>")
	})
	return result
}

func readRST(t *testing.T, result string) string {
	page := parseWith(t, result, "rst2html", "--strict", "--syntax-highlight=none", "--input-encoding=utf-8", "--output-encoding=utf-8")
	return html.UnescapeString(regexp.MustCompile(`</?(span|tt)[^>]*>`).ReplaceAllString(page, ""))
}

// parseWith gives the input to a program, which must neither fail nor warn, and returns what it prints.
func parseWith(t *testing.T, input, program string, args ...string) string {
	needProgram(t, program)
	var warnings strings.Builder
	parser := exec.Command(program, args...)
	parser.Stdin, parser.Stderr = strings.NewReader(input), &warnings
	printed, err := parser.Output()
	if err != nil || warnings.Len() > 0 {
		t.Fatalf("%s: %v\n%s\n%s", program, err, &warnings, input)
	}
	return string(printed)
}

func needProgram(t *testing.T, program string) {
	if _, err := exec.LookPath(program); err != nil {
		t.Skipf("%s is not on PATH", program)
	}
}

// requireWords looks for each phrase in the text, wherever its lines are broken.
func requireWords(t *testing.T, text string, phrases ...string) {
	t.Helper()
	oneLine := strings.Join(strings.Fields(text), " ")
	for _, phrase := range phrases {
		if !strings.Contains(oneLine, phrase) {
			t.Errorf("%q is missing from\n%s", phrase, text)
		}
	}
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
