// Command seiryoku measures how well influence functions predict territory in the game of Go.
// cmd/batch and cmd/seiryoku are the same program.
package main

import (
	"os"

	"github.com/seiryoku-go/seiryoku/cli"
)

func main() { os.Exit(cli.Main()) }
