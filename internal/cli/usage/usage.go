// Package usage checks what both commands take from their command lines.
package usage

import (
	"context"
	"errors"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/failure/suggest"
	"github.com/relnotes/relnotes/internal/git/checkout"
	"github.com/relnotes/relnotes/internal/git/history"
)

// Explain puts one of cobra's errors on one line, and adds the flag that was probably meant.
func Explain(cmd *cobra.Command, err error) error {
	message := strings.Join(strings.Fields(err.Error()), " ")
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var names []string
		cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
		if shorthands := unknown.GetSpecifiedShortnames(); shorthands != "" {
			message += suggest.DidYouMean(shorthands, names)
		} else {
			message += suggest.DidYouMean(unknown.GetSpecifiedName(), names)
		}
	}
	if strings.HasPrefix(message, "unknown command") && strings.Contains(message, "..") {
		message += "; a range goes after a command such as generate"
	}
	return failure.WithHint(errors.New(message), `run "%s --help"`, cmd.CommandPath())
}

// IsStdout reports whether an output's path stands for standard output.
func IsStdout(path string) bool { return path == "" || path == "-" || path == "/dev/stdout" }

// PullNumber takes "123" or "#123".
func PullNumber(text string) (int, error) {
	number, err := strconv.Atoi(strings.TrimPrefix(strings.TrimSpace(text), "#"))
	if err != nil || number < 1 || number > math.MaxInt32 {
		return 0, failure.Input("%q is not the number of a pull request", text)
	}
	return number, nil
}

// PullNumbers is PullNumber for several, without repeats.
func PullNumbers(texts []string) ([]int, error) {
	var numbers []int
	for _, text := range texts {
		number, err := PullNumber(text)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(numbers, number) {
			numbers = append(numbers, number)
		}
	}
	return numbers, nil
}

// CheckRange fails if refs that were given beside a saved snapshot name another range. Either may be empty.
func CheckRange(snap *snapshot.Snapshot, from, to string) error {
	names := func(ref string, end snapshot.End) bool {
		return slices.Contains([]string{"", end.Ref, "refs/tags/" + end.Ref, "refs/heads/" + end.Ref}, ref) || (len(ref) >= 7 && strings.HasPrefix(end.SHA, ref))
	}
	if names(from, snap.From) && names(to, snap.To) {
		return nil
	}
	return failure.WithHint(failure.Input("the snapshot holds %s..%s, not the range that was asked for", snap.From.Ref, snap.To.Ref),
		"leave the range out, or save a new snapshot")
}

var fromHead = regexp.MustCompile(`^(?:HEAD|@)(?:[~^]\d*)*$`)

// ResolveHead replaces refs that start from HEAD with the checkout's commits. On GitHub, HEAD is the default branch.
func ResolveHead(ctx context.Context, dir checkout.Dir, log func(string), refs ...*string) (err error) {
	for _, ref := range refs {
		if written := *ref; fromHead.MatchString(written) {
			if *ref, err = dir.Resolve(ctx, written); err != nil {
				return failure.Input("cannot find %s in the checkout: %w", written, err)
			}
			log(written + " is " + history.Short(*ref) + " in the checkout")
		}
	}
	return nil
}
