package markdown

import "testing"

func TestTitle(t *testing.T) {
	for title, want := range map[string]string{
		"Handle @Nullable, and @types/node.":    "Handle `@Nullable`, and `@types/node`.",
		"Mail bo@example.com of checkout@v4":    "Mail bo@example.com of checkout@v4",
		"`a`@bo":                                "`a`@&#8203;bo",
		"Export __all__ and snake_case":         `Export \_\_all\_\_ and snake_case`,
		"Keep `__all__` and `@bo`":              "Keep `__all__` and `@bo`",
		"A lone ` before @bo":                   "A lone \\` before `@bo`",
		"Take *args and **kwargs":               `Take \*args and \*\*kwargs`,
		"[api] Match *.go in ~/src if a < b":    "[api] Match *.go in ~/src if a < b",
		"![a](b) Vec<T> &amp; C:\\":             `!\[a\](b) Vec\<T> \&amp; C:\\`,
		"See https://example.com/_a_/@bo again": "See https://example.com/_a_/@bo again",
		"# Heading":                             `\# Heading`,
		"#12 again":                             "#12 again",
		"1. Step":                               `1\. Step`,
	} {
		if got := Title(title); got != want {
			t.Errorf("%q: got %q, want %q", title, got, want)
		}
	}
}
