package cli

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/draw"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/input"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/measure/outlook"
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/internal/serve"
	"github.com/seiryoku-go/seiryoku/internal/text"
	"github.com/seiryoku-go/seiryoku/internal/verdict"
)

type showOptions struct {
	*settings
	move, game, bigPoints int
	gameID                int64
	model                 string
	svg, png, sgf, html   string
	threshold             float64
	ownership, moyo, json bool
	// asArrays is set for the command game, which gives Python all positions and the page.
	asArrays bool
	link     *serve.Link
}

// showing is a game, and the model that draws it.
type showing struct {
	*showOptions
	job    *job.Job
	spec   influence.Spec
	built  influence.Model
	item   input.Item
	replay game.Replay
	// own has the settings that no folder gave. guests has the programs among its models.
	own    configs.Config
	guests *job.Guests
	path   string
	// cohort is set once ownership has been drawn.
	cohort string
}

func showCommand(link *serve.Link) *cobra.Command { return (&showOptions{link: link}).command() }

func (o *showOptions) command() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show FILE|RUN",
		Short: "Draw one influence map, or a game's final territory",
		Long: `Draw a position's influence in five classes: ■ Black, ◆ weak Black, the grid for none,
◇ weak White and □ White, with ● and ○ for stones.

FILE may lie inside an archive, as the column source spells it. A run's folder needs
--game-id, and gives its own models and stored ownership. That of a tuning or a comparison
gives its winner.`,
		Example: `  seiryoku show game.sgf --move 60 --config article
  seiryoku show game.sgf --move 60 --walls block --svg map.svg
  seiryoku show game.sgf --move 30 --moyo --big-points 5
  seiryoku show game.sgf --ownership
  seiryoku show games.tgz/games/Shusaku/126.sgf --sgf marked.sgf
  seiryoku show cwi --game-id 1048576 --html game.html`,
		Args: arguments(1, 1, "one game record or run folder"),
		RunE: func(cmd *cobra.Command, args []string) error { return o.show(cmd, args[0]) },
	}
	flags := cmd.Flags()
	flags.IntVar(&o.move, "move", 0, "the position after move `N`; 0 is the setup (default: the last)")
	flags.IntVar(&o.game, "game", 0, "the game's `index` in a file of several, from 0")
	flags.Int64Var(&o.gameID, "game-id", 0, "the game of a run, by its `ID` in the table games")
	flags.BoolVar(&o.ownership, "ownership", false, "draw the final territory and dead stones")
	flags.BoolVar(&o.moyo, "moyo", false, "draw each player's secure points and moyo, by the family chance")
	flags.IntVar(&o.bigPoints, "big-points", 0, "number the `N` moves by which the side to move gains most area")
	flags.StringVar(&o.svg, "svg", "", "write the picture to this SVG `file`")
	flags.StringVar(&o.png, "png", "", "write the picture to this PNG `file`")
	flags.StringVar(&o.sgf, "sgf", "", "write the game to this SGF `file`, with each move's map as marks")
	flags.StringVar(&o.html, "html", "", "write a page that steps through the game to this `file`")
	flags.BoolVar(&o.json, "json", false, "print the stones and values as JSON")
	flags.Float64Var(&o.threshold, "threshold", draw.DefaultThreshold, "the least size of influence that is not weak")
	flags.StringVar(&o.model, "model", "", modelUsage)
	o.settings = newSettings(flags, configs.Default(),
		configs.Models, configs.Seeding, configs.Reading, configs.Judging, configs.Engines)
	o.amend = o.link.Amend
	o.addModelCommand()
	return cmd
}

// formats are the endings that a file should not have unless it is in that format.
var formats = []string{"svg", "png", "sgf", "html", "pdf", "eps", "jpg", "jpeg", "gif", "webp", "tif", "tiff", "json"}

