package cli

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/draw"
	"github.com/seiryoku-go/seiryoku/internal/engine"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/internal/serve"
	"github.com/seiryoku-go/seiryoku/internal/verdict"
)

// gameCommand is show, but gives a whole game: its arrays, its header, its page and a still picture.
func gameCommand(link *serve.Link) *cobra.Command {
	cmd := (&showOptions{link: link, asArrays: true}).command()
	cmd.Use = "game FILE|RUN"
	return cmd
}

func (s *showing) tellGame(cmd *cobra.Command, picture draw.Board) error {
	s.json = false
	if err := s.write(cmd, picture); err != nil {
		return err
	}
	shown, err := s.judgedGame(cmd.Context())
	if err != nil {
		return err
	}
	g := s.item.Game
	var page, still strings.Builder
	if shown.HasPage() {
		if err := shown.WritePage(cmd.Context(), &page, s.spec, s.built); err != nil {
			return err
		}
	}
	if err := draw.SVG(&still, picture); err != nil {
		return err
	}
	all, err := job.Resolve(s.job.Config)
	if err != nil {
		return err
	}
	var played score.Game
	var positions influence.Positions
	played.Load(g, &s.replay, nil)
	score.Gather(&positions, &played, score.Stride{Last: math.MaxInt, Every: 1})
	if err := s.link.Send(engine.MessageOf(positions, serve.Header{"kind": "game"})); err != nil {
		return err
	}
	return printJSON(cmd, map[string]any{
		"header": headerOf(g, s.item.Source), "ownership": shown.Owners, "played_out": shown.PlayedOut,
		"page": page.String(), "svg": still.String(), "model": s.spec,
		"models": slices.DeleteFunc(all.Specs, influence.Spec.IsProgram), // A folder may have named those.
	})
}

// headerOf has the names of the columns of games, and nil for what the record does not say.
func headerOf(g *game.Game, source string) map[string]any {
	header := map[string]any{
		"source": source, "fingerprint": g.Fingerprint().String(), "board_width": g.Size.Width,
		"board_height": g.Size.Height, "handicap": g.Handicap, "komi": nil, "margin": nil, "year": nil,
	}
	for name, value := range map[string]string{
		"black_player": g.BlackPlayer, "white_player": g.WhitePlayer, "black_rank": g.BlackRank, "white_rank": g.WhiteRank,
		"event": g.Event, "date": g.Date, "rules": g.Rules, "result_raw": g.Result.Raw, "winner": string(g.Result.Winner),
	} {
		header[name] = nil
		if value != "" {
			header[name] = value
		}
	}
	if g.HasKomi {
		header["komi"] = g.Komi
	}
	if g.Result.HasMargin {
		header["margin"] = g.Result.Margin
	}
	if g.Year != 0 {
		header["year"] = g.Year
	}
	return header
}

// judgeCommand is maps, with the owners of a finished position in place of a model's values.
func judgeCommand(link *serve.Link) *cobra.Command {
	cmd := &cobra.Command{Use: "judge", Args: arguments(0, 0, "no arguments")}
	purpose := job.Purpose{Name: "ownership", Topics: []*configs.Topic{configs.Judging, configs.Engines, configs.Seeding}}
	s := newSettings(cmd.Flags(), configs.Default(), purpose.Topics...)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		config, err := s.config()
		if err != nil {
			return err
		}
		purpose.Resolve = func(j *job.Job) error { j.Specs = nil; return nil }
		j, err := s.resolve(cmd, purpose, config, job.Steps{ReadsRecords: true})
		if err != nil {
			return err
		}
		judge, err := verdict.NewJudge(j, nil)
		if err != nil {
			return err
		}
		defer judge.Close()
		return link.AnswerMaps(cmd.Context(), ownersBy(judge))
	}
	return cmd
}

func ownersBy(judge *verdict.Judge) influence.SituatedFunc {
	return func(ctx context.Context, size board.Size, stones []board.Color, s influence.Situation, values []float32) error {
		// The stones are the setup of a game that was counted. A pass says whose turn it is.
		g := &game.Game{
			Size: size, Komi: s.Komi, HasKomi: s.HasKomi, Result: game.Result{Ending: game.EndingScore},
			Moves: []game.Move{{Color: -s.ToMove, Point: board.Pass}},
		}
		for p, stone := range stones {
			if stone != board.Empty {
				g.Setup = append(g.Setup, game.Placement{Point: board.Point(p), Color: stone})
			}
		}
		var replay game.Replay
		if err := replay.Load(g); err != nil {
			return err
		}
		v, err := judge.Judge(ctx, g, &replay)
		if err == nil && v.Owners == nil {
			return fmt.Errorf("the position has no final ownership: %s. play_out=True guesses an ending", v.Warning)
		}
		for p, owner := range v.Owners {
			values[p] = float32(owner)
		}
		return err
	}
}
