package snapshot_test

import (
	"bytes"
	"compress/gzip"
	"os"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/dev/golden"
	"github.com/relnotes/relnotes/internal/failure"
)

func fixture(t *testing.T) string {
	data, err := os.ReadFile("../../testdata/formats/snapshot-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func zip(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return out.String()
}

func TestVersion1OpensWholeHoweverItWasSaved(t *testing.T) {
	text := fixture(t)
	want, err := snapshot.Read(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	var again strings.Builder
	if err := want.Write(&again); err != nil {
		t.Fatal(err)
	}
	golden.Same(t, again.String(), text)

	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for name, saved := range map[string]string{"gzip": zip(text), "BOM": "\ufeff" + text, "CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "UTF-16": utf16} {
		if got, err := snapshot.Read(strings.NewReader(saved)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: differs, or %v", name, err)
		}
	}
}

func TestRefusesWhatIsNotWhole(t *testing.T) {
	text := fixture(t)
	edit := func(old, replacement string) string { return strings.Replace(text, old, replacement, 1) }
	zipped := zip(text)
	for _, c := range []struct{ saved, want string }{
		{"", "it is empty"},
		{"{}", "no format version"},
		{text[:len(text)/2], "cut short"},
		{zipped[:len(zipped)-4], "damaged"},
		{text + text, "follows its end"},
		{edit(`"version": 1`, `"future": [], "version": 99`), "version 99, newer"},
		{edit(`"body"`, `"bodx"`), `unknown field "bodx"`},
		{edit(`"number": 406`, `"number": 4060`), "#406 of the range is missing"},
		{edit("\"commits\": [\n   {\n    \"sha\": \"", "\"commits\": [{\"sha\": \"0"), "does not lead to the end"},
	} {
		if _, err := snapshot.Read(strings.NewReader(c.saved)); err == nil || !strings.Contains(err.Error(), c.want) || !failure.IsInput(err) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestVersion2OpensWhole(t *testing.T) {
	const path = "../../testdata/formats/snapshot-v2.json"
	snap, err := snapshot.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var again strings.Builder
	if err := snap.Write(&again); err != nil {
		t.Fatal(err)
	}
	saved, _ := os.ReadFile(path)
	golden.Same(t, again.String(), string(saved))

	cutLoose := strings.Replace(string(saved), `"into": "`, `"into": "0`, 1)
	if _, err := snapshot.Read(strings.NewReader(cutLoose)); err == nil || !strings.Contains(err.Error(), "leads to nothing") {
		t.Errorf("a branch that leads nowhere gives %v", err)
	}
}

func TestVersion3OpensWhole(t *testing.T) {
	const path = "../../testdata/formats/snapshot-v3.json"
	snap, err := snapshot.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if got := string(snap.Project.Files[".relnotes.yaml"]); got != "maps: [maps]\n" || snap.Period == nil {
		t.Errorf("got the configuration %q and the period %v", got, snap.Period)
	}
	if commit := snap.Range.Commits[1]; !commit.HasFiles || len(commit.Files) != 2 || snap.NoteFolders[0].Files["1"] == nil {
		t.Errorf("got the commit %+v and the folders %+v", commit, snap.NoteFolders)
	}
	if pull := snap.PullRequest(1); !snap.Details.Issues || pull.Milestone != "v1.1" || pull.Issues[0].Title != "It leaks" {
		t.Errorf("got the details %+v of %+v", snap.Details, pull)
	}
	var again strings.Builder
	if err := snap.Write(&again); err != nil {
		t.Fatal(err)
	}
	saved, _ := os.ReadFile(path)
	golden.Same(t, again.String(), string(saved))
}

func TestUpstreamsOpenWhole(t *testing.T) {
	snap, err := snapshot.ReadFile("../../testdata/formats/snapshot-v3-upstreams.json")
	if err != nil {
		t.Fatal(err)
	}
	engine := snap.Upstreams[0].Snapshot
	if snap.Upstreams[0].Repo != "acme/engine" || engine.From.Ref != "v2.0.0" || len(engine.Range.Commits) != 3 || engine.PullRequest(73) == nil {
		t.Errorf("got %+v", engine)
	}
}

func TestInnerPullRequestsOpen(t *testing.T) {
	const path = "../../testdata/formats/snapshot-v3-inner.json"
	snap, err := snapshot.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if inner := snap.PullRequest(2).Inner; len(inner) != 1 || inner[0] != 1 {
		t.Errorf("got %v, want #1", inner)
	}
	saved, _ := os.ReadFile(path)
	_, err = snapshot.Read(strings.NewReader(strings.Replace(string(saved), `"number": 1,`, `"number": 9,`, 1)))
	if err == nil || !strings.Contains(err.Error(), "from the branch of #2 is missing") {
		t.Errorf("a snapshot that lacks one gives %v", err)
	}
}
