// Command fitdead fits the small network that decides on the groups which playouts leave in doubt.
//
//	go run ./tools/fitdead -labels labels.jsonl -archive games.tgz -out internal/ownership/network.json
//
// The labels are as for tools/ownershipcheck, and docs/ownership.md says how to make them. Games whose
// fingerprint starts with a multiple of three are never fitted on, so that they can measure the result.
// Fit again after any change to the playouts or the clues, and raise ownership.Version.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"strings"

	"github.com/seiryoku-go/seiryoku/internal/ownership"
	"github.com/seiryoku-go/seiryoku/tools/internal/labels"
)

type options struct{ labels, archive, out string }

func main() {
	log.SetFlags(0)
	var o options
	flag.StringVar(&o.labels, "labels", "", "a `file` of labels")
	flag.StringVar(&o.archive, "archive", "", "the archive or folder that holds the labelled games")
	flag.StringVar(&o.out, "out", "", "the `file` to write the network to")
	flag.Parse()
	if o.labels == "" || o.archive == "" || o.out == "" || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(context.Background(), o, os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, o options, report io.Writer) error {
	labelled, err := labels.Load([]string{o.labels}, o.archive, 0)
	if err != nil {
		return err
	}
	examples, games, err := collect(ctx, labelled)
	if err != nil {
		return err
	}
	if len(examples) == 0 {
		return errors.New("no labelled game has a group in doubt")
	}
	network := fit(examples, fullSteps)
	right := 0
	for _, e := range examples {
		if (network.LogOdds(e.clues) >= 0) == (e.alive >= 0.5) {
			right++
		}
	}
	fmt.Fprintf(report, "Fitted on %d examples from %d games, of which %d come out as labelled.\n",
		len(examples), games, right)
	return write(o.out, network)
}

// write gives each unit two lines of its own.
func write(path string, network *ownership.Network) error {
	text, err := json.Marshal(network)
	if err != nil {
		return err
	}
	lines := strings.ReplaceAll(string(text), `{"weights"`, "\n"+`{"weights"`)
	lines = strings.ReplaceAll(lines, `],"bias"`, "],\n"+` "bias"`)
	return os.WriteFile(path, []byte(lines+"\n"), 0o644)
}
