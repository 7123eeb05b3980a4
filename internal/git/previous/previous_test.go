package previous_test

import (
	"context"
	"maps"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/git/previous"
	"github.com/relnotes/relnotes/internal/git/versions"
)

// A graph is a repository in memory. A commit's SHA is its index.
type graph struct {
	commits  []snapshot.Commit
	reach    map[string]map[string]bool
	refs     map[string]string
	tags     []versions.Tag
	compared int
}

// build reads words, starting on main: "." is a commit, "a,b" a commit with those tags, "@name" goes to a branch and
// starts it here if it is new, "<name" merges a branch, and "^tag" tags a commit beside the branch.
func build(script string) *graph {
	g := &graph{reach: map[string]map[string]bool{}, refs: map[string]string{}}
	branch := "refs/heads/main"
	g.refs[branch] = g.commit("")
	for word := range strings.FieldsSeq(script) {
		tip, other := g.refs[branch], "refs/heads/"+word[1:]
		switch word[0] {
		case '.':
			g.refs[branch] = g.commit("", tip)
		case '^':
			g.commit(word[1:], tip)
		case '<':
			g.refs[branch] = g.commit("", tip, g.refs[other])
		case '@':
			branch = other
			if g.refs[branch] == "" {
				g.refs[branch] = tip
			}
		default:
			g.refs[branch] = g.commit(word, tip)
		}
	}
	return g
}

func dateOf(sha string) time.Time {
	index, _ := strconv.Atoi(sha)
	return time.Unix(int64(index), 0)
}

func (g *graph) commit(tags string, parents ...string) string {
	sha := strconv.Itoa(len(g.commits))
	g.commits = append(g.commits, snapshot.Commit{SHA: sha, Parents: parents})
	g.reach[sha] = map[string]bool{sha: true}
	for _, parent := range parents {
		maps.Copy(g.reach[sha], g.reach[parent])
	}
	for _, name := range strings.FieldsFunc(tags, func(r rune) bool { return r == ',' }) {
		g.refs["refs/tags/"+name] = sha
		g.tags = append(g.tags, versions.Tag{Name: name, Commit: sha, Date: dateOf(sha)})
	}
	return sha
}

func (g *graph) end(ref string) snapshot.End {
	sha, isTag := g.refs["refs/tags/"+ref]
	if !isTag {
		sha = g.refs["refs/heads/"+ref]
	}
	if sha == "" {
		sha = ref
	}
	return snapshot.End{Ref: ref, SHA: sha, IsTag: isTag, Date: dateOf(sha)}
}

func (g *graph) between(from, to string) []snapshot.Commit {
	var commits []snapshot.Commit
	for _, c := range g.commits {
		if g.reach[to][c.SHA] && !g.reach[from][c.SHA] {
			commits = append(commits, c)
		}
	}
	return commits
}

func (g *graph) Compare(_ context.Context, head string, refs ...string) (map[string]*previous.Distance, error) {
	head = g.end(head).SHA
	distances := map[string]*previous.Distance{}
	for _, ref := range refs {
		distances[ref] = &previous.Distance{Ahead: len(g.between(g.refs[ref], head)), Behind: len(g.between(head, g.refs[ref]))}
		g.compared++
	}
	return distances, nil
}

// A question is about the history in script. The answer is want, and the tags that the safety net names.
type question struct {
	script, to, version, prefix, pattern string
	skipShipped                          bool
	want, inside                         string
}

func (q question) check(t *testing.T) *graph {
	t.Helper()
	g := build(q.script)
	scheme, err := versions.NewScheme(q.prefix, q.pattern)
	if err != nil {
		t.Fatal(err)
	}
	query := previous.Query{
		To: g.end(q.to), DefaultBranch: "main", Version: q.version, Scheme: scheme, SkipShipped: q.skipShipped,
	}
	choice, err := query.Choose(t.Context(), g.tags, g)
	if err != nil {
		t.Fatal(err)
	}
	commits := history.New(g.between(choice.Commit, query.To.SHA), query.To.SHA)
	inside := strings.Join(query.Inside(snapshot.End{SHA: choice.Commit}, g.tags, commits), " ")
	if choice.Tag != q.want || inside != q.inside {
		t.Errorf("%+v: %s, with %q inside", q, choice.Explanation, inside)
	}
	return g
}

