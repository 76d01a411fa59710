package sgfio

import (
	"encoding/json"
	"os"
	"path/filepath"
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

func orNull[T any](value T, known bool) any {
	if known {
		return value
	}
	return nil
}

// columns gives a game as expected.json has it.
func columns(g *game.Game) (map[string]any, error) {
	black, white, err := finalStones(g)
	return map[string]any{
		"board_width": float64(g.Size.Width), "board_height": float64(g.Size.Height),
		"move_count": float64(len(g.Moves)), "black_stones": float64(black), "white_stones": float64(white),
		"black_player": g.BlackPlayer, "white_player": g.WhitePlayer, "handicap": float64(g.Handicap),
		"komi": orNull(g.Komi, g.HasKomi), "date": orNull(g.Date, g.Date != ""),
		"winner": orNull(string(g.Result.Winner), g.Result.Winner != game.NoWinner),
		"margin": orNull(g.Result.Margin, g.Result.HasMargin), "ending": string(g.Result.Ending),
	}, err
}

// The cases have invented names, and model-labelled names, komi, results and dates.
func TestCases(t *testing.T) {
	var cases map[string]struct {
		Why      string
		Games    []map[string]any
		Rejected int
	}
	if err := json.Unmarshal(readFile(t, "testdata/cases/expected.json"), &cases); err != nil {
		t.Fatal(err)
	}
	if files, _ := filepath.Glob("testdata/cases/*.sgf"); len(files) != len(cases) || len(files) == 0 {
		t.Fatalf("%d files for %d cases", len(files), len(cases))
	}
	for name, want := range cases {
		t.Run(name, func(t *testing.T) {
			var games []map[string]any
			var refusals []error
			for g, err := range Games(readFile(t, filepath.Join("testdata/cases", name))) {
				var got map[string]any
				if err == nil {
					got, err = columns(g)
				}
				if err != nil {
					refusals = append(refusals, err)
				} else {
					games = append(games, got)
				}
			}
			if len(games) != len(want.Games) || len(refusals) != want.Rejected {
				t.Fatalf("%s: read %d games and refused %v, want %d and %d",
					want.Why, len(games), refusals, len(want.Games), want.Rejected)
			}
			for i, expected := range want.Games {
				for column, value := range expected {
					if got, ok := games[i][column]; !ok || got != value {
						t.Errorf("%s: game %d has %s %v, want %v", want.Why, i, column, got, value)
					}
				}
			}
		})
	}
}
