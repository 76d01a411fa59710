// Command demogames writes the games that package demo embeds, by KataGo self-play.
//
//	go run ./tools/demogames -model g170e-b10c128-s1141046784-d204142634.bin.gz -out internal/demo/games
//
// Each move costs one visit: it is drawn from the network's policy, more freely in the opening.
// A counted game is played to two passes under Chinese rules and counted here, independently of
// package ownership, so that its result can check that package.
package main

import (
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/seiryoku-go/seiryoku/internal/engine"
)

func main() {
	command := flag.String("katago", "katago", "the KataGo program")
	model := flag.String("model", "", "the network file")
	out := flag.String("out", "internal/demo/games", "the folder to write to")
	counted := flag.Int("counted", 48, "games that are played out and counted")
	resigned := flag.Int("resigned", 12, "games that end by resignation")
	flag.Parse()
	if err := generate(*command, *model, *out, *counted, *resigned); err != nil {
		log.Fatal(err)
	}
}

func generate(command, model, out string, counted, resigned int) error {
	kataGo, err := engine.NewKataGo(engine.KataGoOptions{Command: command, Model: model})
	if err != nil {
		return err
	}
	defer kataGo.Close()
	for seed, written := uint64(1), 0; counted+resigned > 0; seed++ {
		mayResign := resigned > 0 && (counted == 0 || seed%3 == 0)
		g, err := selfPlay(kataGo, rand.New(rand.NewPCG(seed, 0)), mayResign)
		if err != nil {
			return err
		}
		switch {
		case g.result == "", !g.resigned && counted == 0:
			log.Printf("seed %d: not kept", seed)
			continue
		case g.resigned:
			resigned--
		default:
			counted--
		}
		written++
		path := filepath.Join(out, fmt.Sprintf("game-%02d.sgf", written))
		if err := os.WriteFile(path, g.sgf(filepath.Base(model)), 0o644); err != nil {
			return err
		}
		log.Printf("seed %d: %s, %d moves, %s", seed, path, len(g.moves), g.result)
	}
	return nil
}
