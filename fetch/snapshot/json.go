package snapshot

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
)

// Write saves the snapshot as JSON. The pull requests, which are most of it, are encoded one at a time:
// encoding it whole would double the memory that a large range needs.
func (s *Snapshot) Write(w io.Writer) error {
	const list = "\n \"pull_requests\": ["
	rest := *s
	rest.PullRequests = []PullRequest{}
	text, err := indented(rest, "")
	if err != nil {
		return err
	}
	head, tail, _ := bytes.Cut(text, []byte(list))
	out := bufio.NewWriter(w) // it remembers a failure until Flush
	fmt.Fprintf(out, "%s%s", head, list)
	separator := "\n  "
	for _, pr := range s.PullRequests {
		if text, err = indented(pr, "  "); err != nil {
			return err
		}
		fmt.Fprintf(out, "%s%s", separator, text)
		separator = ",\n  "
	}
	fmt.Fprintf(out, "\n %s\n", tail)
	return out.Flush()
}

func indented[T any](value T, prefix string) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(prefix, " ")
	err := encoder.Encode(value)
	return bytes.TrimSpace(out.Bytes()), err
}
