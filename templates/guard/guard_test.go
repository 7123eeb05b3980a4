package guard

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"text/template"
	"time"

	"github.com/Masterminds/sprig/v3"

	"github.com/relnotes/relnotes/internal/failure"
)

type book struct {
	Title string
	Pages []page
	Extra map[string]any
}

type page struct{ Number int }

var sample = &book{Title: "Tides", Pages: []page{{1}, {2}}}

func parsed(t *testing.T, text string) *template.Template {
	t.Helper()
	set, err := template.New("own").Funcs(sprig.TxtFuncMap()).Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func run(t *testing.T, text string) (string, error) {
	t.Helper()
	return Execute(t.Context(), New(parsed(t, text)), sprig.TxtFuncMap(), sample)
}

func wantError(t *testing.T, text, want string) {
	t.Helper()
	got, err := run(t, text)
	if got != "" || !failure.IsInput(err) || !strings.Contains(err.Error()+" "+failure.Hint(err), want) {
		t.Errorf("%s: got %.40q, %v; want %q", text, got, err, want)
	}
}

func TestTheGuardChangesNoResult(t *testing.T) {
	for _, text := range []string{
		`{{ repeat 3 "ab" }} {{ repeat 999999999999 "" }} {{ until -3 }} {{ untilStep 9 0 -4 }} {{ untilStep 0 9 0 }}`,
		`{{ untilStep 0 999999999999 400000000000 }} {{ seq }} {{ seq 3 }} {{ seq 9 -3 1 }}`,
		`{{ indent 2 "a\nb" }}{{ nindent 1 "a\n" }} {{ replace "a" "bb" "banana" }} {{ wrapWith 2 "|" "abcde" }}`,
		`{{ join "," .Pages }} {{ join "," (list 1 nil "a") }} {{ join "," nil }} {{ join "," "a b" }}`,
		`{{ regexReplaceAll "a(.)" "abac" "$1" }} {{ mustRegexReplaceAll "a(.)" "abac" "$1" }}`,
		`{{ regexReplaceAllLiteral "a(.)" "abac" "$1" }} {{ mustRegexReplaceAllLiteral "a(.)" "abac" "$1" }}`,
		`{{ regexReplaceAll "x" (repeat 20000 "a" | print "x") (repeat 20000 "b") | len }}`,
		`{{ print 1 2 "a" nil }} {{ printf "%03d" 7 }} {{ cat "a" nil 1 }} {{ concat .Pages (list 3) }}`,
		`{{ println 1 "a" }}{{ html "<a>" 1 nil }} {{ js "'" }} {{ urlquery "a b" }} {{ quote 1 nil }} {{ printf "%[1]d%[1]d" 7 }}`,
		`{{ $d := dict }}{{ set $d "a" 1 }} {{ $_ := set $d "b" (list $d.a) }}{{ $d }}`,
		`{{ first list | default "none" }} {{ if first list }}a{{ else }}b{{ end }} {{ (last .Pages).Number }}`,
		`{{ range $i, $p := reverse .Pages }}{{ $i }}{{ $p.Number }}{{ break }}{{ end }} {{ or 1 (fail "eager") }}`,
		`{{ define "a" }}{{ . }}{{ end }}{{ $n := 1 }}{{ template "a" $n }} {{ $none := .Extra.none }}{{ not $none }}`,
	} {
		var want strings.Builder
		if err := parsed(t, text).Execute(&want, sample); err != nil {
			t.Fatal(err)
		}
		if got, err := run(t, text); got != want.String() || err != nil {
			t.Errorf("%s: got %.80q, %v; want %.80q", text, got, err, want.String())
		}
	}
}

func TestAMissingValuePrintsNothing(t *testing.T) {
	if got, err := run(t, `[{{ .Extra.none }}{{ first list }}]`); got != "[]" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAVastResultIsRefusedBeforeItIsMade(t *testing.T) {
	for _, call := range []string{
		`repeat 999999999999 "x"`, `repeat 9223372036854775807 "xy"`,
		`until 999999999999`, `until -999999999999`, `seq 999999999999`, `seq 5 -999999999999`,
		`untilStep 0 999999999999 2`, `untilStep 0 9223372036854775807 4611686018427387904`,
		`indent 999999999999 "x"`, `nindent 1000000 (repeat 1000000 "\n")`,
		`replace "x" $big $big`, `join $big (until 20000)`, `join $big (splitList "" $big)`, `wrapWith 1 $big $big`,
		`printf (repeat 20000 "%[1]s") $big`, `regexReplaceAll ".+" $big (repeat 20000 "$0")`,
		`splitList "x" (repeat 20000000 "x")`, `split "x" (repeat 5000000 "x")`,
		`regexReplaceAll "" $big $big`, `mustRegexReplaceAll "x" $big $big`,
		`regexReplaceAllLiteral "x" $big $big`, `mustRegexReplaceAllLiteral "x" $big $big`,
	} {
		wantError(t, `{{ $big := repeat 20000 "x" }}{{ len (`+call+`) }}`, "limit of 256 MB")
	}
}

func TestAValueThatDoublesIsStopped(t *testing.T) {
	// Each list shares one text, so these stay small in memory even if they are not stopped.
	const start = `{{ $v := list (repeat 1000000 "x") }}{{ $d := dict "v" $v }}`
	for _, round := range []string{
		`{{ $v = list $v $v }}`,
		`{{ $v = concat $v $v }}`,
		`{{ $v = $v | append $v }}`,
		`{{ $v = dict "a" $v "b" $v }}`,
		`{{ $v = (dict "v" (list $v $v)).v }}`,
		`{{ $_ := set $d "v" (list $d.v $d.v) }}`,
		`{{ $_ := mergeOverwrite $d (dict "v" (list $d.v $d.v)) }}`,
		`{{ if 1 }}{{ with 1 }}{{ $v = (list $v $v) }}{{ end }}{{ end }}`,
		`{{ with $v = list $v $v }}{{ end }}`,
		`{{ if $v = list $v $v }}{{ end }}`,
		`{{ range 0 }}{{ else }}{{ $v = list $v $v }}{{ end }}`,
	} {
		wantError(t, start+`{{ range 10 }}`+round+`{{ end }}`, "passes the limit of")
	}
	wantError(t, `{{ define "a" }}{{ template "a" (list . .) }}{{ end }}{{ template "a" (repeat 1000000 "x") }}`,
		"limit of 256 MB")
	for _, list := range []string{`until 100000`, `splitList "," (repeat 1000000 "x")`} {
		wantError(t, `{{ $v := `+list+` }}{{ range 10 }}{{ $v = list $v $v }}{{ end }}`, "limit of 256 MB")
	}
}

func TestValuesThatAreTooLargeTogetherAreNotJoined(t *testing.T) {
	const start = `{{ $v := list (repeat 1000000 "x") }}{{ range 8 }}{{ $v = concat $v $v }}{{ end }}`
	for _, function := range []string{"print", `printf "%v%v"`, "println", "html", "js", "urlquery", "cat", "quote", "concat"} {
		wantError(t, start+`{{ len (`+function+` $v $v) }}`, "limit of 256 MB")
	}
}

func TestAFunctionIsNotGivenAVastValue(t *testing.T) {
	const start = `{{ $s := repeat 1000000 "x" }}{{ $d := dict }}{{ range 70 }}{{ $_ := set $d (print .) $s }}{{ end }}`
	for _, call := range []string{`values $d | join ""`, `toJson (list $d)`, `keys $d $d`, `swapcase (repeat 70 $s)`} {
		wantError(t, start+`{{ len (`+call+`) }}`, "limit of 64 MB")
	}
	if got, err := run(t, start+`{{ len (get $d "7") }}`); got != "1000000" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestADictMayNotContainItself(t *testing.T) {
	for _, call := range []string{`set $d "a" $d`, `set $d "a" (list (dict "b" $d))`, `merge $d (dict "a" $d)`} {
		wantError(t, `{{ $d := dict }}{{ $_ := `+call+` }}`, "contains itself")
	}
}

func TestOutputIsCapped(t *testing.T) {
	wantError(t, `{{ $s := repeat 1000000 "x" }}{{ range 269 }}{{ $s }}{{ end }}`, "limit of 256 MB")
	if _, err := Limited(make([]byte, sizeLimit+1)); !failure.IsInput(err) {
		t.Errorf("a document over the limit gives %v", err)
	}
}

func TestALoopThatPrintsNothingIsStopped(t *testing.T) {
	// The bubble's clock moves only while the template sleeps, so this does not wait for the deadline.
	synctest.Test(t, func(t *testing.T) {
		const text = `{{ range 1000 }}{{ hello }}{{ end }}`
		funcs := template.FuncMap{"hello": func() string {
			time.Sleep(time.Second)
			return ""
		}}
		_, err := Execute(t.Context(), New(parsed(t, text)), funcs, sample)
		if !failure.IsInput(err) || !strings.Contains(err.Error(), "20 seconds") {
			t.Errorf("got %v", err)
		}
		time.Sleep(time.Second) // the bubble fails if the template is still running after this
	})
}

func TestValuesThatFillMemoryTogetherAreStopped(t *testing.T) {
	runtime.GC() // the garbage of other tests would raise the ceiling
	wantError(t, `{{ define "a" }}{{ $s := repeat 10000000 "x" }}{{ template "a" }}{{ end }}{{ template "a" }}`,
		"400 MB of memory")
}

func TestCancellationStopsLoopsAndRecursion(t *testing.T) {
	for _, text := range []string{
		`{{ range 9 }}{{ hello }}{{ end }}`,
		`{{ define "a" }}{{ hello }}{{ template "a" }}{{ end }}{{ template "a" }}`,
	} {
		var cancel context.CancelFunc
		calls := 0
		funcs := template.FuncMap{"hello": func() string {
			calls++
			cancel()
			return ""
		}}
		synctest.Test(t, func(t *testing.T) {
			var ctx context.Context
			ctx, cancel = context.WithCancel(t.Context())
			_, err := Execute(ctx, New(parsed(t, text)), funcs, sample)
			synctest.Wait() // until the template has ended
			if !errors.Is(err, context.Canceled) || calls != 1 {
				t.Errorf("%s: got %v after %d calls", text, err, calls)
			}
		})
	}
}

func TestErrorsShowTheTemplateAsItWasWritten(t *testing.T) {
	for text, want := range map[string]string{
		`{{ .Titel }}`:                    `own:1:3: at <.Titel>: there is no field Titel here; did you mean "Title"?`,
		`{{ (first .Pages).Size }}`:       "there is no field Size here the fields here are .Number",
		`{{ .Pages.Number }}`:             "this is a list",
		`{{ fail (upper "a" | lower) }}`:  `at <fail (upper "a" | lower)>: error calling fail: a`,
		`{{ upper (add 1 2) }}`:           "wrong type for value",
		`{{ regexReplaceAll "(" "" "" }}`: "missing closing )",

		`{{ define "a" }}{{ template "a" . }}{{ end }}{{ template "a" . }}`: `<{{template "a" .}}>: exceeded maximum`,
	} {
		wantError(t, text, want)
	}
}

func TestAnErrorThatQuotesALargeValueIsCut(t *testing.T) {
	_, err := run(t, `{{ fail (print (repeat 100000 "é") "the end") }}`)
	if err == nil || len(err.Error()) > 2*messageLimit || !strings.HasSuffix(err.Error(), "éthe end") {
		t.Errorf("got %.200v", err)
	}
}

func TestUndefinedListsEachMissingTemplateOnce(t *testing.T) {
	set := parsed(t, `{{ define "known" }}{{ template "b" }}{{ end }}{{ template "known" }}
{{ with 1 }}{{ else }}{{ template "a" }}{{ end }}{{ template "b" }}`)
	calls := Undefined(set)
	if len(calls) != 2 || calls[0] != (Call{"a", "own:2:34"}) || calls[1].Name != "b" {
		t.Errorf("got %v", calls)
	}
}
