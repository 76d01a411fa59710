package measure_test

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	"github.com/seiryoku-go/seiryoku/internal/measure/scores"
	. "github.com/seiryoku-go/seiryoku/internal/runtest"
	"github.com/seiryoku-go/seiryoku/pipeline"
)

func TestMapsThatAreTooManyToHoldAreTheSameMaps(t *testing.T) {
	t.Parallel()
	var text string
	for _, g := range DemoGames()[:2] {
		text += gametest.SGF(g, "") + "(;B[aa];W[bb])"
	}
	in := WriteFolder(t, map[string]string{"g.sgf": text})
	optionsOf := func(exponents int) pipeline.Options {
		options := OptionsFor(t, in)
		options.Config.MapsEvery, options.Config.Exponents = 1, nil
		Set(&options.Config, "classes", false)
		for i := range exponents {
			options.Config.Exponents = append(options.Config.Exponents, 1+float64(i)/10)
		}
		return options
	}
	few, out := MapsOf(RunTo(t, optionsOf(2)), "19x19"), RunTo(t, optionsOf(16))
	many := MapsOf(out, "19x19")
	if moves := Must(folder.Open(out)).Manifest.Counts.Moves; int64(len(many)) != 16*moves {
		t.Errorf("%d maps for %d moves", len(many), moves)
	}
	many = slices.DeleteFunc(many, func(m folder.Map) bool { return m.ModelID >= 2 })
	if !reflect.DeepEqual(many, few) {
		t.Error("the streamed maps differ from those that were held")
	}
}

func TestAFaultyModelCostsOneGame(t *testing.T) {
	if _, err := (influence.Spec{Family: "faulty"}).Resolve(); err != nil {
		influence.Register(influence.Family{Name: "faulty", New: func(influence.Spec) (influence.Model, error) {
			return influence.Func(func(_ board.Size, stones []board.Color, _ []float32) {
				if stones[0] != board.Empty {
					panic("a bug")
				}
			}), nil
		}})
	}
	options := OptionsFor(t, WriteFolder(t, map[string]string{"g.sgf": "(;B[cc])(;B[dd];W[aa])(;B[ee])"}))
	options.Config.Models, options.Config.MapsEvery = []influence.Spec{{Family: "faulty"}}, 1
	out := RunTo(t, options)
	rejects := RowsOf(out, folder.Rejects)
	if len(rejects) != 1 || rejects[0].Reason != "internal_error" || len(RowsOf(out, scores.Scores)) != 8 || len(MapsOf(out, "19x19")) != 8 {
		t.Errorf("the faulty game left rows behind, or took others along: %+v", rejects)
	}
}

// turnTaker gives every point to the side to move, counts how often it is closed, and fails on a komi of 13.
type turnTaker struct {
	influence.SituatedFunc
	closed *atomic.Int64
}

func (m turnTaker) Close() error { m.closed.Add(1); return nil }

var turnTakersBuilt, turnTakersClosed atomic.Int64

func init() {
	compute := func(_ context.Context, _ board.Size, _ []board.Color, s influence.Situation, values []float32) error {
		if values[0] = float32(s.ToMove) * float32(s.Komi); s.Komi == 13 {
			return errors.New("bad luck")
		}
		return nil
	}
	influence.Register(influence.Family{Name: "turn", New: func(influence.Spec) (influence.Model, error) {
		turnTakersBuilt.Add(1)
		return turnTaker{compute, &turnTakersClosed}, nil
	}})
}

func TestAModelMaySeeTheTurnFailAndBeClosed(t *testing.T) {
	t.Parallel()
	options := OptionsFor(t, WriteFolder(t, map[string]string{"g.sgf": "(;SZ[9]KM[5];B[cc];B[dd];W[];B[ee])"}))
	options.Config.Exponents, options.Config.Models, options.Config.MapsEvery = nil, []influence.Spec{{Family: "turn"}}, 1
	var got []float32
	for _, m := range MapsOf(RunTo(t, options), "9x9") {
		got = append(got, m.Influence[0])
	}
	if !slices.Equal(got, []float32{5, -5, 5, -5}) {
		t.Errorf("the model saw %v", got)
	}
	options.Paths, options.Overwrite = []string{WriteFolder(t, map[string]string{"g.sgf": "(;KM[13];B[cc])"})}, true
	_, err := pipeline.Run(t.Context(), options)
	WantError(t, err, "g.sgf: model turn: after move 1: bad luck")
	if turnTakersClosed.Load() != turnTakersBuilt.Load() {
		t.Errorf("%d models were built, and %d closed", turnTakersBuilt.Load(), turnTakersClosed.Load())
	}
}

func TestStaggeredPositionsHaveBothSidesToMove(t *testing.T) {
	t.Parallel()
	for _, stagger := range []bool{false, true} {
		options := OptionsFor(t, WriteFolder(t, map[string]string{"small.sgf": SmallGames(60)}))
		options.Config.Stagger, options.Config.MapsEvery, options.Config.PositionsEvery = stagger, 10, 10
		out := RunTo(t, options)
		black, positions, previous := 0, RowsOf(out, folder.Positions), folder.Position{GameID: -1}
		maps := slices.DeleteFunc(MapsOf(out, "7x7"), func(m folder.Map) bool { return m.ModelID != 0 })
		for i, p := range positions {
			first := p.GameID != previous.GameID
			if p.ToMove != board.Color(1-2*(p.Move%2)) || first && p.Move > 10 || !first && p.Move != previous.Move+10 ||
				maps[i].Move != p.Move || maps[i].ToMove != p.ToMove {
				t.Fatalf("%+v follows %+v", p, previous)
			}
			black, previous = black+int(One(p.ToMove == board.Black)), p
		}
		if share := float64(black) / float64(len(positions)); stagger && !Near(share, 0.5, 0.15) || !stagger && share != 1 {
			t.Errorf("staggered %v: Black is to move in %v of the positions", stagger, share)
		}
	}
}

func TestTheDefaultPositionsHaveBothSidesToMove(t *testing.T) {
	t.Parallel()
	positions := RowsOf(RunTo(t, OptionsFor(t, WriteFolder(t, map[string]string{"small.sgf": SmallGames(20)}))), folder.Positions)
	black := slices.DeleteFunc(slices.Clone(positions), func(p folder.Position) bool { return p.ToMove != board.Black })
	if share := float64(len(black)) / float64(len(positions)); !Near(share, 0.5, 0.1) {
		t.Errorf("Black is to move in %v of the positions", share)
	}
}
