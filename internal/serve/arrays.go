package serve

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/engine"
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

// positionBatch has the game of each of its positions, and a board of owners.
type positionBatch struct {
	influence.Positions
	games  []*study.Game
	owners []board.Color
}

// add takes a game's scored positions.
func (b *positionBatch) add(s *study.Study, g *study.Game) {
	owners := make([]board.Color, s.Size.Points())
	s.ScoredOwners(owners, g)
	for score.Gather(&b.Positions, &g.Game, s.Stride(g)); len(b.games) < len(b.Situations); {
		b.games, b.owners = append(b.games, g), append(b.owners, owners...)
	}
}

// message has all that Python's Batch does, for the positions from first up to end.
func (b *positionBatch) message(header Header, first, end int) table.Message {
	var heldOut []int8
	var gameIDs []int64
	var winners []board.Color
	var nextMoves []int32
	var fingerprints []string
	for i, g := range b.games[first:end] {
		next, held := board.Pass, int8(0)
		if move := b.Situations[first+i].Move; move < len(g.Played) {
			next = g.Played[move]
		}
		if g.HeldOut {
			held = 1
		}
		heldOut, gameIDs, winners = append(heldOut, held), append(gameIDs, g.ID), append(winners, g.Winner)
		nextMoves, fingerprints = append(nextMoves, int32(next)), append(fingerprints, g.Fingerprint.String())
	}
	header["fingerprint"] = fingerprints
	points := b.Size.Points()
	m := engine.MessageOf(influence.Positions{Size: b.Size, Stones: b.Stones[first*points : end*points], Situations: b.Situations[first:end]}, header)
	maps.Copy(m.Arrays, map[string]table.Array{
		"owners": table.ArrayOf(b.owners[first*points : end*points]), "held_out": table.ArrayOf(heldOut),
		"game_id": table.ArrayOf(gameIDs), "next_move": table.ArrayOf(nextMoves), "winner": table.ArrayOf(winners),
	})
	return m
}

// TellPositions sends a study's positions, in its seeded order of games and so many at a time.
func (l *Link) TellPositions(ctx context.Context, s *study.Study, batchSize int) error {
	var b positionBatch
	for i, g := range s.Games {
		b.add(s, g)
		sent := 0
		for len(b.games)-sent >= batchSize || i == len(s.Games)-1 && sent < len(b.games) {
			end := min(sent+batchSize, len(b.games))
			if err := cmp.Or(ctx.Err(), l.Send(b.message(Header{"kind": "positions"}, sent, end))); err != nil {
				return err
			}
			sent = end
		}
		points := sent * s.Size.Points()
		b.Stones, b.owners, b.Situations, b.games = b.Stones[points:], b.owners[points:], b.Situations[sent:], b.games[sent:]
	}
	return nil
}

// AnswerMaps gives a model's maps for each batch of stones, until Python has no more.
func (l *Link) AnswerMaps(ctx context.Context, model influence.Model) error {
	for {
		var asked struct {
			Kind string
			board.Size
			Komi *float64
		}
		m, err := l.Hear(ctx, &asked)
		if err != nil || asked.Kind != "stones" {
			return err
		}
		if err := asked.Validate(); err != nil {
			return err
		}
		stones, stonesErr := table.ValuesOf[board.Color](m, "stones", m.Rows*asked.Points())
		toMove, toMoveErr := table.ValuesOf[board.Color](m, "to_move", m.Rows)
		moves, movesErr := table.ValuesOf[int32](m, "move", m.Rows)
		lastMoves, lastErr := table.ValuesOf[int32](m, "last_move", m.Rows)
		if err := cmp.Or(stonesErr, toMoveErr, movesErr, lastErr); err != nil {
			return err
		}
		values := make([]float32, 0, len(stones))
		for i := range m.Rows {
			situation := influence.Situation{ToMove: toMove[i], Move: int(moves[i]), LastMove: board.Point(lastMoves[i])}
			if situation.HasKomi = asked.Komi != nil; situation.HasKomi {
				situation.Komi = *asked.Komi
			}
			one, err := influence.ComputeIn(ctx, model, asked.Size, slices.Clip(stones[len(values):][:asked.Points()]), situation)
			if err := cmp.Or(err, ctx.Err()); err != nil {
				return err
			}
			values = append(values, one...)
		}
		answer := table.Message{Header: `{"kind":"values"}`, Rows: m.Rows, Arrays: map[string]table.Array{"values": table.ArrayOf(values)}}
		if err := l.Send(answer); err != nil {
			return err
		}
	}
}
