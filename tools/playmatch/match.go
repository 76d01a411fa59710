package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/engine"
)

const (
	komi         = 7.5
	openingMoves = 20
	// movesPerPoint is the length past which a game counts as endless.
	movesPerPoint = 30
)

// tally is seen from the first of the two engines.
type tally struct{ games, wins, moves, opening, firstLine int }

// starter gives the command of an engine for one game.
type starter func(seed uint64) string

// match alternates the colours. An illegal move or an endless game is an error.
func match(first, second starter, side, games int) (total tally, err error) {
	for i := range games {
		if err := total.addGame(first, second, side, uint64(i)); err != nil {
			return total, fmt.Errorf("game %d: %w", i+1, err)
		}
	}
	return total, nil
}

func (t *tally) addGame(first, second starter, side int, number uint64) error {
	color := board.Color(1 - 2*int(number%2))
	engines := map[board.Color]*engine.GTP{}
	for i, start := range []starter{first, second} {
		e, err := engine.NewGTP(start(2*number+uint64(i)), engine.Patience{})
		if err != nil {
			return err
		}
		defer e.Close()
		engines[color*board.Color(1-2*i)] = e
		for _, command := range []string{fmt.Sprint("boardsize ", side), "clear_board", fmt.Sprint("komi ", komi)} {
			if _, err := e.Ask(context.Background(), command); err != nil {
				return err
			}
		}
	}
	position, err := board.New(board.Size{Width: side, Height: side})
	if err != nil {
		return err
	}
	moves, err := playOut(position, engines)
	if err != nil {
		return err
	}
	t.games, t.moves = t.games+1, t.moves+len(moves)
	if (float64(areaLead(position))-komi)*float64(color) > 0 {
		t.wins++
	}
	for i := int(number % 2); i < min(len(moves), 2*openingMoves); i += 2 {
		t.opening++
		if moves[i] != board.Pass && position.Size().Line(moves[i]) == 1 {
			t.firstLine++
		}
	}
	return nil
}

// playOut referees up to two passes. The opponent must accept each move too.
func playOut(position *board.Board, engines map[board.Color]*engine.GTP) (moves []board.Point, err error) {
	var past [][]board.Color
	for color, passes := board.Black, 0; passes < 2; color = -color {
		if len(moves) > movesPerPoint*position.Size().Points() {
			return nil, fmt.Errorf("no end after %d moves", len(moves))
		}
		words, err := engines[color].Ask(context.Background(), "genmove "+board.ColorLetter(color))
		if err != nil {
			return nil, err
		}
		move := board.ColorLetter(color) + " " + strings.Join(words, " ")
		p, err := board.ParseVertex(position.Size(), strings.Join(words, " "))
		if err == nil && p != board.Pass {
			past = append(past, slices.Clone(position.Stones()))
			err = playLegally(position, past, color, p)
		}
		if err == nil {
			_, err = engines[-color].Ask(context.Background(), "play "+move)
		}
		if err != nil {
			return nil, fmt.Errorf("move %d, %s: %w", len(moves)+1, move, err)
		}
		moves, passes = append(moves, p), passes+1
		if p != board.Pass {
			passes = 0
		}
	}
	return moves, nil
}

func playLegally(position *board.Board, past [][]board.Color, color board.Color, p board.Point) error {
	switch _, err := position.Play(color, p, nil); {
	case err != nil:
		return err
	case position.Stones()[p] != color:
		return errors.New("suicide")
	case slices.ContainsFunc(past, func(stones []board.Color) bool { return slices.Equal(stones, position.Stones()) }):
		return errors.New("the position repeats")
	}
	return nil
}

// areaLead counts, for Black, the stones as they stand and the empty points that reach one colour only.
func areaLead(position *board.Board) (lead int) {
	size, stones := position.Size(), position.Stones()
	for _, color := range []board.Color{board.Black, board.White} {
		reached := make([]bool, len(stones))
		var spread func(x, y int, through board.Color)
		spread = func(x, y int, through board.Color) {
			if p := size.Point(x, y); size.Contains(x, y) && !reached[p] && stones[p] == through {
				reached[p], lead = true, lead+int(color)
				for _, near := range [][2]int{{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}} {
					spread(near[0], near[1], board.Empty)
				}
			}
		}
		for p := range board.Point(len(stones)) {
			x, y := size.XY(p)
			spread(x, y, color)
		}
	}
	return lead
}
