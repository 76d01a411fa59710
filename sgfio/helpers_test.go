package sgfio

import (
	"os"
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
)

func readFile(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// finalStones plays a game through and counts what is left on the board.
func finalStones(g *game.Game) (black, white int, err error) {
	var replay game.Replay
	if err := replay.Load(g); err != nil {
		return 0, 0, err
	}
	for _, stone := range replay.Final() {
		switch stone {
		case board.Black:
			black++
		case board.White:
			white++
		}
	}
	return black, white, nil
}
