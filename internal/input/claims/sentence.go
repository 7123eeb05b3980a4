package claims

import (
	"regexp"
	"strings"
)

// A sentence is what a claim is read from, with what its place in the text adds to it.
type sentence struct {
	text   string
	tokens phrase
	// items are the first sentence of each item of the list under it.
	items []sentence
	// topic comes from the heading or label above it.
	topic   topic
	isTitle bool
}

func (s sentence) isUnticked() bool { return s.tokens[0].isEmptyBox() }
func (s sentence) isQuestion() bool { return s.tokens.endsWith("?") }

// proseSentences cuts a description or a commit's body into sentences.
func (r *reader) proseSentences(prose string) []sentence {
	var o outline
	for _, line := range plainLines(prose) {
		text, isItem := strings.CutPrefix(line, "- ")
		if text == "" {
			o.endParagraph()
		} else if sentences := r.splitLine(text); len(sentences) > 0 {
			o.addLine(sentences, isItem, heading.MatchString(text) || boldLine.MatchString(text))
		}
	}
	return o.sentences
}

// An outline collects a text's sentences, line by line, and gives each its list and its topic.
type outline struct {
	sentences []sentence
	// listOwner is the index of the sentence that the next list item would belong to, once there are sentences.
	listOwner int
	// A heading sets the topic until the next heading. A label, which is a line that ends with a colon, sets it for
	// one paragraph or list.
	headingTopic, labelTopic topic
}

func (o *outline) endParagraph() {
	last := len(o.sentences) - 1
	awaitsList := o.listOwner == last && strings.HasSuffix(o.sentences[last].text, ":")
	if !awaitsList {
		o.labelTopic = aboutThisChange
	}
}

func (o *outline) addLine(sentences []sentence, isItem, isHeading bool) {
	if isHeading {
		o.headingTopic, o.labelTopic = topicOf(sentences[0].tokens), aboutThisChange
	}
	for i := range sentences {
		sentences[i].topic = max(o.headingTopic, o.labelTopic)
	}
	first, last := sentences[0], sentences[len(sentences)-1]

	isListed := len(o.sentences) > 0 && (isItem || first.tokens[0].isTarget())
	o.sentences = append(o.sentences, sentences...)
	if isListed {
		owner := &o.sentences[o.listOwner]
		owner.items = append(owner.items, first)
	} else {
		o.listOwner = len(o.sentences) - 1
	}

	if isLabel := last.tokens.endsWith(":") && !isHeading; isLabel {
		o.labelTopic = max(o.labelTopic, topicOf(last.tokens))
	} else if first.isUnticked() {
		o.labelTopic = max(o.labelTopic, aboutUnknown) // what follows may be nested in it
	}
}

var inBrackets = regexp.MustCompile(`\([^()]*\)|\[[^\[\]]*\]`)

// titleSentences reads a title as one sentence, and each part of it in brackets as another.
func (r *reader) titleSentences(title string) (whole sentence, bracketed []sentence) {
	title = title[:min(len(title), longestLine)]
	whole = sentence{text: title, isTitle: true}
	for _, s := range r.splitLine(title) {
		whole.tokens = append(whole.tokens, s.tokens...)
	}
	for _, part := range inBrackets.FindAllString(quotedTitle.ReplaceAllString(title, ""), 5) {
		for _, s := range r.splitLine(part) {
			bracketed = append(bracketed, sentence{text: title, tokens: s.tokens, isTitle: true})
		}
	}
	return whole, bracketed
}
