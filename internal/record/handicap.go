package record

import (
	"math"
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
)

// Handicap gives the number of stones that a header counts. Fewer than two are no handicap.
func Handicap(text string, g *game.Game, habits Habits, w *Warnings) int {
	if text == "" {
		return 0
	}
	n, rest, ok := cutAmount(fold(text))
	countsStones := slices.Contains([]string{"", "子", "점", "stones"}, rest)
	if !ok || !countsStones || n != math.Trunc(n) || n > float64(g.Size.Points()) {
		w.Add(WarnBadHandicap, "the handicap is %v, which is no number of stones: took 0", Excerpt(text))
		return 0
	}
	if n == 1 && habits.Has(CompensatesOneStone) && (isChinese(g.Rules) || fold(g.Rules) == "ing") {
		w.Add(game.OneStoneCompensated, "the server gives White a point for a handicap of 1, which computed_lead includes")
	}
	if n < 2 {
		return 0
	}
	return int(n)
}

// Layout is one of the ways in which programs put handicap stones on the star points.
// The layouts differ only for three stones, or for six and seven.
type Layout int

const (
	// Usual leaves the lower right corner empty with three stones, and has the left and right sides with six.
	Usual Layout = iota
	// Turned leaves the upper left corner empty with three stones, and has the top and bottom sides with six.
	Turned
	// Mirrored starts from the upper left and lower right corners, and adds the upper right.
	Mirrored
)

// starLines has the columns and rows of the star points, by the side of the board.
var starLines = map[int][3]int{19: {3, 9, 15}, 13: {3, 6, 9}, 9: {2, 4, 6}}

// starOrders has corners, then sides, then the centre, as indexes of starLines.
var starOrders = map[Layout][9][2]int{
	Usual:    {{0, 2}, {2, 0}, {0, 0}, {2, 2}, {0, 1}, {2, 1}, {1, 2}, {1, 0}, {1, 1}},
	Turned:   {{0, 2}, {2, 0}, {2, 2}, {0, 0}, {1, 2}, {1, 0}, {0, 1}, {2, 1}, {1, 1}},
	Mirrored: {{0, 0}, {2, 2}, {2, 0}, {0, 2}, {0, 1}, {2, 1}, {1, 2}, {1, 0}, {1, 1}},
}

// HasFixedStones reports whether a handicap's places are known without the record listing them.
func HasFixedStones(handicap int, size board.Size, habits Habits) bool {
	_, hasStars := starLines[size.Width]
	return handicap >= 2 && handicap <= 9 && hasStars && size.Height == size.Width &&
		(size.Width == 19 || habits.Has(FixesSmallBoards))
}

func (l Layout) stones(count int, size board.Size) (setup []game.Placement) {
	stars, lines := starOrders[l], starLines[size.Width]
	if count > 4 && count%2 == 1 {
		stars[count-1] = [2]int{1, 1} // An odd number has the centre in place of its last side.
	}
	for _, star := range stars[:count] {
		setup = append(setup, game.Placement{Color: board.Black, Point: size.Point(lines[star[0]], lines[star[1]])})
	}
	return setup
}

// SettleHandicap makes the handicap of a game agree with its stones, once it has its setup and moves.
//
// A record that counts handicap stones, sets none and lets White start gets them in the first of the layouts
// on which its moves are legal, or else in the first. A record that has the stones but no count gets the count.
func SettleHandicap(g *game.Game, habits Habits, w *Warnings, layouts ...Layout) {
	hasStones := len(g.Setup) > 0 && g.Setup[0].AfterMove == 0
	switch {
	case g.Handicap == 0:
		if stones := headStart(g); stones >= 2 {
			g.Handicap = stones
			w.Add(game.HandicapInferred, "the header gives no handicap, but Black starts with %d stones", stones)
		}
	case hasStones || len(g.Moves) == 0 || g.Moves[0].Color != board.White:
	case !HasFixedStones(g.Handicap, g.Size, habits) || len(g.Setup) > 0:
		w.Add(game.HandicapMissing, "the handicap is %d, but the record starts with no stones, and none were added",
			g.Handicap)
	default:
		g.Setup = legalStones(*g, layouts)
		w.Add(WarnHandicapPlaced, "the handicap is %d, but the record sets no stones: put them on the star points",
			g.Handicap)
	}
}

func legalStones(trial game.Game, layouts []Layout) []game.Placement {
	if len(layouts) > 1 {
		var replay game.Replay
		for _, layout := range layouts {
			trial.Setup = layout.stones(trial.Handicap, trial.Size)
			if replay.Load(&trial) == nil {
				return trial.Setup
			}
		}
	}
	return layouts[0].stones(trial.Handicap, trial.Size)
}

// headStart is the number of stones that Black has before White plays one.
// It is 0 if White never does, or if the setup does anything but add black stones.
func headStart(g *game.Game) int {
	isWhiteStone := func(m game.Move) bool { return m.Color == board.White && m.Point != board.Pass }
	first := slices.IndexFunc(g.Moves, isWhiteStone)
	if first < 0 || first < 2 && len(g.Setup) == 0 {
		return 0
	}
	stones := map[board.Point]bool{}
	for _, placement := range g.Setup {
		if placement.AfterMove > first {
			break
		}
		if placement.Color != board.Black {
			return 0
		}
		stones[placement.Point] = true
	}
	for _, move := range g.Moves[:first] {
		if move.Point != board.Pass {
			stones[move.Point] = true
		}
	}
	return len(stones)
}
