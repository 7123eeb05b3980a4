package warning

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/relnotes/relnotes/internal/dev/golden"
)

// docs/warnings.md ends with the table of codes.
func TestTheManualListsEveryCode(t *testing.T) {
	const path, header = "../../docs/warnings.md", "| Code | What was seen | To settle it |\n|---|---|---|\n"
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	text, _, _ := strings.Cut(string(page), header)
	text += header
	keys := regexp.MustCompile(`\w+: (?:\[N?\]|true|false)|ignore_warnings|--[\w=-]+|relnotes edit`)
	for _, kind := range OfAccount() {
		fix := cmp.Or(keys.ReplaceAllString(kind.Fix, "`$0`"), "as its message says")
		text += fmt.Sprintf("| `%s` | %s | %s |\n", kind.Code, kind.Meaning, strings.ToUpper(fix[:1])+fix[1:])
	}
	golden.File(t, path, text)
}
