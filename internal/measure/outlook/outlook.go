// Package outlook reads secure points, moyo and big points from the map of the family chance.
package outlook

import (
	"context"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/learned"
	"github.com/seiryoku-go/seiryoku/internal/measure"
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/stats"
)

// Wanted turns the measure on.
var Wanted = configs.Declare(false, configs.Setting{
	Key: "outlook", Topic: configs.PerGame, Help: "count secure points and moyo after each move, in the table outlook",
})

// Measure is that of --outlook.
var Measure = measure.Measure[share]{
	Name: "outlook", Tables: []*folder.Info{Outlooks.Info, OutlookByMoves.Info, Styles.Info}, Wanted: Wanted.In,
	BytesPerMove: func(*job.Job) int { return 32 },
	Start:        start, Summarise: summarise, Page: addToPage,
}

type share struct {
	measure.Subject
	BlackPlayer string `column:"black_player"`
	WhitePlayer string `column:"white_player"`
	Year        int32  `column:"year"`
	// ByBin has the counts at the end of each bin of moves, and Style those at styleMove of an even game.
	ByBin []learned.Counts `column:"by_bin,binary"`
	Style []learned.Counts `column:"style,binary"`
}

func start(_ *job.Job, size board.Size) (measure.Meter[share], error) {
	counter := NewCounter(size)
	return func(_ context.Context, g *measure.Game, out *folder.Batch) (share, error) {
		counts := counter.Follow(g.Sheet)
		rows := Outlooks.Extend(out, len(counts))
		for i, sides := range counts {
			rows[i] = Outlook{
				GameID: g.Row.GameID, Move: int32(i + 1),
				BlackSecure: int32(sides[0].Secure), WhiteSecure: int32(sides[1].Secure),
				BlackMoyo: int32(sides[0].Moyo), WhiteMoyo: int32(sides[1].Moyo),
			}
		}
		s := share{Subject: g.Subject(), BlackPlayer: g.Row.BlackPlayer, WhitePlayer: g.Row.WhitePlayer, Year: g.Row.Year.Value}
		for bin := range min(len(counts)/score.MovesPerBin, binsOf(size)) {
			s.ByBin = append(s.ByBin, counts[(bin+1)*score.MovesPerBin-1])
		}
		if move := styleMove(size); len(counts) >= move && isEven(g.Record, move) {
			s.Style = append(s.Style, counts[move-1])
		}
		return s, nil
	}, nil
}

// isEven reports whether the players took turns from an empty board, Black first, up to a move.
// Only then has each colour the same number of stones in every game.
func isEven(g *game.Game, moves int) bool {
	for i, move := range g.Moves[:moves] {
		if move.Point == board.Pass || move.Color != board.Color(1-2*(i%2)) {
			return false
		}
	}
	return len(g.Setup) == 0 || g.Setup[0].AfterMove >= moves
}

func summarise(j *job.Job, shares measure.Shares[share], out *folder.Batch) error {
	byMove := outlooks{seed: j.Seed, bySize: map[board.Size]*stats.Bootstrap{}}
	chosen, err := mostActivePlayers(shares)
	if err != nil {
		return err
	}
	byStyle := styles{seed: j.Seed, chosen: chosen, sums: map[group]*stats.Bootstrap{}}
	err = shares.Each(func(s *share) {
		byMove.add(s)
		byStyle.add(s)
	})
	byMove.addRows(out)
	byStyle.addRows(out)
	return err
}
