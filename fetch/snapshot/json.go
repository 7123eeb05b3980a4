package snapshot

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// The pull requests are most of a snapshot. They pass one at a time, so that memory never holds them twice.

// Write saves the snapshot as JSON.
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

// decode carries on past a field that it does not know, so that a newer file still shows its version.
func (s *Snapshot) decode(decoder *json.Decoder) error {
	if first, err := decoder.Token(); first != json.Delim('{') {
		return cmp.Or(err, errors.New("it is not a JSON object"))
	}
	var mismatch error
	for decoder.More() {
		key, err := decoder.Token()
		if err == nil && key == "pull_requests" {
			err = s.decodePullRequests(decoder, &mismatch)
		} else if err == nil {
			err = s.decodeField(decoder, key, &mismatch)
		}
		if err != nil {
			return cutShort(err)
		}
	}
	_, err := decoder.Token()
	return cmp.Or(cutShort(err), mismatch)
}

func (s *Snapshot) decodeField(decoder *json.Decoder, key json.Token, mismatch *error) error {
	var value json.RawMessage
	err := decoder.Decode(&value)
	name, _ := json.Marshal(key) // a key is a string
	*mismatch = cmp.Or(*mismatch, decodeStrictly(fmt.Appendf(nil, "{%s:%s}", name, value), s))
	return err
}

func (s *Snapshot) decodePullRequests(decoder *json.Decoder, mismatch *error) error {
	if first, err := decoder.Token(); first != json.Delim('[') {
		return cmp.Or(err, errors.New("pull_requests is not a list"))
	}
	for s.PullRequests = []PullRequest{}; decoder.More(); {
		var value json.RawMessage
		if err := decoder.Decode(&value); err != nil {
			return err
		}
		var pr PullRequest
		*mismatch = cmp.Or(*mismatch, decodeStrictly(value, &pr))
		s.PullRequests = append(s.PullRequests, pr)
	}
	_, err := decoder.Token()
	return err
}

func decodeStrictly[T any](text []byte, into *T) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}

func cutShort(err error) error {
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}
