// Package pullref gives the number of a pull request a type of its own, and reads one as people write it.
package pullref

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/relnotes/relnotes/internal/failure"
)

// A Number is a pull request's. It prints as #123.
type Number int

func (n Number) String() string { return "#" + strconv.Itoa(int(n)) }

// A spreadsheet writes 123.0.
var written = regexp.MustCompile(`^(?:#|https?://\S+/pull/)?(\d+)(?:\.0|/)?$`)

// Parse takes 123, #123 or a URL. It refuses numbers that the API would.
func Parse(text string) (Number, error) {
	if match := written.FindStringSubmatch(strings.TrimSpace(text)); match != nil {
		if value, err := strconv.ParseInt(match[1], 10, 32); err == nil && value > 0 {
			return Number(value), nil
		}
	}
	return 0, failure.Input("%q is not the number of a pull request", text)
}

// ParseAll is Parse for several, without repeats.
func ParseAll(texts []string) ([]Number, error) {
	var numbers []Number
	for _, text := range texts {
		number, err := Parse(text)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(numbers, number) {
			numbers = append(numbers, number)
		}
	}
	return numbers, nil
}

// UnmarshalText implements encoding.TextUnmarshaler. Its error completes "must be".
func (n *Number) UnmarshalText(text []byte) error {
	number, err := Parse(string(text))
	if err != nil {
		return errors.New("the number of a pull request")
	}
	*n = number
	return nil
}

// Convert goes between Numbers and the plain ints of the public packages. The result is never nil.
func Convert[To, From ~int](numbers []From) []To {
	converted := make([]To, len(numbers))
	for i, number := range numbers {
		converted[i] = To(number)
	}
	return converted
}

// List writes "#1, #2".
func List(numbers []Number) string {
	names := make([]string, len(numbers))
	for i, number := range numbers {
		names[i] = number.String()
	}
	return strings.Join(names, ", ")
}

// UnmarshalJSON takes the plain number that a Number is encoded as.
func (n *Number) UnmarshalJSON(text []byte) error { return n.UnmarshalText(text) }
