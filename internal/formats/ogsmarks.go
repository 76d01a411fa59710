package formats

import (
	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/record"
)

// mark gives a counted game the territory and dead stones that its players agreed on.
// Until the count they are only a proposal, and dead stones alone would leave the territory unmarked.
func (r *ogsGame) mark(g *game.Game) {
	var replay game.Replay
	if g.Result.Ending != game.EndingScore || r.Score.Black.Points+r.Score.White.Points == "" || replay.Load(g) != nil {
		return
	}
	owners, ok := r.owners(g.Size, replay.Final())
	if !ok {
		g.Warnings = append(g.Warnings,
			"bad_marks: ignored the agreed territory, which is unreadable, off the board or for both sides at once")
	}
	record.SetMarks(g, owners)
}

// owners gives each point's mark. It is not ok if a list is unreadable or the lists are in conflict.
func (r *ogsGame) owners(size board.Size, stones []board.Color) (owners []board.Color, ok bool) {
	dead, okDead := parsePoints(r.Removed, size)
	black, okBlack := parsePoints(r.Score.Black.Points, size)
	white, okWhite := parsePoints(r.Score.White.Points, size)
	if !okDead || !okBlack || !okWhite {
		return nil, false
	}
	owners = make([]board.Color, len(stones))
	for _, p := range dead {
		owners[p] = -stones[p]
	}
	for color, points := range map[board.Color][]board.Point{board.Black: black, board.White: white} {
		for _, p := range points {
			if owners[p] == -color {
				return nil, false
			}
			owners[p] = color
		}
	}
	return owners, true
}
