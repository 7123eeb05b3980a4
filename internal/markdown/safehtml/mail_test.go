package safehtml

import (
	"strings"
	"testing"
)

func TestOnlyAMailAddressBecomesAMailLink(t *testing.T) {
	for text, isAddress := range map[string]bool{
		"security@example.com":       true,
		"ana@163.example":            true,
		"example.com/x/ring@v0.51.0": false,
		"ring@1.2.3":                 false,
		"ring@v2.0.0-rc.final":       false,
		"checkout@v4.x":              false,
		"acme/ring@release.next":     false,
	} {
		html, err := New().Render("See " + text + " now.")
		if err != nil || strings.Contains(html, "mailto:") != isAddress || !strings.Contains(html, text) {
			t.Errorf("%s gives %q, %v", text, html, err)
		}
	}
}
