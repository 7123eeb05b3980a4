package description

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"github.com/relnotes/relnotes/internal/markdown"
)

const (
	pullURL  = "https://example.com/pull/7"
	citation = "([#7](" + pullURL + "), [@ada](https://example.com/ada)) [SIG Apps]"
)

var fragments = []string{
	"\n", "\n", "\n", "\n", "\n\n", "\r\n", " ", "  ", "   ", "    ", "\t", "\u00a0", "word", "a b",
	"```", "````", "~~~", "```go", "\n```\n", "```release-note\n", "```docs\n", "**Release note**:",
	"- ", "* ", "+ ", "1. ", "2) ", "-", "*", "> ", ">", "# ", "##", "---", "===", "***", "_",
	"<div>", "</div>", "<a href=\"", "<script>", "<", "<?", "<!--", "-->", "<https://example.com>", "<a@b.c>",
	"|", "a | b", "\n-|-\n", "| :-: |", "[x]: /url", "[x]:", "[", "]", "]:", "![", "](", "(", ")", "[a](b)", "\"", "'",
	"`", "``", "`<b>`", "\\", "&lt;", "https://example.com/", "Reverts #1",
}

var parser = goldmark.New(goldmark.WithExtensions(extension.Table)).Parser()

// escapeFrom says how the item, placed between two others, changes the document around it.
func escapeFrom(bullet, item string) (problem string) {
	doc := parser.Parse(text.NewReader([]byte(bullet + "before\n" + bullet + item + "\n" + bullet + "after\n")))
	list := doc.FirstChild()
	if doc.ChildCount() != 1 || list.ChildCount() != 3 {
		return "not one list of three items"
	}
	problem = "no citation"
	_ = ast.Walk(list.FirstChild().NextSibling(), func(node ast.Node, _ bool) (ast.WalkStatus, error) {
		switch node := node.(type) {
		case *ast.Heading, *ast.HTMLBlock, *ast.RawHTML, *ast.LinkReferenceDefinition:
			problem = node.Kind().String()
			return ast.WalkStop, nil
		case *ast.Image:
			return ast.WalkSkipChildren, nil
		case *ast.Link:
			if string(node.Destination) == pullURL {
				problem = ""
			}
		}
		return ast.WalkContinue, nil
	})
	return problem
}

// checkContained places each block of the description, and the whole of it, as a map's text would be.
func checkContained(body string) error {
	texts := []string{Clean(body)}
	for _, block := range Scan(body).Blocks {
		texts = append(texts, block.Text)
	}
	for _, raw := range texts {
		tidied, _ := markdown.Contain(raw, markdown.ItemColumn)
		for _, note := range []string{raw, tidied} {
			for i, bullet := range []string{"- ", "* "} {
				item := markdown.Item(note, citation, 2+2*i)
				problem := escapeFrom(bullet, item)
				// Unlike CommonMark, goldmark drops links once unclosed brackets stand more than 998 bytes apart.
				if problem == "no citation" && len(item)-strings.IndexByte(item, '[') > 998 {
					continue
				}
				if problem != "" {
					return fmt.Errorf("%s: %q gave %q", problem, note, bullet+item)
				}
			}
		}
	}
	return nil
}

func TestNotesStayInTheirItems(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for failures, i := 0, 0; i < 10000 && failures < 10; i++ {
		var body strings.Builder
		if i%2 == 0 {
			body.WriteString("`````release-note\n")
		}
		for range 1 + random.IntN(24) {
			body.WriteString(fragments[random.IntN(len(fragments))])
		}
		if i%4 == 0 {
			body.WriteString("\n`````")
		}
		if err := checkContained(body.String()); err != nil {
			t.Error(err)
			failures++
		}
	}
}

func FuzzScan(f *testing.F) {
	f.Add(ordinary[:600])
	for _, fragment := range fragments {
		f.Add("```release-note\n- a `<b>`\n  " + fragment + "\n```")
	}
	f.Fuzz(func(t *testing.T, body string) {
		if err := checkContained(body); err != nil {
			t.Fatal(err)
		}
	})
}
