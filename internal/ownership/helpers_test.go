package ownership

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/demo"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	"github.com/seiryoku-go/seiryoku/sgfio"
)

// In a diagram, X and O are living stones and x and o dead ones.
// An empty point is b if it is Black's, w if it is White's, and a dot if it is nobody's.

// finished is a counted game that ends in the diagram.
func finished(diagram string) *game.Game {
	g := gametest.FromDiagram(strings.ToUpper(diagram))
	g.Result.Ending = game.EndingScore
	return g
}

func symbols(diagram string) string { return strings.Join(strings.Fields(diagram), "") }

// drawn is the diagram of a result, in one line.
func drawn(g *game.Game, owners []board.Color) string {
	var out []byte
	for p, owner := range owners {
		out = append(out, [3]string{"OOo", "w.b", "xXX"}[gametest.Replay(g).Final()[p]+1][owner+1])
	}
	return string(out)
}

func inRows(g *game.Game, line string) (rows string) {
	for ; len(line) >= g.Size.Width; line = line[g.Size.Width:] {
		rows += "\n" + strings.Join(strings.Split(line[:g.Size.Width], ""), " ")
	}
	return rows
}

func mustJudge(t testing.TB, j *Judge, g *game.Game) Result {
	t.Helper()
	result, err := j.Judge(t.Context(), g, gametest.Replay(g))
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func demoGames(t testing.TB, status Status) (games []*game.Game) {
	t.Helper()
	names, _ := fs.Glob(demo.Games(), "*.sgf")
	for _, name := range names {
		data, _ := fs.ReadFile(demo.Games(), name)
		for g, err := range sgfio.Games(data) {
			if err != nil {
				t.Fatal(err)
			}
			if Classify(g) == status {
				games = append(games, g)
			}
		}
	}
	if len(games) == 0 {
		t.Fatal("no demo game has that status")
	}
	return games
}

// picture draws a game's last position with its owners, or with only the stones if there are none.
func picture(g *game.Game, owners []board.Color) string {
	if owners == nil {
		owners = gametest.Replay(g).Final()
	}
	return inRows(g, drawn(g, owners))
}
