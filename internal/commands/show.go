package commands

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/draw"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/records"
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/internal/text"
	"github.com/seiryoku-go/seiryoku/internal/verdict"
)

type showOptions struct {
	*settings
	move, game      int
	model, svg, png string
	threshold       float64
	ownership, json bool
}

func showCommand() *cobra.Command {
	var o showOptions
	cmd := &cobra.Command{
		Use:   "show FILE",
		Short: "Draw one influence map, or a game's final territory",
		Long: `Draw a position's influence in five classes: ■ Black, ◆ weak Black, the grid for none,
◇ weak White and □ White, with ● and ○ for stones.`,
		Example: `  seiryoku show game.sgf --move 60 --config article
  seiryoku show game.sgf --move 60 --walls block --svg map.svg
  seiryoku show game.sgf --ownership`,
		Args: arguments(1, 1, "one SGF file"),
		RunE: func(cmd *cobra.Command, args []string) error { return o.show(cmd, args[0]) },
	}
	flags := cmd.Flags()
	flags.IntVar(&o.move, "move", 0, "the position after move `N`; 0 is the setup (default: the last)")
	flags.IntVar(&o.game, "game", 0, "the game's `index` in a file of several, from 0")
	flags.BoolVar(&o.ownership, "ownership", false, "draw the final territory and dead stones")
	flags.StringVar(&o.svg, "svg", "", "write the picture to this SVG `file`")
	flags.StringVar(&o.png, "png", "", "write the picture to this PNG `file`")
	flags.BoolVar(&o.json, "json", false, "print the stones and values as JSON")
	flags.Float64Var(&o.threshold, "threshold", draw.DefaultThreshold, "the least size of influence that is not weak")
	flags.StringVar(&o.model, "model", "", modelUsage)
	o.settings = newSettings(flags, configs.Default(), encodingFlag, ownershipFlags("ownership-source"))
	return cmd
}

func (o *showOptions) show(cmd *cobra.Command, path string) error {
	config, spec, err := o.settings.model(o.model)
	if err != nil {
		return err
	}
	if !(o.threshold > 0) || o.game < 0 || o.ownership && o.flags.Changed("move") {
		return usagef("--threshold must be above 0, --game at least 0, and --ownership takes no --move")
	}
	j, err := job.Resolve(config)
	if err != nil {
		return err
	}
	var replay game.Replay
	g, err := readGame(path, o.game, j.Encoding, &replay)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	for _, warning := range g.Warnings {
		cmd.PrintErrln("warning:", text.Printable(warning))
	}
	picture := draw.Board{Size: g.Size, Stones: replay.Final(), Last: board.Pass, Threshold: o.threshold}
	switch {
	case !o.flags.Changed("move"):
		o.move = len(g.Moves)
	case o.move < 0 || o.move > len(g.Moves):
		return usagef("--move: %s has %d moves, so there is no move %d", path, len(g.Moves), o.move)
	default:
		picture.Stones = replay.Position(o.move)
	}
	if o.ownership {
		err = addOwnership(cmd.Context(), &picture, j, g, &replay)
	} else {
		err = o.addInfluence(cmd.Context(), &picture, j, spec, g)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return o.write(cmd, picture)
}

// readGame loads the replay with one game of a file or archive.
func readGame(path string, index int, encoding string, replay *game.Replay) (*game.Game, error) {
	if info, err := os.Stat(path); err != nil || info.IsDir() {
		return nil, cmp.Or(errors.Unwrap(err), errors.New("it is a folder, and show takes one file"))
	}
	inputs, err := records.Locate(path)
	if err != nil {
		return nil, err
	}
	inputs.Encoding = encoding
	seen := 0
	for item := range inputs.Items() {
		if seen == index {
			return item.Game, item.Play(replay)
		}
		seen++
	}
	return nil, fmt.Errorf("there is no game %d: it holds %d, counted from 0", index, seen)
}

func (o *showOptions) addInfluence(ctx context.Context, b *draw.Board, j *job.Job, spec influence.Spec,
	g *game.Game,
) error {
	models, err := j.Build(spec)
	if err != nil {
		return err
	}
	defer models.Close()
	b.Title = fmt.Sprintf("%s, move %d", spec.Name, o.move)
	if o.move > 0 {
		b.Last = g.Moves[o.move-1].Point
	}
	situation := influence.Situation{ToMove: score.ToMove(g, o.move), Komi: g.Komi, HasKomi: g.HasKomi}
	b.Values, err = influence.ComputeIn(ctx, models[0], g.Size, b.Stones, situation)
	return err
}

func addOwnership(ctx context.Context, b *draw.Board, j *job.Job, g *game.Game, replay *game.Replay) error {
	judge, err := verdict.NewJudge(j, nil)
	if err != nil {
		return err
	}
	defer judge.Close()
	v, err := judge.Judge(ctx, g, replay)
	if err != nil {
		return err
	}
	if v.Owners == nil {
		const unfinished = "it is unfinished. For a resigned game, --include-resigned shows the settled points"
		return fmt.Errorf("the game has no final ownership: %s", cmp.Or(v.Warning, unfinished))
	}
	b.Owners, b.Dead, b.Title = v.Owners, v.Dead, "Final territory by "+v.Source
	if lead, known := v.Lead(g); known {
		b.Title += fmt.Sprintf(", Black's lead %g", lead)
	}
	return nil
}

func (o *showOptions) write(cmd *cobra.Command, picture draw.Board) error {
	for _, output := range []struct {
		path   string
		render func(io.Writer, draw.Board) error
	}{{o.svg, draw.SVG}, {o.png, draw.PNG}} {
		if output.path == "" {
			continue
		}
		var file bytes.Buffer
		if err := output.render(&file, picture); err != nil {
			return err
		}
		if err := os.WriteFile(output.path, file.Bytes(), 0o666); err != nil {
			return err
		}
		cmd.PrintErrln("Wrote", text.Printable(output.path))
	}
	if o.json {
		return printJSON(cmd, map[string]any{
			"board_width": picture.Size.Width, "board_height": picture.Size.Height, "move": o.move,
			"stones": picture.Stones, "influence": picture.Values, "ownership": picture.Owners, "dead_stones": picture.Dead,
		})
	}
	if o.svg != "" || o.png != "" {
		return nil
	}
	return draw.Text(cmd.OutOrStdout(), picture)
}
