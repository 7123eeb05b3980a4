package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/cli/actions"
	"github.com/relnotes/relnotes/internal/cli/console"
	"github.com/relnotes/relnotes/internal/markdown"
)

// ReportVersion is the format of a Report as JSON.
const ReportVersion = 1

// A Report is the result of one check.
type Report struct {
	Version  int       `json:"version"`
	Findings []Finding `json:"findings"`
	Previews []Preview `json:"previews"`
}

// A Preview is an entry as it will appear or, with no Entry, the reason that there is none.
type Preview struct {
	PullRequest int    `json:"pull_request,omitempty"`
	Outcome     string `json:"outcome"`
	Reason      string `json:"reason"`
	Heading     string `json:"heading,omitempty"`
	Entry       string `json:"entry,omitempty"`
}

// Add takes in another report, less the findings that this one already has from a map.
func (r *Report) Add(other Report) {
	ofMaps := map[string]bool{}
	for _, f := range r.Findings {
		ofMaps[where(0, f.File, f.Line)+f.Message] = f.File != ""
	}
	r.Findings = append(r.Findings, slices.DeleteFunc(slices.Clone(other.Findings), func(f Finding) bool { return ofMaps[f.Message] })...)
	r.Previews = append(r.Previews, other.Previews...)
}

// Count counts the findings of one level.
func (r Report) Count(level string) int {
	n := 0
	for _, f := range r.Findings {
		if f.Level == level {
			n++
		}
	}
	return n
}

func where(pullRequest int, file string, line int) string {
	switch {
	case file != "":
		return fmt.Sprintf("%s:%d: ", file, line)
	case pullRequest > 0:
		return fmt.Sprintf("#%d: ", pullRequest)
	}
	return ""
}

func (f Finding) text() string {
	if f.Fix == "" {
		return f.Message
	}
	return f.Message + "; " + f.Fix
}

// Text is the report for a person at a terminal.
func (r Report) Text() string {
	var out strings.Builder
	for _, f := range r.Findings {
		fmt.Fprintln(&out, console.Plain(fmt.Sprintf("%s: %s%s [%s]", f.Level, where(f.PullRequest, f.File, f.Line), f.Message, f.Rule)))
		if f.Fix != "" {
			fmt.Fprintln(&out, "  fix: "+console.Plain(f.Fix))
		}
	}
	for _, p := range r.Previews {
		if p.Entry == "" {
			fmt.Fprintln(&out, console.Plain(where(p.PullRequest, "", 0)+"no entry: "+p.Reason))
		} else {
			fmt.Fprintf(&out, "%sunder %s:\n- %s\n", where(p.PullRequest, "", 0), console.Plain(fmt.Sprintf("%q", p.Heading)), p.Entry)
		}
	}
	return out.String()
}

// Annotations are the findings as workflow commands.
func (r Report) Annotations() string {
	var out strings.Builder
	for _, f := range r.Findings {
		out.WriteString(actions.Annotation(f.Level, "relnotes "+f.Rule, f.File, f.Line, where(f.PullRequest, "", 0)+f.text()))
	}
	return out.String()
}

// Markdown is the report for a comment or a step summary. Entries are shown as source, so that nothing in them is live.
func (r Report) Markdown() string {
	var out strings.Builder
	out.WriteString("### Release note\n\n")
	for _, f := range r.Findings {
		fmt.Fprintf(&out, "- **%s:** %s\n", f.Level, markdown.Literal(where(f.PullRequest, f.File, f.Line)+f.text()))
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
	return out.String()
}
