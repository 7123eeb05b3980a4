package compat

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
)

// UPDATE_GOLDEN must not move the baseline, or a break would be recorded along with an ordinary change.
var record = flag.Bool("record", false, "if nothing is broken, make today's product the baseline")

const (
	root         = "../../../"
	promisedFile = root + "testdata/compat/promised.txt"
)

// A surface maps each thing that users can rely on to its type.
type surface map[string]string

// present is the type of a thing that only has to exist.
const present = "present"

func TestNothingPromisedIsGoneOrChanged(t *testing.T) {
	promised := readSurface(t, promisedFile)
	today := surface{}
	today.addCommands()
	today.addAction(t)
	today.addSchemas(t)
	today.addOutputs(t)
	today.addTemplates(t)
	today.addTemplateFields(t)
	today.addTemplateFunctions(t, promised)

	for _, problem := range breaks(promised, today) {
		t.Error(problem)
	}
	if *record && !t.Failed() {
		must(t, os.WriteFile(promisedFile, []byte(today.String()), 0o666))
	}
}

func TestRemovalsAndNewTypesAreBreaksButAdditionsAreNot(t *testing.T) {
	promised := surface{"kept": "string", "removed": "string", "retyped": "integer"}
	today := surface{"kept": "string", "retyped": "string", "added": "string"}
	want := []string{"removed is gone", "retyped was integer, and is now string"}
	if got := breaks(promised, today); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func breaks(promised, today surface) []string {
	var problems []string
	for _, name := range slices.Sorted(maps.Keys(promised)) {
		now, exists := today[name]
		switch {
		case !exists:
			problems = append(problems, name+" is gone")
		case now != promised[name]:
			problems = append(problems, fmt.Sprintf("%s was %s, and is now %s", name, promised[name], now))
		}
	}
	return problems
}

func readSurface(t *testing.T, path string) surface {
	s := surface{}
	for line := range strings.Lines(string(readFile(t, path))) {
		name, typeName, found := strings.Cut(strings.TrimSpace(line), ": ")
		if !found {
			t.Fatalf("%s: %q is not NAME: TYPE", path, line)
		}
		s[name] = typeName
	}
	if len(s) == 0 {
		t.Fatalf("%s is empty", path)
	}
	return s
}

func (s surface) String() string {
	var out strings.Builder
	for _, name := range slices.Sorted(maps.Keys(s)) {
		fmt.Fprintf(&out, "%s: %s\n", name, s[name])
	}
	return out.String()
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
