package safehtml

import "testing"

func TestPlainAndSlack(t *testing.T) {
	for _, c := range []struct{ source, plain, slack string }{
		{"Read `<dir>` and [the guide](https://example.com/?a=1&b) **now**.", "Read <dir> and the guide now.",
			"Read `&lt;dir&gt;` and <https://example.com/?a=1&amp;b|the guide> *now*."},
		{`Tell \<!channel> &amp; @here, <@U1>.`, "Tell <!channel> & @here, <@U1>.",
			"Tell &lt;!channel&gt; &amp; @\u200bhere, &lt;@\u200bU1&gt;."},
		{"[a](#C1) [b](!here) [c](@U1)", "a b c", "a b c"},
		{"Two:\n- _a_\n  - b\n- c", "Two:\n- a\n  - b\n- c", "Two:\n- _a_\n  - b\n- c"},
		{"1. a\uffff\n2. b", "1. a\n2. b", "1. a\n2. b"},
		{"Run:\n\n```sh\na\n\nb\n```", "Run:\na\n\nb", "Run:\n```\na\n\nb\n```"},
	} {
		if got, err := New().Plain(c.source); got != c.plain || err != nil {
			t.Errorf("plain %q: got %q, %v", c.source, got, err)
		}
		if got, err := New().Slack(c.source); got != c.slack || err != nil {
			t.Errorf("slack %q: got %q, %v", c.source, got, err)
		}
	}
}
