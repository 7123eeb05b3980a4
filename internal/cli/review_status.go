package cli

import (
	"encoding/json"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/relnotes/relnotes/internal/app"
	"github.com/relnotes/relnotes/internal/app/review"
	"github.com/relnotes/relnotes/internal/cli/console"
)

func (c *cli) printStatus(status review.Status, o reviewOptions) error {
	var err error
	if o.format == app.JSON {
		text, _ := json.MarshalIndent(status, "", "  ") // plain values always encode
		err = c.Print(app.JSON, append(text, '\n'))
	} else {
		err = c.print(statusText(status))
	}
	if left := status.New + status.Changed; err == nil && o.check && left > 0 {
		return problemsError(console.Count(left, "pull request") + " left to review")
	}
	return err
}

func progressLine(status review.Status) string {
	line := fmt.Sprintf("%s: %d of %d reviewed", console.Plain(status.Name), status.Done, len(status.PullRequests))
	if status.Done == len(status.PullRequests) {
		return line
	}
	return fmt.Sprintf("%s; %d new, %d changed", line, status.New, status.Changed)
}

func statusText(status review.Status) string {
	var out strings.Builder
	out.WriteString(progressLine(status) + "\n")
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	for _, pull := range status.PullRequests {
		if !pull.IsLeft() {
			continue
		}
		text := pull.Title
		if len(pull.Notes) > 0 {
			text = pull.Notes[0].Text
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", pull.State, pull.Number, console.Plain(pull.Heading), shortened(text, 80))
		for _, d := range pull.Differences {
			fmt.Fprintf(table, "\t\t\t%s was: %s\n", d.What, console.Plain(d.Before))
			fmt.Fprintf(table, "\t\t\t%*s now: %s\n", len(d.What), "", console.Plain(d.After))
		}
	}
	_ = table.Flush() // a strings.Builder never fails
	return out.String()
}

// shortened is one line of at most that many characters.
func shortened(text string, most int) string {
	line := []rune(console.Plain(strings.Join(strings.Fields(text), " ")))
	if len(line) > most {
		line = append(line[:most-1], '…')
	}
	return string(line)
}
