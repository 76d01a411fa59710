package main

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/learned"
	"github.com/seiryoku-go/seiryoku/internal/measure/outlook"
	"github.com/seiryoku-go/seiryoku/internal/score"
)

// openings is how many games printBigPoints takes.
const openings = 2000

// printBigPoints says where the built-in curves put the biggest point of an opening, and how often that is played.
func printBigPoints(ctx context.Context, w io.Writer, leftOut games) error {
	var positions, first, inTen float64
	var byLine [lines]float64
	_, last := score.PhaseMoves(0, leftOut.size, leftOut.size.Points())
	cursor := score.NewCursor(leftOut.size, nil)
	for _, g := range leftOut.list[:min(len(leftOut.list), openings)] {
		after := [][]board.Color{nil}
		keep := func(int) { after = append(after, slices.Clone(cursor.Stones())) }
		if err := cursor.Walk(ctx, &g.Game, score.Stride{First: 1, Last: last, Every: 1}, keep); err != nil {
			return err
		}
		for move := 1 + int(g.Fingerprint[1])%step; move+1 < len(after); move += step {
			mover := g.Situation(move).ToMove
			points, err := outlook.BigPoints(leftOut.size, after[move], mover)
			if err != nil {
				return err
			}
			played := slices.IndexFunc(points, func(big learned.BigPoint) bool { return after[move+1][big.Point] == mover })
			if played < 0 { // A pass.
				continue
			}
			positions++
			byLine[learned.LineOf(leftOut.size, points[0].Point)]++
			if played == 0 {
				first++
			}
			if played < 10 {
				inTen++
			}
		}
	}
	for line := range byLine {
		byLine[line] *= 100 / positions
	}
	const page = "In %.0f opening positions the biggest point is on lines 1 to 4 and higher in %.2f%%.\n" +
		"It is played in %.1f%%, and one of the ten biggest in %.1f%%.\n"
	_, err := fmt.Fprintf(w, page, positions, byLine, 100*first/positions, 100*inTen/positions)
	return err
}
