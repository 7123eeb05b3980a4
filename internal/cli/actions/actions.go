// Package actions talks to a GitHub Actions runner: the event, step outputs, the step summary and annotations.
package actions

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"

	"github.com/relnotes/relnotes/internal/app"
	"github.com/relnotes/relnotes/internal/files/textfile"
)

// A Runner reads the variables of a workflow step. Outside one, it finds nothing and writes nothing.
type Runner func(name string) string

// Active reports whether a runner is reading the output for commands.
func (getenv Runner) Active() bool { return getenv("GITHUB_ACTIONS") == "true" }

// PushedTag is the tag that the workflow runs for, if it runs for one, and its repository.
func (getenv Runner) PushedTag() (tag, repo string) {
	if !getenv.Active() || getenv("GITHUB_REF_TYPE") != "tag" {
		return "", ""
	}
	return getenv("GITHUB_REF_NAME"), getenv("GITHUB_REPOSITORY")
}

// InMergeQueue is true of the event merge_group, for which a required check must run too.
func (getenv Runner) InMergeQueue() bool { return getenv("GITHUB_EVENT_NAME") == "merge_group" }

// PullRequest is the number of the pull request that the event is about, or zero.
func (getenv Runner) PullRequest() (int, error) {
	path := getenv("GITHUB_EVENT_PATH")
	if path == "" {
		return 0, nil
	}
	var event struct {
		PullRequest struct{ Number int32 } `json:"pull_request"`
	}
	data, err := textfile.ReadIfThere(path, textfile.DocumentLimit)
	if err == nil && data == nil {
		err = textfile.Unreadable(path, fs.ErrNotExist)
	}
	if err == nil {
		err = json.Unmarshal(data, &event)
	}
	if err != nil {
		return 0, fmt.Errorf("reading the workflow's event: %w", err)
	}
	return int(event.PullRequest.Number), nil
}

// An Output is one result of the step.
type Output struct{ Name, Value string }

// SetOutputs gives a value with a line break a delimiter that it cannot guess.
func (getenv Runner) SetOutputs(outputs []Output) error {
	var text strings.Builder
	for _, o := range outputs {
		if strings.ContainsAny(o.Value, "\r\n") {
			fmt.Fprintf(&text, "%s<<%s\n%s\n%[2]s\n", o.Name, rand.Text(), o.Value)
		} else {
			fmt.Fprintf(&text, "%s=%s\n", o.Name, o.Value)
		}
	}
	return appendTo(getenv("GITHUB_OUTPUT"), text.String())
}

// AddSummary appends markdown, cut before an entry if the file would pass the 1 MiB that the runner accepts.
func (getenv Runner) AddSummary(markdown string) error {
	const notice = "\n\n_The rest is left out to fit the limit of a step summary._\n"
	path, room := getenv("GITHUB_STEP_SUMMARY"), 1<<20-1
	if info, err := os.Stat(path); err == nil {
		room -= int(info.Size())
	}
	if len(markdown) > room {
		if room < len(notice) {
			return nil
		}
		markdown = markdown[:room-len(notice)]
		markdown = markdown[:max(0, strings.LastIndex(markdown, "\n- "), strings.LastIndex(markdown, "\n* "), strings.LastIndex(markdown, "\n#"))] + notice
	}
	return appendTo(path, markdown)
}

func appendTo(path, text string) error {
	if path == "" {
		return nil
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	_, err = f.WriteString(text)
	return errors.Join(err, f.Close())
}

// Annotation is a command that shows an error, warning or notice. The file may be empty.
func Annotation(level, title, file string, line int, message string) string {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", "##[", "## [")
	property := func(text string) string {
		return strings.NewReplacer(":", "%3A", ",", "%2C").Replace(data.Replace(text))
	}
	properties := "title=" + property(title)
	if file != "" {
		properties += fmt.Sprintf(",file=%s,line=%d", property(file), line)
	}
	return fmt.Sprintf("::%s %s::%s\n", level, properties, data.Replace(message))
}

var command = regexp.MustCompile(`(?m)(?:^|\r)[\t\v\f\x{85}\pZ]*::|##\[`)

// Disarm escapes, as the text's format allows, the last character of whatever the runner would take for a command.
// Unlike stop-commands markers, this needs no order between stdout and stderr, and spoils no pipe.
func Disarm(text []byte, format app.Format) []byte {
	escape := cmp.Or(map[app.Format]string{app.JSON: `\u%04x`, app.HTML: `&#%d;`}[format], `\%c`)
	return command.ReplaceAllFunc(text, func(found []byte) []byte {
		last := len(found) - 1
		return fmt.Appendf(found[:last:last], escape, found[last])
	})
}
