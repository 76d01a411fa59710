// Command playmatch plays the boundary player against a uniformly random player or GNU Go.
// It exits with 1 at the first illegal move.
//
//	go run ./tools/playmatch -size 9 -games 100 [-edge mirror] [-gnugo PROGRAM]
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
	flag.Parse()
	if flag.NArg() > 0 || *games < 1 {
		flag.Usage()
		os.Exit(2)
	}
	opponent := builtIn("--model flat")
	if *program != "" {
		opponent = gnuGo(*program)
	}
	total, err := match(builtIn("--edge "+*edge+" --walls "+*walls), opponent, *side, *games)
	if err != nil {
		fmt.Fprintln(os.Stderr, "playmatch:", err)
		os.Exit(1)
	}
	fmt.Printf("won %d of %d games, %d moves in all, none illegal; on the first line: %.1f%% of its first %d moves\n",
		total.wins, total.games, total.moves, 100*float64(total.firstLine)/float64(total.opening), openingMoves)
}
