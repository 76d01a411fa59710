package docs

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/cli"
	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/measure"
	"github.com/seiryoku-go/seiryoku/internal/report"
	"github.com/seiryoku-go/seiryoku/internal/study"
)

// withToys names a variable. If it is set, the program that the tests start has a toy measure and a toy study.
const withToys = "SEIRYOKU_TEST_TOYS"

// registerToys is all that they need outside their own code.
func registerToys() {
	measure.Register(passesMeasure())
	study.Register(lengthStudy())
}

type gamePasses struct {
	GameID int64 `column:"game_id"`
	Passes int64 `column:"passes"`
}

// passesMeasure counts the passes of each game, and of all.
func passesMeasure() measure.Measure[gamePasses] {
	wanted := configs.Declare(false, configs.Setting{Key: "passes", Topic: configs.PerGame, Help: "count passes"})
	byGame, total := folder.Declare[gamePasses]("passes", 4), folder.Declare[gamePasses]("all_passes", 4)
	count := func(_ context.Context, g *measure.Game, out *folder.Batch) (gamePasses, error) {
		row := gamePasses{GameID: g.Row.GameID}
		for _, move := range g.Record.Moves {
			if move.Point == board.Pass {
				row.Passes++
			}
		}
		byGame.Add(out, row)
		return row, nil
	}
	return measure.Measure[gamePasses]{
		Name: "passes", Tables: []*folder.Info{byGame.Info, total.Info}, Wanted: wanted.In,
		BytesPerMove: func(*job.Job) int { return 0 },
		Start:        func(*job.Job, board.Size) (measure.Meter[gamePasses], error) { return count, nil },
		Summarise: func(_ *job.Job, shares measure.Shares[gamePasses], out *folder.Batch) error {
			var sum gamePasses
			err := shares.Each(func(share *gamePasses) { sum.Passes += share.Passes })
			total.Add(out, sum)
			return err
		},
		Page: func(d *report.Document) {
			for _, row := range report.Rows(d, d.Games, total) {
				d.Details = append(d.Details, fmt.Sprint("Passes: ", row.Passes))
			}
		},
	}
}

type lengthAnswer struct {
	study.Data
	Long int `json:"long_games"`
}

// lengthStudy counts the games that are longer than a setting says.
func lengthStudy() study.Kind {
	topic := &configs.Topic{Title: "The length"}
	over := configs.Declare(100, configs.Setting{Key: "length.over", Topic: topic, Max: 1000, Help: "over `N` moves"})
	return study.Kind{
		Purpose: job.Purpose{Name: "length", Topics: []*configs.Topic{topic}}, Short: "Count long games", AnswerKey: "length",
		Ask: func(_ context.Context, task study.Task) (any, error) {
			s, err := task.Study(task.Question(), study.Positions)
			if err != nil {
				return nil, err
			}
			answer := lengthAnswer{Data: s.Describe()}
			for _, g := range s.Games {
				if g.Moves() > over.In(task.Job.Config) {
					answer.Long++
				}
			}
			return answer, nil
		},
		Page: func(d *report.Document, stored json.RawMessage) error {
			var answer lengthAnswer
			err := json.Unmarshal(stored, &answer)
			answer.AddTo(d, "")
			d.Question, d.Finding = "How many games are long?", fmt.Sprintf("%d of %d games are long.", answer.Long, answer.Games)
			return cmp.Or(err, d.AddKeys(answer))
		},
	}
}

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"seiryoku": func() {
		if os.Getenv(withToys) != "" {
			registerToys()
		}
		os.Exit(cli.Main())
	}})
}

func TestAMeasureOrStudyNeedsOneLineOutsideItsOwnCode(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{Files: []string{"testdata/toys.txtar"}})
}
