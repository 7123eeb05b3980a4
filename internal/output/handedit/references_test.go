package handedit

import (
	"slices"
	"testing"
)

func TestReferences(t *testing.T) {
	got := References(`It&#39;s fixed (PR#1, GH-2, acme/my\_lib#3, https://github.com/acme/widget/pull/4, 0a1b2c3)`)
	want := []Reference{{Number: "1"}, {Number: "2"}, {"acme/my_lib", "3", ""}, {"acme/widget", "4", ""}, {Commit: "0a1b2c3"}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}
