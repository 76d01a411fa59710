package formats

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/ownership"
	"github.com/seiryoku-go/seiryoku/internal/record"
	"github.com/seiryoku-go/seiryoku/sgfio"
)

func orNull[T any](value T, known bool) any {
	if known {
		return value
	}
	return nil
}

func pointsOf(color board.Color, stones []board.Color) []int {
	points := []int{}
	for p, stone := range stones {
		if stone == color {
			points = append(points, p)
		}
	}
	return points
}

// columns gives a game as expected.json has it.
func columns(t *testing.T, g *game.Game) (row map[string]any, err error) {
	var replay game.Replay
	if err := replay.Load(g); err != nil {
		return nil, err
	}
	verdict := must(ownership.NewJudge(ownership.Settings{}, nil).Judge(t.Context(), g, &replay))
	row = map[string]any{
		"board_width": g.Size.Width, "board_height": g.Size.Height, "move_count": len(g.Moves),
		"black_player": g.BlackPlayer, "white_player": g.WhitePlayer, "handicap": g.Handicap,
		"komi": orNull(g.Komi, g.HasKomi), "date": orNull(g.Date, g.Date != ""), "year": g.Year,
		"winner": orNull(g.Result.Winner, g.Result.Winner != game.NoWinner),
		"margin": orNull(g.Result.Margin, g.Result.HasMargin), "ending": g.Result.Ending,
		"recorded_lead": orNull(g.Result.Lead()), "computed_lead": orNull(verdict.Lead(g)),
		"black_points": pointsOf(board.Black, replay.Final()),
	}
	for name, color := range map[string]board.Color{"black": board.Black, "white": board.White} {
		rank := record.ParseRank(map[string]string{"black": g.BlackRank, "white": g.WhiteRank}[name])
		row[name+"_dan"], row[name+"_pro"] = orNull(rank.Dan, rank.HasDan), orNull(rank.Pro, rank.HasPro)
		row[name+"_stones"] = len(pointsOf(color, replay.Final()))
		row["setup_"+name] = pointsOf(color, replay.Position(0))
	}
	return row, json.Unmarshal(must(json.Marshal(row)), &row)
}

// The cases have invented names, and model-labelled names, komi, results and dates.
func TestCases(t *testing.T) {
	t.Parallel()
	for _, folder := range []string{"../../sgfio/testdata/cases", "testdata/headers"} {
		var cases map[string]expectation
		if err := json.Unmarshal(must(os.ReadFile(filepath.Join(folder, "expected.json"))), &cases); err != nil {
			t.Fatal(err)
		}
		if files := must(os.ReadDir(folder)); len(files) != len(cases)+1 {
			t.Fatalf("%s has %d files for %d cases", folder, len(files), len(cases))
		}
		for name, want := range cases {
			t.Run(name, func(t *testing.T) { want.check(t, filepath.Join(folder, name)) })
		}
	}
}

type expectation struct {
	Why      string
	Games    []map[string]any
	Rejected int
}

func (want expectation) check(t *testing.T, path string) {
	var rows []map[string]any
	var refusals []error
	for g, err := range Of(path).Games(sgfio.Options{}, must(os.ReadFile(path))) {
		var row map[string]any
		if err == nil {
			row, err = columns(t, g)
		}
		if err != nil {
			refusals = append(refusals, err)
		} else {
			rows = append(rows, row)
		}
	}
	if len(rows) != len(want.Games) || len(refusals) != want.Rejected {
		t.Fatalf("%s: read %d games and refused %v, want %d and %d",
			want.Why, len(rows), refusals, len(want.Games), want.Rejected)
	}
	for i, expected := range want.Games {
		for column, value := range expected {
			if got, ok := rows[i][column]; !ok || !reflect.DeepEqual(got, value) {
				t.Errorf("%s: game %d has %s %v, want %v", want.Why, i, column, got, value)
			}
		}
	}
}