func (o *showOptions) check(path string, isRun bool) error {
	changed := o.flags.Changed
	wholeGameOnly := (o.sgf != "" || o.hasPage()) && o.svg+o.png == "" && !o.json
	switch {
	case !(o.threshold > 0) || o.game < 0 || o.ownership && changed("move"):
		return usagef("--threshold must be above 0, --game at least 0, and --ownership takes no --move")
	case isRun && (!changed("game-id") || changed("game") || changed("encoding")):
		return usagef("%s is a run: name one of its games with --game-id, and give no --game or --encoding", path)
	case !isRun && changed("game-id"):
		return usagef("--game-id is for a run's folder, which %s is not. --game picks a game of a file", path)
	case wholeGameOnly && (o.ownership || changed("move")):
		return usagef("--sgf and --html write the map of every move, and take no --move or --ownership")
	case !o.drawsMap() && (o.model != "" || changed("threshold") || changed("model-command")):
		return usagef("--ownership draws no map, and takes no --model, --model-command or --threshold")
	}
	if err := o.checkOutlook(wholeGameOnly && o.sgf == ""); err != nil {
		return err
	}
	for format, output := range map[string]string{"svg": o.svg, "png": o.png, "sgf": o.sgf, "html": o.html} {
		ending := strings.ToLower(strings.TrimPrefix(filepath.Ext(output), "."))
		if ending != format && slices.Contains(formats, ending) {
			return usagef("--%s writes %s, which a file named %s would not open as", format, strings.ToUpper(format), output)
		}
		if input.SameFile(output, path) {
			return usagef("%s is both the record and the output. Choose another file", output)
		}
	}
	return nil
}

func (o *showOptions) checkOutlook(onlyHTML bool) error {
	bigPoints := o.flags.Changed("big-points")
	switch {
	case bigPoints && o.bigPoints < 1:
		return usagef("--big-points: %d is not 1 or more", o.bigPoints)
	case (o.moyo || bigPoints) && (o.ownership || onlyHTML):
		return usagef("--moyo and --big-points go with neither --ownership nor --html")
	case o.moyo:
		return o.useChance("--moyo", &o.model, "threshold", "model-command")
	}
	return nil
}

func (o *showOptions) show(cmd *cobra.Command, path string) error {
	s := &showing{showOptions: o, path: path}
	defer func() { s.guests.Close() }()
	if err := s.load(cmd, path); err != nil {
		return err
	}
	for _, warning := range s.item.Game.Warnings {
		cmd.PrintErrln("warning:", text.Printable(warning))
	}
	moves, stones := len(s.item.Game.Moves), s.replay.Final()
	switch {
	case !o.flags.Changed("move"):
		o.move = moves
	case o.move < 0 || o.move > moves:
		return usagef("--move: %s has %d moves, so there is no move %d", s.item.Source, moves, o.move)
	default:
		stones = s.replay.Position(o.move)
	}
	if o.drawsMap() {
		models, err := s.job.Build(s.spec)
		if err != nil {
			return err
		}
		defer models.Close()
		s.built = models[0]
	}
	picture, err := s.picture(cmd.Context(), stones)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if o.flags.Changed("play-out") && s.cohort == folder.Counted {
		cmd.PrintErrln("warning: --play-out had no effect: the game is finished")
	}
	if o.flags.Changed("playouts") && s.cohort == folder.PlayedOut {
		cmd.PrintErrln("warning: --playouts had no effect: an unfinished game is played out once")
	}
	if o.asArrays {
		return s.tellGame(cmd, picture)
	}
	return s.write(cmd, picture)
}

func (o *showOptions) drawsMap() bool { return !o.ownership || o.sgf != "" || o.hasPage() }

func (o *showOptions) hasPage() bool { return o.html != "" || o.asArrays }

// purpose has the settings of a model if a map is drawn, and those of ownership if that is.
func (o *showOptions) purpose() job.Purpose {
	p := job.Purpose{Name: "a picture of final ownership", Topics: []*configs.Topic{configs.Reading, configs.Engines}}
	p.Resolve = func(j *job.Job) error { j.Specs = nil; return nil }
	if o.drawsMap() {
		p.Name, p.Resolve = "show without --ownership", pickModel(o.model)
		p.Topics = append(p.Topics, configs.Models)
	}
	if o.ownership || o.hasPage() {
		p.Topics = append(p.Topics, configs.Seeding, configs.Judging)
	}
	return p
}

