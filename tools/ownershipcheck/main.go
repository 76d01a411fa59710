// Command ownershipcheck measures final ownership against labelled games.
//
//	go run ./tools/ownershipcheck -labels counted.jsonl.gz -archive games.tgz
//
// A labels file has one JSON object a line, and may be gzipped: "path" is how the record's name
// in the archive ends, and "ownership" has a value a point, from -100 (White) to 100 (Black).
// docs/ownership.md explains the measures.
package main

import (
	"context"
	"errors"
	"flag"
	"io"
	"log"
	"os"

	"github.com/seiryoku-go/seiryoku/internal/engine"
	"github.com/seiryoku-go/seiryoku/internal/ownership"
	"github.com/seiryoku-go/seiryoku/tools/internal/labels"
)

type options struct {
	labels                  []string
	archive                 string
	games                   int
	settings                ownership.Settings
	kataGoModel, gtpCommand string
}

func main() {
	log.SetFlags(0)
	var o options
	flag.Func("labels", "a `file` of labels; may be repeated", func(path string) error {
		o.labels = append(o.labels, path)
		return nil
	})
	flag.StringVar(&o.archive, "archive", "", "the archive or folder that holds the labelled games")
	flag.IntVar(&o.games, "games", 0, "use only the first `N` games of each labels file")
	flag.Uint64Var(&o.settings.Seed, "seed", 1, "the seed of the playouts")
	flag.IntVar(&o.settings.Playouts, "playouts", ownership.DefaultPlayouts, "the most playouts for a game")
	flag.StringVar(&o.kataGoModel, "katago-model", "", "measure KataGo, from PATH, with this network")
	flag.StringVar(&o.gtpCommand, "gtp-command", "", "measure this GTP engine")
	flag.Parse()
	if len(o.labels) == 0 || o.archive == "" || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := check(context.Background(), o, os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func check(ctx context.Context, o options, out io.Writer) error {
	games, err := labels.Load(o.labels, o.archive, o.games)
	if err != nil {
		return err
	}
	var source ownership.Engine
	switch {
	case o.kataGoModel != "" && o.gtpCommand != "":
		err = errors.New("give -katago-model or -gtp-command, not both")
	case o.kataGoModel != "":
		source, err = engine.KataGoJudge(engine.KataGoOptions{Model: o.kataGoModel})
	case o.gtpCommand != "":
		source, err = engine.GTPJudge(o.gtpCommand, engine.Patience{})
	}
	if err != nil {
		return err
	}
	if source != nil {
		defer source.Close()
	}
	m := measures{judge: ownership.NewJudge(o.settings, source)}
	for _, g := range games {
		if err := m.add(ctx, g); err != nil {
			return err
		}
	}
	return m.write(out)
}
