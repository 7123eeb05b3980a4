package handedit_test

import (
	"strings"
	"testing"

	"github.com/relnotes/relnotes/internal/output/handedit"
)

const text = "## Added\n\n- Raised *the* limit of a_b to 5.\n- Added `--fast`, see https://example.com\n\na | b\n--- | ---\n1 | 2\n"

func TestSumIgnoresAFormatterButNoEdit(t *testing.T) {
	const formatted = "Added\r\n-----\r\n* Raised _the_ limit\r\n  of a\\_b to 5.\r\n\r\n+   Added `--fast`, see <https://example.com>\r\n\r\n" +
		"| a   | b   |\r\n| --- | --- |\r\n| 1   | 2   |\r\n"
	if handedit.Sum(formatted) != handedit.Sum(text) {
		t.Error("formatting counts as an edit")
	}
	for old, edited := range map[string]string{"5.": "6.", "--fast": "-fast", "limit": "**limit**", "a_b": "ab", "Added": "added"} {
		if handedit.Sum(strings.Replace(text, old, edited, 1)) == handedit.Sum(text) {
			t.Errorf("%q for %q is not noticed", edited, old)
		}
	}
}

func TestSumReadsCodeLiterally(t *testing.T) {
	for old, edited := range map[string]string{"`x || y`": "`x | y`", "`a_b`": "`a*b`", "`a\\b`": "`a\\\\b`"} {
		if handedit.Sum("- A stray `.\n- "+old) == handedit.Sum("- A stray `.\n- "+edited) {
			t.Errorf("%s for %s is not noticed", edited, old)
		}
	}
}
