package serve

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

// positionBatch has an entry, or a board of them, for each position.
type positionBatch struct {
	stones, owners, toMove, winners []board.Color
	heldOut                         []int8
	gameIDs                         []int64
	moves, lastMoves, nextMoves     []int32
	komis                           []float32
	fingerprints                    []string
}

// add takes the position of a view's cursor.
func (b *positionBatch) add(s *study.Study, v *study.View, move int) {
	g := s.Games[v.Game]
	situation, next := g.Situation(move), board.Pass
	if !situation.HasKomi {
		situation.Komi = math.NaN()
	}
	if move < len(g.Played) {
		next = g.Played[move]
	}
	b.stones, b.owners = append(b.stones, v.Cursor.Stones()...), append(b.owners, v.Owners...)
	b.toMove, b.heldOut = append(b.toMove, situation.ToMove), append(b.heldOut, int8(s.Split[v.Game]))
	b.gameIDs, b.fingerprints = append(b.gameIDs, g.ID), append(b.fingerprints, g.Fingerprint.String())
	b.komis, b.winners = append(b.komis, float32(situation.Komi)), append(b.winners, g.Winner)
	b.lastMoves, b.nextMoves = append(b.lastMoves, int32(g.Played[move-1])), append(b.nextMoves, int32(next))
	b.moves = append(b.moves, int32(move))
}

func (b *positionBatch) arrays() Arrays {
	return Arrays{
		"stones": table.ArrayOf(b.stones), "owners": table.ArrayOf(b.owners), "to_move": table.ArrayOf(b.toMove),
		"held_out": table.ArrayOf(b.heldOut), "game_id": table.ArrayOf(b.gameIDs), "move": table.ArrayOf(b.moves),
		"last_move": table.ArrayOf(b.lastMoves), "next_move": table.ArrayOf(b.nextMoves),
		"komi": table.ArrayOf(b.komis), "winner": table.ArrayOf(b.winners),
	}
}

// TellPositions sends a study's positions, in its seeded order of games and so many at a time.
func (l *Link) TellPositions(ctx context.Context, s *study.Study, batchSize int) (failure error) {
	var b positionBatch
	size := s.Pool.Size
	tell := func() {
		if failure == nil && len(b.moves) > 0 {
			header := Header{"board": []int{size.Height, size.Width}, "fingerprint": b.fingerprints}
			failure = l.Tell("positions", header, b.arrays())
		}
		b = positionBatch{stones: b.stones[:0], owners: b.owners[:0]}
	}
	v := s.NewView()
	v.Cursor = score.NewCursor(size, nil)
	for i := range s.Games {
		v.Load(i)
		err := v.Walk(ctx, func(move int) {
			b.add(s, v, move)
			if len(b.moves) == batchSize {
				tell()
			}
		})
		if err = cmp.Or(err, failure, ctx.Err()); err != nil {
			return err
		}
	}
	tell()
	return failure
}

// AnswerMaps gives a model's maps for each batch of stones, until Python has no more.
func (l *Link) AnswerMaps(ctx context.Context, model influence.Model) error {
	for {
		var asked struct {
			Kind                     string
			Positions, Height, Width int
			Komi                     *float64
		}
		m, err := l.Hear(ctx, &asked)
		if err != nil || asked.Kind != "stones" {
			return err
		}
		size := board.Size{Width: asked.Width, Height: asked.Height}
		if err := size.Validate(); err != nil {
			return err
		}
		stones, stonesErr := table.ValuesOf[board.Color](m, "stones", asked.Positions*size.Points())
		toMove, toMoveErr := table.ValuesOf[board.Color](m, "to_move", asked.Positions)
		if err := cmp.Or(stonesErr, toMoveErr); err != nil {
			return err
		}
		values := make([]float32, 0, len(stones))
		for _, mover := range toMove {
			situation := influence.Situation{ToMove: mover, HasKomi: asked.Komi != nil}
			if situation.HasKomi {
				situation.Komi = *asked.Komi
			}
			one, err := influence.ComputeIn(ctx, model, size, slices.Clip(stones[len(values):][:size.Points()]), situation)
			if err := cmp.Or(err, ctx.Err()); err != nil {
				return err
			}
			values = append(values, one...)
		}
		if err := l.Tell("values", Header{}, Arrays{"values": table.ArrayOf(values)}); err != nil {
			return err
		}
	}
}
