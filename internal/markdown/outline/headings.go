// Package outline works with a markdown document's headings: anchors, contents lists and levels.
package outline

import (
	"bytes"
	"html"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// A Heading is one that GitHub would show; those in code or comments are none.
type Heading struct {
	Level int
	// Source is its markdown, and Text is that without markup.
	Source, Text string
	// Anchor is unique in the document.
	Anchor string
	// Start and End are the offsets of its whole lines.
	Start, End int
	// Nested is set inside a list or quote.
	Nested bool
}

// Headings lists a document's headings.
func Headings(document string) []Heading {
	source, root := parse(document)
	return headingsOf(root, source)
}

var (
	// Parsing blocks alone keeps the work linear, whatever the notes hold.
	blockParser  = parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...))
	inlineParser = goldmark.DefaultParser()
)

func parse(document string) ([]byte, ast.Node) {
	source := withLineFeeds(document)
	for i := range len(FrontMatter(document)) {
		source[i] = '\n'
	}
	return source, blockParser.Parse(text.NewReader(source))
}

var frontMatter = regexp.MustCompile(
	`\A(?:---|\+\+\+)[\r\n]+(?:#.*[\r\n]+)*[\w-]+ ?[:=](?s:.*?)[\r\n](?:---|\+\+\+)(?:\r\n?|\n|\z)`)

// FrontMatter is the YAML or TOML that a document starts with, if any.
func FrontMatter(document string) string { return frontMatter.FindString(document) }

func headingsOf(root ast.Node, source []byte) []Heading {
	var headings []Heading
	repeats := map[string]int{}
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if found, ok := node.(*ast.Heading); ok && entering && found.Lines().Len() > 0 {
			h := locate(found, source)
			h.Text = plainText(h.Source)
			h.Anchor = unique(Anchor(h.Text), repeats)
			if !h.endsInEmptyBullet(source) { // GitHub has used up an anchor all the same
				headings = append(headings, h)
			}
		}
		return ast.WalkContinue, nil
	})
	return headings
}

// withLineFeeds turns each lone CR into LF, which moves no offset.
func withLineFeeds(document string) []byte {
	source := []byte(document)
	for i, c := range source {
		if c == '\r' && (i+1 == len(source) || source[i+1] != '\n') {
			source[i] = '\n'
		}
	}
	return source
}

func locate(node *ast.Heading, source []byte) Heading {
	first, last := node.Lines().At(0), node.Lines().At(node.Lines().Len()-1)
	h := Heading{
		Level:  node.Level,
		Source: strings.ReplaceAll(strings.TrimSpace(string(node.Lines().Value(source))), "\n", " "),
		Start:  lineStart(source, first.Start),
		End:    lineEnd(source, last.Start),
		Nested: node.Parent().Kind() != ast.KindDocument,
	}
	if isUnderlined := !bytes.Contains(source[h.Start:first.Start], []byte("#")); isUnderlined {
		h.End = lineEnd(source, h.End)
	}
	return h
}

// endsInEmptyBullet is true of text above a lone "-", which markdown takes for an underline though no author means one.
func (h Heading) endsInEmptyBullet(source []byte) bool {
	lastLine := lineStart(source, h.End-1)
	return lastLine > h.Start && string(bytes.Trim(source[lastLine:h.End], "> \t\r\n")) == "-"
}

func lineStart(source []byte, at int) int { return bytes.LastIndexByte(source[:at], '\n') + 1 }

func lineEnd(source []byte, at int) int {
	if n := bytes.IndexByte(source[at:], '\n'); n >= 0 {
		return at + n + 1
	}
	return len(source)
}

func plainText(markdown string) string {
	if !strings.ContainsAny(markdown, "\\`*_[<&\r") {
		return markdown
	}
	source := []byte("# " + markdown + " #")
	var out strings.Builder
	_ = ast.Walk(inlineParser.Parse(text.NewReader(source)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch n := node.(type) {
		case *ast.Image:
			return ast.WalkSkipChildren, nil
		case *ast.AutoLink:
			out.Write(n.Label(source))
		case *ast.Text:
			if n.IsRaw() {
				out.Write(n.Value(source))
			} else {
				out.WriteString(html.UnescapeString(string(util.UnescapePunctuations(n.Value(source)))))
			}
		}
		return ast.WalkContinue, nil
	})
	return out.String()
}

// Anchor follows GitHub's rules, but for the number that a repeated heading gets.
func Anchor(heading string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ' || r == '-':
			return '-'
		case unicode.In(r, unicode.L, unicode.M, unicode.Nd, unicode.Nl, unicode.Pc):
			return unicode.ToLower(r)
		}
		return -1
	}, strings.TrimSpace(heading))
}

func unique(anchor string, repeats map[string]int) string {
	for candidate := anchor; ; candidate = anchor + "-" + strconv.Itoa(repeats[anchor]) {
		if _, taken := repeats[candidate]; !taken {
			repeats[candidate] = 0
			return candidate
		}
		repeats[anchor]++
	}
}
