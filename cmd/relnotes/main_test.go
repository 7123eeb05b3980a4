package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/relnotes/relnotes/internal/dev/scripttest"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"relnotes": main})
}

func TestScripts(t *testing.T) {
	scripttest.Run(t, "../../testdata/scripts")
}
