package refurl

import "testing"

func TestRange(t *testing.T) {
	for _, c := range []struct{ from, to, want string }{
		{"", "release/1.2", "/commits/release/1.2"},
		{"@acme/ui@1.0.0", "@acme/ui@1.1.0", "/compare/@acme/ui@1.0.0...@acme/ui@1.1.0"},
		{"v1.0.0+k1", `fix#1(50%2F)"`, "/compare/v1.0.0%2Bk1...fix%231%2850%252F%29%22"},
	} {
		if got := Range("", c.from, c.to); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}
