// Command release-notes takes the calls of Kubernetes' tool of that name, and runs them on the relnotes engine.
package main

import (
	"os"

	"github.com/relnotes/relnotes/internal/dropin"
	"github.com/relnotes/relnotes/internal/process"
)

func main() {
	os.Exit(process.Main(dropin.Run))
}
