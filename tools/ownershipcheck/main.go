// Command ownershipcheck measures the judge of final ownership, and fits its network. docs/ownership.md
// explains the measures.
//
//	go run ./tools/ownershipcheck accuracy [-labels counted.jsonl.gz] games.tgz
//	go run ./tools/ownershipcheck bias -split test games.tgz
//	go run ./tools/ownershipcheck fit -labels labels.jsonl games.tgz > network.json
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/engine"
	"github.com/seiryoku-go/seiryoku/internal/ownership"
)

type options struct {
	archives                []string
	labels, split           string
	games                   int
	settings                ownership.Settings
	kataGoModel, gtpCommand string
}

var tasks = map[string]func(context.Context, options, io.Writer) error{
	"accuracy": measureAccuracy, "bias": measureBias, "fit": fitNetwork,
}

func main() {
	log.SetFlags(0)
	if err := run(context.Background(), os.Args[1:], os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, args []string, out io.Writer) error {
	const usage = "usage: ownershipcheck accuracy|bias|fit [flags] ARCHIVE [ARCHIVE]"
	if len(args) == 0 || tasks[args[0]] == nil {
		return errors.New(usage)
	}
	var o options
	flags := flag.NewFlagSet(args[0], flag.ExitOnError)
	flags.StringVar(&o.labels, "labels", "", "use the games of this `file` of labels")
	flags.StringVar(&o.split, "split", "all", "use all games, or only those for test or for development")
	flags.IntVar(&o.games, "games", 0, "use only `N` games")
	flags.Uint64Var(&o.settings.Seed, "seed", 1, "the seed of the playouts and the cuts")
	flags.IntVar(&o.settings.Playouts, "playouts", ownership.DefaultPlayouts, "the most playouts in a round")
	flags.StringVar(&o.kataGoModel, "katago-model", "", "measure KataGo, from PATH, with this network")
	flags.StringVar(&o.gtpCommand, "gtp-command", "", "measure this GTP engine")
	_ = flags.Parse(args[1:]) // It exits on an error.
	if o.archives = flags.Args(); len(o.archives) == 0 {
		return errors.New(usage)
	}
	if o.split != "all" && o.split != "test" && o.split != "development" {
		return fmt.Errorf("-split is all, test or development, and not %q", o.split)
	}
	return tasks[args[0]](ctx, o, out)
}

// isTestGame picks the third of all games that the network is never fitted on.
func isTestGame(g *game.Game) bool { return g.Fingerprint()[0]%3 == 0 }

func (o options) inSplit(g *game.Game) bool {
	return o.split == "all" || isTestGame(g) == (o.split == "test")
}

// withJudge closes the judge's engine, if it has one, after use.
func (o options) withJudge(use func(*ownership.Judge) error) (err error) {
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
	return use(ownership.NewJudge(o.settings, source))
}
