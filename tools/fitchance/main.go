// Command fitchance fits the curves of the family "chance", and measures them on the games that the fit left out.
//
//	go run ./tools/fitchance RUN                  fit on a stored run, and write internal/learned/chance.json
//	go run ./tools/fitchance -check 9 RUN         measure the built-in curves and their big points, on 9x9
//	go run ./tools/fitchance -figure FILE RUN     also draw what a value is worth on each line, as SVG
//
// The fit uses only games on 19x19 for which influence.FittedOn is true.
package main

import (
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/learned"
)

type options struct {
	run, out, figure string
	check            int
}

func main() {
	var o options
	flag.StringVar(&o.out, "out", "internal/learned/chance.json", "`file` for the fitted curves")
	flag.StringVar(&o.figure, "figure", "", "SVG `file` for the edge problem before and after")
	flag.IntVar(&o.check, "check", 0, "fit nothing, and measure the built-in curves on boards of this `size`")
	flag.Parse()
	log.SetFlags(0)
	if flag.NArg() != 1 {
		fmt.Fprintln(os.Stderr, "usage: fitchance [flags] RUN")
		flag.PrintDefaults()
		os.Exit(2)
	}
	o.run = flag.Arg(0)
	if err := o.do(context.Background(), os.Stdout); err != nil {
		log.Fatal("fitchance: ", err)
	}
}

func (o options) do(ctx context.Context, stdout io.Writer) error {
	stored, err := folder.OpenComplete(o.run)
	if err != nil {
		return err
	}
	learning, leftOut, err := load(ctx, stored, board.Size{Width: cmp.Or(o.check, 19), Height: cmp.Or(o.check, 19)})
	if err != nil {
		return err
	}
	curves := learned.FittedCurves()
	if o.check == 0 {
		curves, err = o.fit(ctx, learning)
	} else {
		err = printBigPoints(ctx, stdout, leftOut)
	}
	if err != nil {
		return err
	}
	if err := printCalibration(ctx, stdout, leftOut, curves); err != nil || o.figure == "" {
		return err
	}
	return drawEdge(ctx, o.figure, leftOut, curves)
}

func (o options) fit(ctx context.Context, learning games) (learned.Curves, error) {
	if len(learning.list) == 0 {
		return learned.Curves{}, fmt.Errorf("%s holds no counted 19x19 game that a fit may use", o.run)
	}
	curves, err := fit(ctx, learning)
	if err != nil {
		return curves, err
	}
	text, err := json.MarshalIndent(curves, "", "  ")
	if err != nil {
		return curves, err
	}
	return curves, os.WriteFile(o.out, append(text, '\n'), 0o644)
}
