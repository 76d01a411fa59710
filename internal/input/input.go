// Package input is the one way from paths to games. It numbers the files that package archive finds,
// and has each read in its format.
package input

import (
	"errors"
	"fmt"
	"iter"

	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/archive"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/sgfio"
)

// The reasons for refusing a game that was read well enough.
const (
	ReasonOccupied = "occupied_point" // Reject: A move is on a point that already has a stone.
	ReasonInternal = "internal_error" // Reject: A model, or Seiryoku itself, failed on this game.
)

// IndexBits is how far a file's number is shifted in a game_id, to which the game's index in the file is added.
// A file with more games than those bits can count takes further numbers.
const IndexBits = 20

// Item is one game tree of a file: a Game, or the Err that refuses it.
type Item struct {
	ID int64
	// Input is the path, as it was given, that Source lies under.
	Input, Source string
	Game          *game.Game
	Err           error
	// Row is set for a game of a stored run, which was judged then under that Seed.
	Row   *folder.Game
	Seed  int64
	index int64
}

// Index is the item's place in its file, from 0.
func (item Item) Index() int32 { return int32(item.index) }

// Play loads the item's game into a replay. It fails if the item is refused, or a move cannot be played.
func (item Item) Play(replay *game.Replay) error {
	if item.Err != nil {
		return item.Err
	}
	err := replay.Load(item.Game)
	if failed, ok := errors.AsType[*game.MoveError](err); ok { // Name the point as the record spells it.
		move := item.Game.Moves[failed.Move-1]
		x, y := item.Game.Size.XY(move.Point)
		message := fmt.Sprintf("move %d, %c[%c%c]: %v", failed.Move, "W B"[move.Color+1], 'a'+x, 'a'+y, failed.Err)
		return &archive.Error{Reason: ReasonOccupied, Message: message}
	}
	return err
}

// Reason is the stable code of an error that refuses a game.
func Reason(err error) string {
	if refused, ok := errors.AsType[*sgfio.Error](err); ok {
		return refused.Reason
	}
	if refused, ok := errors.AsType[*archive.Error](err); ok {
		return refused.Reason
	}
	return ReasonInternal
}

// Items yields every game tree of the inputs, in order of game_id.
func (in Inputs) Items() iter.Seq[Item] {
	return func(yield func(Item) bool) {
		for f := range in.Files(Place{}) {
			if f.Skipped {
				continue
			}
			for item := range f.Read().Items() {
				if !yield(item) {
					return
				}
			}
		}
	}
}
