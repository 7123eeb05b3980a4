package notes

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/relnotes/relnotes/internal/input/titles"
)

// A TitleRule says what a title, label or author means. It applies if all the conditions that it has hold.
type TitleRule struct {
	// Name says where it is written, as in "rule 2 of the configuration".
	Name string

	Title         *regexp.Regexp
	Label, Author string

	Kind, Area string
	// Urgent and Skip are nil if the rule leaves them to others.
	Urgent, Skip *bool
	// Strip removes what Title matched from the text.
	Strip bool
}

// String names the rule with its conditions.
func (t *TitleRule) String() string {
	var conditions []string
	if t.Title != nil {
		conditions = append(conditions, "title "+t.Title.String())
	}
	if t.Label != "" {
		conditions = append(conditions, "label "+t.Label)
	}
	if t.Author != "" {
		conditions = append(conditions, "author "+t.Author)
	}
	return fmt.Sprintf("%s (%s)", t.Name, strings.Join(conditions, ", "))
}

// applies tries the title both as it was written and as earlier rules have left it.
func (t *TitleRule) applies(change Note, stripped string) bool {
	matches := func(title string) bool {
		return t.Title.MatchString(titles.AfterBranch(title)) || t.Title.MatchString(title)
	}
	hasLabel := t.Label == "" || firstAmong(change.Labels, []string{t.Label}) != ""
	hasAuthor := t.Author == "" || isAmong(change.Author, []string{t.Author})
	return hasLabel && hasAuthor && (t.Title == nil || matches(oneLine(change.Title)) || matches(stripped))
}

// strip removes the match, with any branch beside it. A title that would be left empty stays whole.
func (t *TitleRule) strip(title string) string {
	for _, text := range []string{titles.AfterBranch(title), title} {
		if at := t.Title.FindStringIndex(text); at != nil {
			return cmp.Or(titles.AfterBranch(oneLine(text[:at[0]]+text[at[1]:])), title)
		}
	}
	return title
}

// A ruling is what the rules make of one change.
type ruling struct {
	// title is without what was stripped.
	title string
	// Each of these is the first rule that sets that field, or nil.
	kind, area, urgent, skip *TitleRule
	strippedBy               []*TitleRule
}

// rule applies the rules to the title, labels and author of a change.
func (r *Rules) rule(change Note) ruling {
	result := ruling{title: oneLine(change.Title)}
	for i := range r.TitleRules {
		rule := &r.TitleRules[i]
		if !rule.applies(change, result.title) {
			continue
		}
		if rule.Kind != "" {
			result.kind = cmp.Or(result.kind, rule)
		}
		if rule.Area != "" {
			result.area = cmp.Or(result.area, rule)
		}
		if rule.Urgent != nil {
			result.urgent = cmp.Or(result.urgent, rule)
		}
		if rule.Skip != nil {
			result.skip = cmp.Or(result.skip, rule)
		}
		if rule.Strip && rule.Title != nil {
			result.title = rule.strip(result.title)
			result.strippedBy = append(result.strippedBy, rule)
		}
	}
	return result
}

// overrule lays the rules' effects over what a title says by itself.
func (r ruling) overrule(t titleReading) titleReading {
	t.ruling = r
	if r.kind != nil {
		t.kinds = []string{r.kind.Kind}
	}
	if r.area != nil {
		t.areas = append(t.areas, r.area.Area)
	}
	if r.urgent != nil {
		t.breach = ""
		if *r.urgent.Urgent {
			t.breach = r.urgent.String()
		}
	}
	if r.skip != nil {
		t.silence = ""
		if *r.skip.Skip {
			t.silence = "is skipped by " + r.skip.String()
		}
	}
	return t
}

// explainRuling names the rules whose effects the outcome and the urgency do not tell of.
func (r *remarks) explainRuling(ruled ruling) {
	if ruled.kind != nil {
		r.explain("Kind: %s, from %s.", ruled.kind.Kind, ruled.kind)
	}
	if ruled.area != nil {
		r.explain("Area: %s, from %s.", ruled.area.Area, ruled.area)
	}
	if ruled.urgent != nil && !*ruled.urgent.Urgent {
		r.explain("Not urgent by its title: %s says so.", ruled.urgent)
	}
	if ruled.skip != nil && !*ruled.skip.Skip {
		r.explain("Not skipped: %s says so.", ruled.skip)
	}
	for _, rule := range ruled.strippedBy {
		r.explain("Title: shortened by %s.", rule)
	}
}
