package safehtml

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Plain is the text that a reader would see, without markup.
func (r Renderer) Plain(source string) (string, error) {
	return r.flatten(source, dialect{text: func(text string) string { return text }})
}

// PlainWithURLs is Plain with each link's address after its words.
func (r Renderer) PlainWithURLs(source string) (string, error) {
	link := func(words, address string) string {
		if slices.Contains([]string{"", "http://", "https://", "mailto:"}, strings.TrimSuffix(address, words)) { // the words are the address
			return words
		}
		return words + " (" + address + ")"
	}
	return r.flatten(source, dialect{text: func(text string) string { return text }, link: link})
}

var (
	slackSigns = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")
	// Slack links a bare @here or @name if the sender asks it to.
	slackMention = regexp.MustCompile(`(^|\W)@(\pL)`)
)

// Slack writes markdown as Slack's mrkdwn, in which it can mention nobody.
func (r Renderer) Slack(source string) (string, error) {
	return r.flatten(source, dialect{
		text: func(text string) string {
			return slackMention.ReplaceAllString(slackSigns.Replace(text), "$1@\u200b$2")
		},
		marks: map[string]string{"strong": "*", "em": "_", "del": "~", "code": "`", "pre": "```\n"},
		link: func(words, address string) string {
			return "<" + strings.ReplaceAll(slackSigns.Replace(address), "|", "%7C") + "|" + words + ">"
		},
	})
}

// A dialect is a way to write text without HTML.
type dialect struct {
	text func(string) string
	// marks stand on both sides of an element.
	marks map[string]string
	// link writes a link. If it is nil, only the words stay.
	link func(words, address string) string
}

var spareLines = regexp.MustCompile(`\n{3,}`)

// flatten goes through HTML, where escapes, entities and unsafe links have been dealt with.
func (r Renderer) flatten(source string, d dialect) (string, error) {
	html, err := r.Render(source)
	if err != nil {
		return "", err
	}
	decoder := xml.NewDecoder(strings.NewReader(strings.Map(withoutNoncharacters, html)))
	decoder.Strict = false
	decoder.AutoClose = xml.HTMLAutoClose
	f := flattener{dialect: d}
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return strings.TrimSpace(spareLines.ReplaceAllString(f.out.String(), "\n\n")), nil
		}
		if err != nil {
			return "", err
		}
		switch t := token.(type) {
		case xml.StartElement:
			f.open(t)
		case xml.EndElement:
			f.close(t.Name.Local)
		case xml.CharData:
			f.write(string(t))
		}
	}
}

// withoutNoncharacters drops what XML cannot hold.
func withoutNoncharacters(r rune) rune {
	if r == '\ufffe' || r == '\uffff' || (unicode.IsControl(r) && r != '\n' && r != '\t') {
		return -1
	}
	return r
}

type flattener struct {
	dialect
	out bytes.Buffer
	// lists has the next number of each open list, or zero for one with bullets.
	lists       []int
	atItemStart bool
	inBlock     bool
	// address is that of the open link, whose words begin at linkStart.
	address   string
	linkStart int
}

func (f *flattener) write(text string) {
	written := f.out.Bytes()
	atStart := len(written) == 0 || bytes.HasSuffix(written, []byte("\n")) || f.atItemStart
	if text == "\n" && atStart && !f.inBlock {
		return // it only stands between two tags
	}
	f.atItemStart = false
	f.out.WriteString(f.text(text))
}

func (f *flattener) open(element xml.StartElement) {
	if !f.inBlock {
		f.out.WriteString(f.marks[element.Name.Local])
	}
	switch element.Name.Local {
	case "pre":
		f.inBlock = true
	case "ul":
		f.lists = append(f.lists, 0)
	case "ol":
		f.lists = append(f.lists, 1)
	case "li":
		f.startItem()
	case "a":
		f.address = element.Attr[0].Value // href comes first
		f.linkStart = f.out.Len()
	}
}

func (f *flattener) startItem() {
	depth := len(f.lists) - 1
	bullet := "- "
	if f.lists[depth] > 0 {
		bullet = strconv.Itoa(f.lists[depth]) + ". "
		f.lists[depth]++
	}
	f.out.WriteString(strings.Repeat("  ", depth) + bullet)
	f.atItemStart = true
}

func (f *flattener) close(name string) {
	switch name {
	case "pre":
		f.inBlock = false
	case "ul", "ol":
		f.lists = f.lists[:len(f.lists)-1]
	case "a":
		if f.link != nil && !strings.HasPrefix(f.address, "#") {
			words := string(f.out.Bytes()[f.linkStart:])
			f.out.Truncate(f.linkStart)
			f.out.WriteString(f.link(words, f.address))
		}
	}
	if !f.inBlock {
		f.out.WriteString(f.marks[name])
	}
}