func checkAll(t *testing.T, questions []question) {
	t.Helper()
	for _, q := range questions {
		q.check(t)
	}
}

func TestEachReleaseFollowsTheOneBefore(t *testing.T) {
	for _, script := range []string{
		"2030.12.0 2031.08.0 2031.09.0 2031.10.0", "30.10 31.04 31.04.1", "v2.3.0 v2.4 v2.4.1 2.5",
		"v5.0.0.9 v5.0.0.10 v5.0.1.0",
		"v3.1.1+acme1 v3.1.2+acme1 v3.1.2+acme2 v3.2.1+acme1", "v0.9.0 v1.0.0-rc1 v1.0.0-rc9 v1.0.0-rc10",
		"1.1.0 1.1.0.post1 1.2.0a1 1.2.0rc1", "w-4.0.9.Final w-4.1.0.Final w-4.2.0-M1 w-4.2.0.CR1",
		"gears-0.7.1-fork/v0.1.0 gears-0.7.1-fork/v0.1.1",
	} {
		want := ""
		for tag := range strings.FieldsSeq(script) {
			question{script: script, to: tag, want: want}.check(t)
			want = tag
		}
	}
}

func TestAliasesAndOwnTags(t *testing.T) {
	const floating = "v2.3.0 v2.4.0 v2.4.1 v2.4.2,v2.4,v2,latest"
	checkAll(t, []question{
		{script: floating, to: "v2.4.1", want: "v2.4.0"},
		{script: floating, to: "v2.4", want: "v2.4.1"},
		{script: floating, to: "v2", want: "v2.4.1"},
		{script: floating, to: "main", want: "v2.4.2"},
		{script: floating + " v2.5.0", to: "v2.5.0", want: "v2.4.2"},
		{script: "v1.0.0 api/v2.0.0 api/v2.0.1,api/v2", to: "api/v2", want: "api/v2.0.0"},
		{script: "v1.0.0 v1.0.1,v1.0.2", to: "v1.0.2", want: "v1.0.1"},
		{script: "v1.0.0 v1.1.0,1.1.0", to: "1.1.0", want: "v1.0.0"},
	})
}

func TestReleasesBesideTheirBranch(t *testing.T) {
	const beside = "^v1.0.0 . ^v1.0.1 . ^v1.0.2 . ^v1.1.0 ."
	const gitFlow = "v1.0.0 @develop . @main <develop v1.0.1 @develop ."
	checkAll(t, []question{
		{script: beside, to: "main", want: "v1.1.0"},
		{script: beside, to: "v1.1.0", want: "v1.0.2"},
		{script: beside + " @topic .", to: "topic", want: "v1.1.0"},
		{script: beside, to: "4", want: "v1.0.1"},
		{script: "v1.0.0 . ^v1.0.1 .", to: "main", version: "v1.1.0", want: "v1.0.1"},
		{script: "v1.0.0 @release/1.0.x . ^v1.0.1", to: "release/1.0.x", want: "v1.0.1"},
		{script: "v1.0.0 @stable . ^v1.0.1 @main . v2.0.0", to: "stable", want: "v1.0.1"},
		{script: gitFlow, to: "develop", want: "v1.0.1"},
		// These share no more history than the start that is chosen.
		{script: "v1.0.0 ^v1.0.1 .", to: "main", want: "v1.0.0"},
		{script: "v1.0.0 @next v2.0.0 v2.1.0 @main . v1.1.0 .", to: "main", want: "v1.1.0"},
		{script: "v1.0.0 . @old v1.0.1 v1.0.2 @main v1.1.0", to: "v1.1.0", want: "v1.0.1"},
		{script: "@old v1.0.1 v1.0.2 @main @new v1.1.1", to: "v1.1.1", want: "v1.0.1"},
		// These came after TO, or after it left the default branch.
		{script: "v1.0.0 . @topic . @main . v1.1.0 . ^v1.2.0", to: "topic", want: "v1.0.0"},
		{script: "v1.0.0 . . v1.1.0", to: "2", want: "v1.0.0"},
		{script: "v1.0.0 v1.1.0 v1.0.1", to: "v1.1.0", want: "v1.0.0"},
	})
}

