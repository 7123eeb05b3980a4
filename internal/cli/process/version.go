package process

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
)

// version is set by the linker in a release build.
var version string

// A Build says which source the running program was made from.
type Build struct {
	Version string
	// Commit and Time are empty unless Go recorded them.
	Commit, Time string
}

// ThisBuild describes the running program.
func ThisBuild() Build {
	build := Build{Version: version}
	if info, ok := debug.ReadBuildInfo(); ok {
		build.Version = cmp.Or(version, strings.Trim(info.Main.Version, "()"))
		for _, setting := range info.Settings {
			switch setting.Key {
			case "vcs.revision":
				build.Commit = setting.Value
			case "vcs.time":
				build.Time = setting.Value
			}
		}
	}
	build.Version = cmp.Or(build.Version, "devel")
	return build
}

// Version gives the version, the commit if Go recorded it, and the toolchain and platform.
func Version() string {
	build := ThisBuild()
	details := []string{build.Commit, build.Time, runtime.Version(), runtime.GOOS + "/" + runtime.GOARCH}
	details = slices.DeleteFunc(details, func(detail string) bool { return detail == "" })
	return fmt.Sprintf("%s (%s)", build.Version, strings.Join(details, ", "))
}
