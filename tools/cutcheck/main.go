// Command cutcheck measures the bias of judging a game that was not finished. It cuts counted 19x19 games to the
// lengths of resigned ones, and scores the same positions by their real endings and by the judge's owners.
//
//	go run ./tools/cutcheck -archive games.tgz -games 5000
//
// docs/ownership.md explains the measures.
package main

import (
	"context"
	"errors"
	"flag"
	"io"
	"log"
	"os"

	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/engine"
	"github.com/seiryoku-go/seiryoku/internal/ownership"
)

type options struct {
	archive, kataGoModel string
	games                int
	seed                 uint64
	tunedOn              bool
}

func main() {
	log.SetFlags(0)
	var o options
	flag.StringVar(&o.archive, "archive", "", "an archive or folder with both counted and resigned games")
	flag.IntVar(&o.games, "games", 0, "use only `N` of the counted games")
	flag.Uint64Var(&o.seed, "seed", 1, "the seed of the cuts and the playouts")
	flag.BoolVar(&o.tunedOn, "tuned-on", false, "use the games for developing a method, not the held-out third")
	flag.StringVar(&o.kataGoModel, "katago-model", "", "judge the cut games by KataGo, from PATH, with this network")
	flag.Parse()
	if o.archive == "" || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := check(context.Background(), o, os.Stdout); err != nil {
		log.Fatal(err)
	}
}

// judging is Judge.PlayOut, or what a test puts in its place.
type judging func(context.Context, *game.Game, *game.Replay) (ownership.Result, error)

func check(ctx context.Context, o options, out io.Writer) (err error) {
	var source ownership.Engine
	if o.kataGoModel != "" {
		if source, err = engine.KataGoJudge(engine.KataGoOptions{Model: o.kataGoModel}); err != nil {
			return err
		}
		defer source.Close()
	}
	judge := ownership.NewJudge(ownership.Settings{Seed: o.seed}, source)
	cuts, err := cutGames(ctx, o)
	if err != nil {
		return err
	}
	if len(cuts) == 0 {
		return errors.New(o.archive + " has no finished 19x19 game that is longer than a resigned one")
	}
	return compare(ctx, cuts, judge.PlayOut, out)
}
