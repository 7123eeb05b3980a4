// Command relnotes writes release notes from the pull requests merged between two refs.
package main

import (
	"os"

	"github.com/relnotes/relnotes/internal/cli"
	"github.com/relnotes/relnotes/internal/cli/process"
)

func main() {
	os.Exit(process.Main(cli.Run))
}
