package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/input/mapfile"
	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/internal/markdown"
	"github.com/relnotes/relnotes/notes"
)

// A Report is the result of one check.
type Report struct {
	Version  int       `json:"version"`
	Findings []Finding `json:"findings"`
	Previews []Preview `json:"previews"`
	// Suggestions count neither as errors nor as warnings.
	Suggestions []Suggestion `json:"suggestions"`
	// Release is set if a range was checked.
	Release *notes.Release `json:"-"`

	// SkipBots asks no note of them.
	SkipBots bool `json:"-"`

	rules    *notes.Rules
	disabled []string
	mapsOf   map[int][]mapfile.Map
}

// NewReport is empty. It takes no finding with one of the disabled codes.
func NewReport(rules *notes.Rules, disabled []string) *Report {
	return &Report{
		Version: 1, Findings: []Finding{}, Previews: []Preview{}, Suggestions: []Suggestion{},
		rules: rules, disabled: slices.Concat(disabled, rules.IgnoredWarnings), mapsOf: map[int][]mapfile.Map{},
	}
}

// The levels of a finding.
const (
	Error   = "error"
	Warning = "warning"
)

// A Finding is one problem and its fix. It is about a pull request, a file, or the range as a whole.
type Finding struct {
	Level string `json:"level"`
	// Rule is the Code, but for most warnings of the account, which share the rule "account".
	Rule        string `json:"rule"`
	Code        string `json:"code"`
	PullRequest int    `json:"pull_request,omitempty"`
	File        string `json:"file,omitempty"`
	Line        int    `json:"line,omitempty"`
	Message     string `json:"message"`
	Fix         string `json:"fix,omitempty"`
}

// A Preview is an entry as it will appear or, with no Entry, the reason that there is none.
type Preview struct {
	PullRequest int    `json:"pull_request,omitempty"`
	Outcome     string `json:"outcome"`
	Reason      string `json:"reason"`
	Heading     string `json:"heading,omitempty"`
	Entry       string `json:"entry,omitempty"`
}

// add leaves out the warnings that the configuration or a map turns off.
func (r *Report) add(findings ...Finding) {
	for _, f := range findings {
		if f.Level == Error || !r.isOff(f.Code, f.PullRequest) {
			r.Findings = append(r.Findings, f)
		}
	}
}

func (r *Report) isOff(code string, pull int) bool {
	ignores := func(m mapfile.Map) bool { return m.Ignores(code) }
	return containsFold(r.disabled, code) || slices.ContainsFunc(r.mapsOf[pull], ignores)
}

func containsFold(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(name, other) })
}

// About is the part of the report that concerns one pull request.
func (r *Report) About(number pullref.Number) *Report {
	return &Report{
		Findings:    slices.DeleteFunc(slices.Clone(r.Findings), func(f Finding) bool { return f.PullRequest != int(number) }),
		Previews:    slices.DeleteFunc(slices.Clone(r.Previews), func(p Preview) bool { return p.PullRequest != int(number) }),
		Suggestions: slices.DeleteFunc(slices.Clone(r.Suggestions), func(s Suggestion) bool { return s.PullRequest != int(number) }),
	}
}

// Count counts the findings of one level.
func (r *Report) Count(level string) int {
	n := 0
	for _, f := range r.Findings {
		if f.Level == level {
			n++
		}
	}
	return n
}

// String is the message, after the place that it is about.
func (f Finding) String() string {
	return notes.Warning{PullRequest: f.PullRequest, File: f.File, Line: f.Line, Message: f.Message}.String()
}

// WithFix is String, and then the fix.
func (f Finding) WithFix() string { return strings.TrimSuffix(f.String()+"; "+f.Fix, "; ") }

// Markdown is the report for a comment or a step summary. Entries are shown as source, so that nothing in them is live.
func (r *Report) Markdown() string {
	var out strings.Builder
	out.WriteString("### Release note\n\n")
	for _, f := range r.Findings {
		fmt.Fprintf(&out, "- **%s:** %s\n", f.Level, markdown.Literal(f.WithFix()))
	}
	if len(r.Findings) == 0 {
		out.WriteString("No problems found.\n")
	}
	for _, p := range r.Previews {
		if p.Entry == "" {
			fmt.Fprintf(&out, "\nNo entry: %s.\n", markdown.Literal(p.Reason))
			continue
		}
		// Every line of an entry but the first is indented, so by four here: too deep to close the fence.
		fmt.Fprintf(&out, "\nUnder **%s**:\n\n```markdown\n- %s\n```\n", markdown.Literal(p.Heading), strings.ReplaceAll(p.Entry, "\n  ", "\n    "))
	}
	for _, s := range r.Suggestions {
		out.WriteString(s.markdown())
	}
	return out.String()
}
