package ownership

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/sgfio"
)

// expectation is the part of an expected.json that is about ownership. The files are model-labelled.
type expectation struct {
	Why   string
	Games []struct {
		Dead      *[]board.Point  `json:"dead_stones"`
		Lead      *float64        `json:"computed_lead"`
		Ownership json.RawMessage `json:"ownership"`
	}
}

func readFile(t *testing.T, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestCasesTurnedEveryWay(t *testing.T) {
	for _, folder := range []string{"life", "counting", "endings"} {
		var cases map[string]expectation
		if err := json.Unmarshal(readFile(t, "testdata", folder, "expected.json"), &cases); err != nil {
			t.Fatal(err)
		}
		for name, want := range cases {
			t.Run(name, func(t *testing.T) {
				for g, err := range sgfio.Games(readFile(t, "testdata", folder, name)) {
					if err != nil {
						t.Fatal(err)
					}
					for seed := range uint64(4) {
						checkCase(t, NewJudge(Settings{Seed: seed}, nil), g, want)
					}
				}
			})
		}
	}
}

func checkCase(t *testing.T, judge *Judge, original *game.Game, e expectation) {
	t.Helper()
	want := e.Games[0]
	for turn := range board.Symmetries {
		g := original.Transform(turn)
		result := mustJudge(t, judge, g)
		right := (result.Owners == nil) == (string(want.Ownership) == "null")
		if want.Dead != nil {
			var dead []board.Point
			for _, p := range *want.Dead {
				dead = append(dead, turn.Point(original.Size, p))
			}
			slices.Sort(dead)
			right = right && slices.Equal(result.Dead, dead)
		}
		lead, _ := result.Lead(g)
		if !right || want.Lead != nil && lead != *want.Lead {
			t.Fatalf("%s: got the lead %v %s%s", e.Why, lead, result.Warning, picture(g, result.Owners))
		}
	}
}
