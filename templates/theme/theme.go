// Package theme holds the look that all pages share.
package theme

import _ "embed" // for CSS

// CSS has the colours, light and dark, as variables, and the styles of plain text.
//
//go:embed theme.css
var CSS string
