package process

import (
	"fmt"
	"io"

	"github.com/spf13/pflag"
)

// overruled says which flags take one value and were given different ones, of which the parser keeps the last.
func overruled(flags *pflag.FlagSet, args []string) []string {
	again := pflag.NewFlagSet("", pflag.ContinueOnError)
	again.SetOutput(io.Discard)
	again.SetNormalizeFunc(flags.GetNormalizeFunc())
	again.AddFlagSet(flags)
	var sentences []string
	earlier := map[string]string{}
	// The arguments have been parsed once, so they have no fault.
	_ = again.ParseAll(args, func(flag *pflag.Flag, value string) error {
		_, repeats := flag.Value.(pflag.SliceValue)
		if before, wasGiven := earlier[flag.Name]; wasGiven && !repeats && before != value {
			sentences = append(sentences, fmt.Sprintf("--%s takes one value, so %q replaces %q", flag.Name, value, before))
		}
		earlier[flag.Name] = value
		return nil
	})
	return sentences
}