// load resolves the settings, and finds and replays the game.
func (s *showing) load(cmd *cobra.Command, path string) (err error) {
	record := s.link.Record()
	isRun := record == nil && folder.IsRun(path)
	if err := s.check(path, isRun); err != nil {
		return err
	}
	var stored *folder.Folder
	if isRun {
		if stored, err = folder.OpenComplete(path); err != nil {
			return err
		}
	}
	config, err := s.configOver(cmd.Context(), stored)
	if err != nil {
		return err
	}
	// A game of a run may be judged afresh too, and so counts as a record here.
	if s.job, err = s.resolve(cmd, s.purpose(), config, job.Steps{ReadsRecords: true}); err != nil {
		return err
	}
	if s.job.Guests = s.guests; s.drawsMap() {
		s.spec = s.job.Specs[0]
	}
	if err := job.RefuseStoredModels(path, s.job.Specs, s.ownModels()); err != nil {
		return err
	}
	switch {
	case isRun:
		s.item, err = storedGame(stored, s.gameID)
	case record != nil:
		s.item, err = gameInText(record, path, s.game, s.job.Encoding)
	default:
		s.item, err = readGame(cmd.Context(), path, s.game, s.job.Encoding)
	}
	if err == nil {
		err = s.item.Play(&s.replay)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func (s *showing) picture(ctx context.Context, stones []board.Color) (draw.Board, error) {
	if !s.ownership {
		return s.influenceAt(ctx, s.move, stones)
	}
	b := draw.Board{Size: s.item.Game.Size, Stones: slices.Clone(stones), Last: board.Pass, Threshold: s.threshold}
	v, err := s.verdict(ctx)
	if err != nil {
		return b, err
	}
	if v.Owners == nil {
		const unfinished = "the game has no final ownership: %s. --play-out guesses an ending"
		return b, fmt.Errorf(unfinished, cmp.Or(v.Warning, "it is unfinished"))
	}
	b.Owners, b.Dead, b.Title = v.Owners, v.Dead, "Final territory by "+v.Source
	if v.PlayedOut {
		b.Title = "A guess at the final territory, played out by " + v.Source
	}
	s.cohort = v.Columns().Cohort
	lead, known := v.Lead(s.item.Game)
	if v.Reused && s.item.Row != nil { // A stored game has lost some of what its count rested on.
		lead, known = s.item.Row.ComputedLead.Value, s.item.Row.ComputedLead.Valid
	}
	if known {
		b.Title += fmt.Sprintf(", Black's lead %g", lead)
	}
	return b, nil
}

func (s *showing) influenceAt(ctx context.Context, move int, stones []board.Color) (b draw.Board, err error) {
	g, stones := s.item.Game, slices.Clone(stones) // The replay goes on to other positions.
	b = draw.Board{Size: g.Size, Stones: stones, Last: board.Pass, Threshold: s.threshold, Moyo: s.moyo}
	b.Title = fmt.Sprintf("%s, move %d", s.spec.Name, move)
	if move > 0 {
		b.Last = g.Moves[move-1].Point
	}
	situation := influence.Situation{ToMove: score.ToMove(g, move), Move: move, LastMove: b.Last, Komi: g.Komi, HasKomi: g.HasKomi}
	if b.Values, err = influence.ComputeIn(ctx, s.built, g.Size, stones, situation); err != nil || s.bigPoints == 0 {
		return b, err
	}
	b.Title += ", big points for " + draw.Player(situation.ToMove)
	b.BigPoints, err = outlook.BigPoints(g.Size, stones, situation.ToMove)
	if move > 0 {
		b.BigPoints = outlook.WithoutKo(b.BigPoints, g.Size, s.replay.Position(move-1), stones, situation.ToMove)
	}
	b.BigPoints = b.BigPoints[:min(len(b.BigPoints), s.bigPoints)]
	return b, err
}

// verdict is the stored one, played out if need be, unless the settings ask for another way of judging.
func (s *showing) verdict(ctx context.Context) (verdict.Verdict, error) {
	row := s.item.Row
	keepsStored := row != nil && !s.judgesOtherwise()
	if keepsStored && (!s.job.Ownership.PlayOut || !row.WantsEnding()) {
		return verdict.Stored(&row.GameOwnership), nil
	}
	if err := s.job.RefuseStoredJudge(s.path, s.own.Ownership); err != nil {
		return verdict.Verdict{}, err
	}
	judge, err := verdict.NewJudge(s.job, nil)
	if err != nil {
		return verdict.Verdict{}, err
	}
	defer judge.Close()
	if keepsStored {
		return judge.Revise(ctx, &row.GameOwnership, s.job.Seed, s.item.Game, &s.replay)
	}
	return judge.Judge(ctx, s.item.Game, &s.replay)
}

// judgesOtherwise reports whether the settings would give a run's game another verdict than the run's own did.
func (s *showing) judgesOtherwise() bool {
	asked, held := s.job.Ownership, job.Canonical(s.defaults).Ownership
	switch cohort := s.item.Row.Cohort; {
	case s.job.Seed != s.defaults.Seed && s.item.Row.OwnershipSource != "marks",
		cohort == folder.PlayedOut && s.job.Seed != s.item.Seed,
		!asked.PlayOut && cohort == folder.PlayedOut:
		return true
	case asked.Source == "playouts" && held.Source == "playouts": // Any engine serves only as the model.
		return asked.Playouts != held.Playouts
	}
	asked.PlayOut = held.PlayOut
	return asked != held
}
