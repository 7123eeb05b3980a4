// Command release-notes takes the calls of Kubernetes' tool of that name, and runs them on the relnotes engine.
package main

import (
	"os"

	"github.com/relnotes/relnotes/internal/cli/dropin"
	"github.com/relnotes/relnotes/internal/cli/process"
)

func main() {
	os.Exit(process.Main(dropin.Run))
}
