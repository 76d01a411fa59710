package main

import (
	"context"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/input"
	"github.com/seiryoku-go/seiryoku/internal/ownership"
)

var size = board.Size{Width: 19, Height: 19}

// cut is the start of a counted game, as if it had been resigned there, and the owners at its real end.
type cut struct {
	game   *game.Game
	owners []board.Color
}

// cutGames cuts each game to the length of a random resigned game that is shorter.
// The real endings are always judged by playouts, as in a default run.
func cutGames(ctx context.Context, o options) (cuts []cut, err error) {
	counted, lengths, err := readForCuts(o.archives)
	if err != nil {
		return nil, err
	}
	judge, random := ownership.NewJudge(o.settings, nil), rand.New(rand.NewPCG(o.settings.Seed, 0))
	var replay game.Replay
	// The order of fingerprints is a random one, so the first games are a fair sample.
	for _, fingerprint := range slices.Sorted(maps.Keys(counted)) {
		g := counted[fingerprint]
		shorter, _ := slices.BinarySearch(lengths, len(g.Moves))
		if !o.inSplit(g) || shorter == 0 || replay.Load(g) != nil {
			continue
		}
		end, err := judge.Judge(ctx, g, &replay)
		if err != nil {
			return nil, err
		}
		if end.Owners == nil {
			continue
		}
		cuts = append(cuts, cut{cutAt(g, lengths[random.IntN(shorter)], game.EndingResign), end.Owners})
		if len(cuts) == o.games {
			break
		}
	}
	return cuts, nil
}

// readForCuts gives the distinct counted games by fingerprint, and the lengths of the resigned ones in rising order.
func readForCuts(archives []string) (counted map[string]*game.Game, lengths []int, err error) {
	inputs, err := input.Locate(archives...)
	if err != nil {
		return nil, nil, err
	}
	counted = map[string]*game.Game{}
	for item := range inputs.Items() {
		switch g := item.Game; {
		case g == nil || g.Size != size || len(g.Moves) == 0:
		case ownership.Classify(g) == ownership.Counted:
			counted[g.Fingerprint().String()] = g
		case ownership.Classify(g) == ownership.Resigned:
			lengths = append(lengths, len(g.Moves))
		}
	}
	slices.Sort(lengths)
	return counted, lengths, nil
}

// cutAt gives the first moves of a game, and of its result only an ending.
func cutAt(g *game.Game, moves int, ending game.Ending) *game.Game {
	short := *g
	short.Moves, short.Result = g.Moves[:moves], game.Result{Ending: ending}
	short.Setup = slices.DeleteFunc(slices.Clone(g.Setup), func(p game.Placement) bool { return p.AfterMove > moves })
	return &short
}
