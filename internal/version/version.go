// Package version names this build of the program.
package version

import (
	"runtime/debug"
	"strings"
)

const (
	release = "0.2.0"
	module  = "github.com/seiryoku-go/seiryoku"
)

// String is the release, followed by the module's version if the build recorded one.
func String() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, m := range append(info.Deps, &info.Main) {
			if m.Path == module && strings.HasPrefix(m.Version, "v") {
				return release + " (" + m.Version + ")"
			}
		}
	}
	return release
}
