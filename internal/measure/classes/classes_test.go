package classes_test

import (
	"math"
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/measure/classes"
	. "github.com/seiryoku-go/seiryoku/internal/runtest"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

func TestMovesAndClassesAroundSetup(t *testing.T) {
	t.Parallel()
	options := WithAllMeasures(t, WriteFolder(t, map[string]string{"g.sgf": "(;SZ[9];B[aa];W[];W[ba];W[ab];AE[ba][ab]AB[ee];W[ef])"}))
	options.Config.Exponents = []float64{2}
	out := RunTo(t, options)
	moves := RowsOf(out, folder.Moves)
	if pass, capture := moves[1], moves[3]; pass.X.Valid || pass.Y.Valid || capture != (folder.Move{Move: 4, Color: board.White, X: table.Some[int32](0), Y: table.Some[int32](1), Captures: 1}) {
		t.Errorf("moves: %+v", moves)
	}
	classes := RowsOf(out, classes.MoveClasses)
	if first, pass := classes[0], classes[1]; first.MoveClass != "open" || first.OpenPoints != 81 || pass.MoveClass != "pass" || pass.InfluenceBefore.Valid {
		t.Errorf("classes: %+v", classes)
	}
	// Only the stone that was set up just before the last move is on the board.
	if last := classes[4]; last.MoveClass != "invasion" || last.InvasionPoints != 80 || math.Abs(last.InfluenceBefore.Value-1) > 1e-6 {
		t.Errorf("the last move's class: %+v", last)
	}
}
