package process

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
)

// version is set by the linker in a release build.
var version string

// Version gives the version, the commit if Go recorded it, and the toolchain and platform.
func Version() string {
	name, details := version, []string{}
	if info, ok := debug.ReadBuildInfo(); ok {
		if name == "" {
			name = strings.Trim(info.Main.Version, "()")
		}
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" || setting.Key == "vcs.time" {
				details = append(details, setting.Value)
			}
		}
	}
	if name == "" {
		name = "devel"
	}
	return fmt.Sprintf("%s (%s)", name, strings.Join(append(details, runtime.Version(), runtime.GOOS+"/"+runtime.GOARCH), ", "))
}
