package runtest

import (
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/demo"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	"github.com/seiryoku-go/seiryoku/sgfio"
)

var DemoGames = sync.OnceValue(func() (games []*game.Game) {
	for _, name := range Must(fs.Glob(demo.Games(), "*.sgf")) {
		for g, err := range sgfio.Games(Must(fs.ReadFile(demo.Games(), name))) {
			if Must(g, err).Result.Ending == game.EndingScore {
				games = append(games, g)
			}
		}
	}
	return games
})

// UntidyFiles has counted, resigned and marked games on three boards, copies of
// them turned and not, a collection, setup in mid-game, and files to refuse and to skip.
func UntidyFiles() map[string]string {
	counted := DemoGames()
	small := gametest.Random(1, board.Size{Width: 7, Height: 5}, 60)
	small.BlackMarks, small.WhiteMarks = []board.Point{0, 1, 2}, []board.Point{30, 31}
	return map[string]string{
		"a/0-resigned-copy.sgf": gametest.SGF(counted[0].Transform(3), "RE[W+R]DT[1850]"),
		"a/1.sgf":               gametest.SGF(counted[0], "RE[B+1.5]KM[6.5]DT[1990-01-02]"),
		"a/2.sgf":               gametest.SGF(counted[1], "RE[W+2.5]KM[7.5]DT[2021]"),
		"a/notes.txt":           "not a record",
		"b/bad.sgf":             "<html>",
		"b/many.sgf":            gametest.SGF(counted[2], "RE[B+3]") + "(;SZ[9];B[aa];W[aa])" + gametest.SGF(small, "HA[2]"),
		"b/no-moves.sgf":        "(;SZ[9]AB[cc]RE[B+R])",
		"b/setup.sgf":           "(;SZ[9]AB[cc]AW[gg];B[dd];W[];AE[dd]AW[ee];B[dd];W[ff];AB[aa];TB[aa:di]TW[ea:ii])",
		"c/other-komi.sgf":      gametest.SGF(counted[1], "RE[W+3]KM[8]"),
		"c/turned.sgf":          gametest.SGF(counted[1].Transform(5), "RE[W+2.5]KM[7.5]"),
		"z.txt":                 "nor this",
	}
}

// SmallGame is a finished 9x9 game, or its first moves. Games with other numbers differ.
func SmallGame(number int, root string, passes int) string {
	text := "(;SZ[9]" + root
	for i := range 9 {
		row := 'a' + (i+number)%9
		text += fmt.Sprintf(";B[%c%c];W[%c%c]", 'c'+number/9%3, row, 'd'+number/9%3, row)
	}
	return text + strings.Join([]string{";B[]", ";W[]"}[:passes], "") + ")"
}

// SmallGames are random 7x7 games of five eras. Their marks follow the stones loosely, and leave no point open.
func SmallGames(count int) string {
	size, model := board.Size{Width: 7, Height: 7}, Must(influence.New(influence.Spec{}.With("exponent", 1.5)))
	var text strings.Builder
	for i := range count {
		g := gametest.Random(uint64(i), size, 22+i%5)
		stones := gametest.Replay(g).Final()
		for p, value := range influence.Compute(model, size, stones) {
			if black := (value > 0) != ((p+i)%9 == 0); stones[p] == board.Empty && black {
				g.BlackMarks = append(g.BlackMarks, board.Point(p))
			} else if stones[p] == board.Empty {
				g.WhiteMarks = append(g.WhiteMarks, board.Point(p))
			}
		}
		text.WriteString(gametest.SGF(g, fmt.Sprintf("DT[%d]", []int{1850, 1930, 1970, 2010, 2021}[i%5])))
	}
	return text.String()
}
