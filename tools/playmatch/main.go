// Command playmatch plays one of Seiryoku's players against a uniformly random player, the boundary player or GNU Go.
// It exits with 1 at the first illegal move.
//
//	go run ./tools/playmatch -size 9 -games 100 [-edge mirror | -big-points] [-boundary | -gnugo PROGRAM]
package main

import (
	"flag"
	"fmt"
	"os"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/cli"
	"github.com/seiryoku-go/seiryoku/influence"
)

// serveIfAsked makes this program its own players, with Seiryoku's command gtp.
func serveIfAsked() {
	if len(os.Args) < 2 || os.Args[1] != "gtp" {
		return
	}
	// On a flat map every point is a tie, so the player picks uniformly among the legal moves that spare its eyes.
	influence.Register(influence.Family{Name: "flat", New: func(influence.Spec) (influence.Model, error) {
		return influence.Func(func(board.Size, []board.Color, []float32) {}), nil
	}})
	os.Exit(cli.Main())
}

func builtIn(flags string) starter {
	return func(seed uint64) string { return fmt.Sprintf("'%s' gtp --seed %d %s", os.Args[0], seed, flags) }
}

func gnuGo(program string) starter {
	const flags = "--mode gtp --level 1 --chinese-rules --positional-superko --capture-all-dead --never-resign"
	// GNU Go takes a seed of 0 from the clock.
	return func(seed uint64) string { return fmt.Sprintf("'%s' --seed %d %s", program, seed+1, flags) }
}

func main() {
	serveIfAsked()
	side := flag.Int("size", 9, "side of the board")
	games := flag.Int("games", 100, "number of games")
	program := flag.String("gnugo", "", "play against this GNU Go `program`, at level 1, in place of the random player")
	edge := flag.String("edge", "none", "none, mirror or normalize")
	walls := flag.String("walls", "none", "none or block")
	bigPoints := flag.Bool("big-points", false, "play the biggest point, in place of the boundary")
	boundary := flag.Bool("boundary", false, "play against the boundary player, in place of the random one")
	flag.Parse()
	clash := *boundary && *program != "" || *bigPoints && *edge+*walls != "nonenone"
	if flag.NArg() > 0 || *games < 1 || clash {
		flag.Usage()
		os.Exit(2)
	}
	player, opponent := builtIn("--edge "+*edge+" --walls "+*walls), builtIn("--model flat")
	if *bigPoints {
		player = builtIn("--policy big-points")
	}
	if *boundary {
		opponent = builtIn("")
	}
	if *program != "" {
		opponent = gnuGo(*program)
	}
	total, err := match(player, opponent, *side, *games)
	if err != nil {
		fmt.Fprintln(os.Stderr, "playmatch:", err)
		os.Exit(1)
	}
	fmt.Printf("won %d of %d games, %d moves in all, none illegal; on the first line: %.1f%% of its first %d moves\n",
		total.wins, total.games, total.moves, 100*float64(total.firstLine)/float64(total.opening), openingMoves)
}
