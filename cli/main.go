// Package cli gives a program of your own Seiryoku's whole command line,
// so that every command can use the families that it registers with package influence.
//
// Each command has a file: flags in, results on stdout, progress and errors on stderr.
package cli

import (
	"context"
)

// Main runs the command in os.Args and returns its exit code: 0 when the job finished,
// 1 when it failed, and 2 for wrong usage. An interrupt stops the job cleanly.
func Main() int { return run(context.Background()) }
