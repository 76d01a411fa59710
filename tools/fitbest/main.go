// Command fitbest fits the parameters of package predictor, and so of the model "best".
//
//	go run ./tools/fitbest RUN    fit on a stored run, and write internal/learned/best.json
//
// The fit starts from start.json and uses only games for which influence.FittedOn is true.
package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"

	"github.com/seiryoku-go/seiryoku/internal/learned"
)

//go:embed start.json
var start []byte

const (
	samplesPerStep = 6000
	chanceSteps    = 4
)

func main() {
	out := flag.String("out", "internal/learned/best.json", "`file` for the fitted parameters")
	steps := flag.Int("steps", 10, "steps of the fit")
	flag.Parse()
	log.SetFlags(0)
	if flag.NArg() != 1 {
		fmt.Fprintln(os.Stderr, "usage: fitbest [flags] RUN")
		flag.PrintDefaults()
		os.Exit(2)
	}
	if err := runFit(flag.Arg(0), *out, *steps); err != nil {
		log.Fatal("fitbest: ", err)
	}
}

func runFit(run, out string, steps int) error {
	var params learned.Params
	if err := json.Unmarshal(start, &params); err != nil {
		return err
	}
	samples, err := load(context.Background(), run)
	if err != nil {
		return err
	}
	log.Printf("fitting on %d positions", len(samples))
	params = ownersOfEmptyPoints.fit(params, samples, steps, samplesPerStep)
	params = fatesOfStones.fit(params, samples, chanceSteps, samplesPerStep)
	text, err := json.MarshalIndent(params, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(out, append(text, '\n'), 0o644)
}