func TestPattern(t *testing.T) {
	const builds = `^build-\d+$`
	const merged = "build-1 @fix . @main . . build-2 @fix build-3 @main <fix"
	checkAll(t, []question{
		{script: "v1.0.0 build-41 v1.1.0 build-42 build-43", to: "build-42", pattern: builds, want: "build-41"},
		{script: "build-99 build-1 .", to: "main", pattern: builds, want: "build-1"},
		{script: "build-1 ^build-2 build-3", to: "build-3", pattern: builds, want: "build-1"},
		{script: "build-1 . ^build-2 build-3", to: "build-3", pattern: builds, want: "build-2"},
		{script: "build-8 build-9,build-10", to: "build-10", pattern: builds, want: "build-9"},
		{script: "build-8 build-9,build-10", to: "build-9", pattern: builds, want: "build-8"},
		{script: "build-1 build-2", to: "main", version: "build-2", pattern: builds, want: "build-1"},
		{script: "v1.0.0 build-1", to: "build-1", pattern: builds},
		{script: "a/ant b/bee a/cat", to: "a/cat", prefix: "a/", pattern: "[a-z]$", want: "a/ant"},
		{script: merged, to: "main", pattern: builds, want: "build-2", inside: "build-3"},
	})
}

func TestSkipShipped(t *testing.T) {
	const lines = "v1.0.0 @release-1.0 v1.0.1 v1.0.2 v1.0.3-rc.1 @main . v1.1.0 v1.1.1 @release-1.0 v1.0.3"
	const unreleased = "v1.0.0 @release-1.0 @main . @release-1.1 @topic @release-1.0 v1.0.1"
	for _, q := range []question{
		{script: lines, to: "v1.1.0", want: "v1.0.2"},
		{script: lines, to: "v1.1.1", want: "v1.1.0"},
		{script: lines, to: "v1.0.2", want: "v1.0.1"},
		{script: unreleased, to: "main", want: "v1.0.1"},
		{script: unreleased, to: "main", version: "v1.1.0-rc.1", want: "v1.0.1"},
		{script: unreleased, to: "release-1.1", want: "v1.0.1"},
		{script: unreleased, to: "topic", want: "v1.0.0"},
	} {
		q.skipShipped = true
		q.check(t)
	}
}

func TestSafetyNet(t *testing.T) {
	const noReleases = "v1.1.0-rc.1 v1 v1.0 v1.0.x api/v1.0.5 api/build-3 nightly build-7 3fa9c1d 20310101-beta"
	checkAll(t, []question{
		{script: "v1.0.0 " + noReleases + " v1.1.0,v1.1,20310102", to: "v1.1.0", want: "v1.0.0"},
		{script: "v1.0.0 build-41 build-42-rc1 build-42", to: "build-42", want: "v1.0.0", inside: "build-41"},
		{script: "2020.1 v1.0.0 v1.1.0 .", to: "main", want: "2020.1", inside: "v1.1.0 v1.0.0"},
		{script: "v3.3 v3.3a v3.4", to: "v3.4", want: "v3.3", inside: "v3.3a"},
		{script: "v2.0.0 v1.9.1 v2.1.0", to: "v2.1.0", want: "v2.0.0", inside: "v1.9.1"},
		{script: "v1.0.0 v1.1.0 .", to: "main", version: "v1.1.0", want: "v1.0.0"},
		{script: "v7 api/v1.0.0 widget-8_4_0 .", to: "main", inside: "widget-8_4_0 v7"},
		{script: "api/v1.0.0 v1.0.0 api/v1.0.0b api/v1.1.0", to: "api/v1.1.0", want: "api/v1.0.0", inside: "api/v1.0.0b"},
	})
}

func TestFewReleasesAreMeasured(t *testing.T) {
	var script strings.Builder
	for i := range 100 {
		script.WriteString(" . ^v1." + strconv.Itoa(i) + ".0,build-" + strconv.Itoa(i))
	}
	for _, q := range []question{
		{to: "main", want: "v1.99.0"},
		{to: "v1.50.0", want: "v1.49.0"},
		{to: "main", pattern: "^build-", want: "build-99"},
	} {
		q.script = script.String()
		if g := q.check(t); g.compared > previous.RefsAtOnce {
			t.Errorf("%d comparisons for %s", g.compared, q.to)
		}
	}
}
