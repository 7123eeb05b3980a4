// Package safehtml renders other people's markdown as HTML in which no tag, script link or image of theirs takes effect.
package safehtml

import (
	"bufio"
	"html"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// A Renderer is safe for concurrent use.
type Renderer struct{ markdown goldmark.Markdown }

// New follows GitHub's markdown.
func New() Renderer {
	return Renderer{goldmark.New(
		goldmark.WithExtensions(extension.Linkify, extension.Strikethrough,
			extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute))),
		goldmark.WithParserOptions(parser.WithASTTransformers(util.Prioritized(sanitizer{}, 1000))))}
}

// Render gives a fragment of a page.
func (r Renderer) Render(source string) (string, error) {
	// goldmark's time grows with the square of a paragraph's marks. No real one has so many.
	for paragraph := range strings.SplitSeq(source, "\n\n") {
		count := func(mark string) int { return strings.Count(paragraph, mark) }
		if count("*")+count("_")+count("[")+count("~") > 2000 {
			return "<pre>" + html.EscapeString(source) + "</pre>\n", nil
		}
	}
	var out strings.Builder
	// goldmark flushes this small buffer. Its own would take 4 kB for each note.
	err := r.markdown.Convert([]byte(source), bufio.NewWriterSize(&out, 64))
	return out.String(), err
}

var safeLink = regexp.MustCompile(`(?i)^(?:https?://|mailto:|#)`)

// IsWebLink reports whether an address is safe to link to.
func IsWebLink(address string) bool { return safeLink.MatchString(address) }

type sanitizer struct{}

// Transform shows HTML as text, turns images into links, and leaves of any link that is not to the web only its words.
func (sanitizer) Transform(root *ast.Document, reader text.Reader, _ parser.Context) {
	var nodes []ast.Node
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			nodes = append(nodes, node)
		}
		return ast.WalkContinue, nil
	})
	source := reader.Source()
	for _, node := range nodes {
		switch n := node.(type) {
		case *ast.RawHTML:
			replace(n, literal(n.Segments.Value(source)))
		case *ast.HTMLBlock:
			raw := n.Lines().Value(source)
			if n.HasClosure() {
				raw = append(raw, n.ClosureLine.Value(source)...)
			}
			paragraph := ast.NewParagraph()
			paragraph.AppendChild(paragraph, literal(raw))
			replace(n, paragraph)
		case *ast.AutoLink:
			if !leadsSomewhere(n, source) {
				replace(n, literal(n.Label(source)))
			}
		case *ast.Link:
			relink(n, n.Destination)
		case *ast.Image:
			if !n.HasChildren() {
				n.AppendChild(n, literal([]byte("image")))
			}
			relink(n, n.Destination)
		}
	}
}

var (
	mailAddress   = regexp.MustCompile(`^[^/]+\.[A-Za-z]{2,}$`)
	pinnedVersion = regexp.MustCompile(`@v?\d+\.\d`)
)

// leadsSomewhere is false of an address that is not on the web, and of what only looks like one for mail,
// such as example.com/ring@v1.2.3.
func leadsSomewhere(link *ast.AutoLink, source []byte) bool {
	address := link.URL(source)
	if link.AutoLinkType == ast.AutoLinkURL {
		return safeLink.Match(address)
	}
	return mailAddress.Match(address) && !pinnedVersion.Match(address)
}

func literal(value []byte) ast.Node {
	s := ast.NewString(value)
	s.SetRaw(true)
	return s
}

func replace(old, with ast.Node) { old.Parent().ReplaceChild(old.Parent(), old, with) }

func relink(node ast.Node, destination []byte) {
	parent := node.Parent()
	link := ast.NewLink()
	link.Destination = destination
	safe := safeLink.Match(destination) && parent.Kind() != ast.KindLink
	for child := node.FirstChild(); child != nil; child = node.FirstChild() {
		if safe {
			link.AppendChild(link, child)
		} else {
			parent.InsertBefore(parent, node, child)
		}
	}
	if safe {
		replace(node, link)
	} else {
		parent.RemoveChild(parent, node)
	}
}
