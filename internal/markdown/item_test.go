package markdown

import "testing"

func TestContain(t *testing.T) {
	for _, tt := range []struct{ text, want, tail string }{
		{"a <b> `<c>` <https://d.test> 1 < 2", "a \\<b> `<c>` <https://d.test> 1 < 2", " "},
		{"ask @acme/core, _@acme/ui_ or @ann", "ask `@acme/core`, _`@acme/ui`_ or @ann", " "},
		{"`@a/b` me@a/b [c](https://d.test/@a/b)", "`@a/b` me@a/b [c](https://d.test/@a/b)", " "},
		{"` @a/b", "` @&#8203;a/b", " "},
		{"x://@a/b &#64;a/b @a\\/b @a&#47;b", "x://@&#8203;a/b &#64;&#8203;a/b @&#8203;a\\/b @&#8203;a&#47;b", " "},
		{"a&#x202e;b &amp;", "a\\&#x202e;b &amp;", " "},
		{"<!-- a", "\\<!-- a", " "},
		{"# a\n#1\n> ## b", "\\# a\n#1\n> \\## b", " "},
		{"a\n---\nb\n===", "a\n\\---\nb\n\\===", " "},
		{"1.\n\na\n2.\n\nb", "1\\.\n\na\n2.\n\nb", " "},
		{"-\ta\n-\tb", "-\ta\n-\tb", " "},
		{"-\ta\n  b", "- a\n  b", " "},
		{"[x]: /url", "\\[x]: /url", " "},
		{"[x\ny]: /url", "\\[x\ny]: /url", " "},
		{"```\n# <a>", "```\n# <a>\n```", "\n"},
		{"> - ~~~~\n>   a", "> - ~~~~\n>   a\n>   ~~~~", "\n"},
		{"a\n\n    <b>", "a\n\n    <b>", "\n"},
		{"a | b\n-|-\n`<c>|`", "a | b\n-|-\n`\\<c>|`", "\n\n"},
	} {
		got, tail := Contain(tt.text, ItemColumn)
		if got != tt.want || tail != tt.tail {
			t.Errorf("%q: got %q, %q, want %q, %q", tt.text, got, tail, tt.want, tt.tail)
		}
		if again, _ := Contain(got, ItemColumn); again != got {
			t.Errorf("%q: a second pass gave %q", tt.text, again)
		}
	}
}

func TestItem(t *testing.T) {
	for _, tt := range []struct {
		text, citation string
		indent         int
		want           string
	}{
		{" a\n", "(#1)", 2, "a (#1)"},
		{"a  \n \nb", "(#1)", 2, "a  \n\n  b (#1)"},
		{"a\nb", "", 4, "a\n    b"},
		{"a\n```\nb\n```", "(#1)", 2, "a\n  ```\n  b\n  ```\n  (#1)"},
		{"**\na", "(#1)", 4, "\\**\n    a (#1)"},
	} {
		if got := Item(tt.text, tt.citation, tt.indent); got != tt.want {
			t.Errorf("%q: got %q, want %q", tt.text, got, tt.want)
		}
	}
}

func TestLiteral(t *testing.T) {
	for text, want := range map[string]string{
		"a\n  b":                     "a b",
		"*a* [b]<c>":                 `\*a\* \[b\]\<c\>`,
		"# a-b #1":                   `\# a-b #1`,
		"1. a":                       `1\. a`,
		"1.2 R&D":                    "1.2 R&D",
		"@a/b_c https://d.test/@a/b": "@&#8203;a/b\\_c https://d.test/@a/b",
		"@a/b_c":                     "`@a/b_c`",
		"&lt;":                       `\&lt;`,
	} {
		if got := Literal(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestDestination(t *testing.T) {
	if got := Destination("https://a.test/b (c)"); got != "https://a.test/b%20%28c%29" {
		t.Errorf("got %q", got)
	}
}
