package outline

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
)

// A Kind says what a block is.
type Kind int

// The kinds of block.
const (
	// Other is code or a quote.
	Other Kind = iota
	Paragraph
	List
	// Title is a heading, in markdown or HTML, or a line that starts in bold.
	Title
	Break
	Definition
	// Comment and HTML have a block for each of their lines.
	Comment
	HTML
)

// BoldLevel ranks a bold line below all headings.
const BoldLevel = 7

// A Block is a piece of a document's top level.
type Block struct {
	Kind Kind
	// Line is the first, without the whitespace around it. Of an underlined heading it is the one above the underline.
	Line string
	// Start and End are the offsets of that line, with any underline.
	Start, End int
	// Level is set for a Title, and Anchor for one that is a heading in markdown.
	Level  int
	Anchor string
}

var (
	definitionLine = regexp.MustCompile(`^\[[^\]^][^\]]*\]:\s*\S+(?:\s+["'(].*)?$`)
	boldLine       = regexp.MustCompile(`^(?:[^\s\w*>-]+ ?|<a [^>]*>(?:</a>)? ?)?(?:\*\*\S.*\*\*|__\S.*__|<(?:b|strong)>)`)
	htmlHeading    = regexp.MustCompile(`(?i)^<h([1-6])[ >].*</h[1-6]>$`)
)

// Read lists a document's blocks and its headings.
func Read(document string) ([]Block, []Heading) {
	source, root := parse(document)
	r := blockReader{document: document, source: source}
	headings := headingsOf(root, source)
	anchors := map[int]string{}
	for _, h := range headings {
		anchors[h.Start] = h.Anchor
	}
	for node := root.FirstChild(); node != nil; node = node.NextSibling() {
		switch n := node.(type) {
		case *ast.Heading:
			r.addHeading(n, anchors)
		case *ast.HTMLBlock:
			r.addHTML(n)
		case *ast.ThematicBreak:
			r.blocks = append(r.blocks, r.line(Break, n.Pos()))
		case *ast.Paragraph:
			r.addLines(n)
		case *ast.List:
			r.blocks = append(r.blocks, r.line(List, n.Pos()))
			r.addItems(n)
		default:
			r.blocks = append(r.blocks, r.line(Other, n.Pos()))
		}
	}
	return r.blocks, headings
}

type blockReader struct {
	document string
	source   []byte
	blocks   []Block
}

func (r *blockReader) line(kind Kind, at int) Block {
	at = min(max(at, 0), len(r.source)-1)
	b := Block{Kind: kind, Start: lineStart(r.source, at), End: lineEnd(r.source, at)}
	b.Line = strings.TrimSpace(r.document[b.Start:b.End])
	return b
}

func (r *blockReader) addHeading(node *ast.Heading, anchors map[int]string) {
	if node.Lines().Len() == 0 {
		return
	}
	h := locate(node, r.source)
	if h.endsInEmptyBullet(r.source) {
		r.addLines(node)
		r.blocks = append(r.blocks, r.line(List, h.End-1))
		return
	}
	b := r.line(Title, node.Lines().At(node.Lines().Len()-1).Start)
	if b.Start > h.Start {
		r.blocks = append(r.blocks, r.line(Paragraph, h.Start))
	}
	b.End = h.End
	b.Level = h.Level
	b.Anchor = anchors[h.Start]
	r.blocks = append(r.blocks, b)
}

func (r *blockReader) addHTML(node *ast.HTMLBlock) {
	lines := node.Lines().Sliced(0, node.Lines().Len())
	if node.HasClosure() {
		lines = append(lines, node.ClosureLine)
	}
	for _, line := range lines {
		b := r.line(HTML, line.Start)
		heading := htmlHeading.FindStringSubmatch(b.Line)
		switch {
		case node.HTMLBlockType == ast.HTMLBlockType2:
			b.Kind = Comment
		case heading != nil:
			b.Kind = Title
			b.Level = int(heading[1][0] - '0')
		}
		r.blocks = append(r.blocks, b)
	}
}

// addItems finds the lines that markdown joins to the item above them, though their author did not mean that.
func (r *blockReader) addItems(list *ast.List) {
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		if item.PreviousSibling() != nil && r.blocks[len(r.blocks)-1].Kind != List {
			r.blocks = append(r.blocks, r.line(List, item.Pos()))
		}
		last := item.LastChild()
		for last != nil && last.LastChild() != nil {
			last = last.LastChild()
		}
		if last != nil && (last.Kind() == ast.KindParagraph || last.Kind() == ast.KindTextBlock) {
			r.addLines(last)
		}
	}
}

func (r *blockReader) addLines(paragraph ast.Node) {
	isTopLevel := paragraph.Parent().Kind() == ast.KindDocument
	for i := range paragraph.Lines().Len() {
		at := paragraph.Lines().At(i).Start
		isIndented := at > 0 && r.source[at-1] != '\n' || r.source[at] == ' '
		if isIndented && !isTopLevel {
			continue
		}
		b := r.line(Paragraph, at)
		switch {
		case definitionLine.MatchString(b.Line):
			b.Kind = Definition
		case boldLine.MatchString(b.Line):
			b.Kind = Title
			b.Level = BoldLevel
		case i > 0 || !isTopLevel:
			continue
		}
		r.blocks = append(r.blocks, b)
	}
}
