package cli

import (
	"strings"

	"github.com/spf13/pflag"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/job"
)

// bind defines a flag whose default is what its field holds.
func bind[T any](define func(*T, string, T, string), field *T, name, usage string) {
	define(field, name, *field, usage)
}

func modelFlags(f *pflag.FlagSet, c *configs.Config) {
	f.Var(&numberList{values: &c.Exponents}, "exponents", "one model for each exponent p, with influence 1/distance^p")
	bind(f.Float64Var, &c.Radius, "radius", "the distance beyond which a stone has no influence")
	f.Var(&numberList{values: &c.Radii}, "radii", "several radii, each combined with every exponent")
	bind(f.StringVar, &c.Edge, "edge", "the fix for weak influence near the edge: none, mirror or normalize")
	bind(f.StringVar, &c.Walls, "walls", "none, or block to stop influence at enemy stones")
	bind(f.StringVar, &c.Strength, "strength", "none, or fitted to weight each chain by its probability of living")
	bind(f.Int64Var, &c.Seed, "seed", "the seed of every random choice")
}

func encodingFlag(f *pflag.FlagSet, c *configs.Config) {
	bind(f.StringVar, &c.Encoding, "encoding",
		"the `encoding` of records that name none and are not UTF-8 (default: guess)")
}

func outputFlags(f *pflag.FlagSet, c *configs.Config) {
	bind(f.IntVar, &c.MapsEvery, "maps-every", "store the maps at every `N`th move; 0 stores none")
	bind(f.IntVar, &c.PositionsEvery, "positions-every", "store the position at every `N`th move; 0 stores none")
	bind(f.BoolVar, &c.Stagger, "stagger", "start storing each game's maps and positions at a random move")
	bind(f.BoolVar, &c.Classes, "classes", "classify each move by the map before it, in the table move_classes")
	bind(f.BoolVar, &c.Outlook, "outlook", "count secure points and moyo after each move, in the table outlook")
}

// recordFlags are those of every command that reads records into a folder.
func recordFlags(f *pflag.FlagSet, c *configs.Config) {
	encodingFlag(f, c)
	bind(f.StringVar, &c.Format, "format", "the file format of the tables: parquet or arrow")
	bind(f.IntVar, &c.ChunkFiles, "chunk-files", "commit the work after every `N` record files")
	ownershipFlags("ownership")(f, c)
	filterFlags(f, c)
}

func filterFlags(f *pflag.FlagSet, c *configs.Config) {
	bind(f.StringVar, (*string)(&c.Filter.Years), "years", "take only these years, as `A:B`, A:, :B or A")
	bind(f.StringVar, (*string)(&c.Filter.Board), "board", "take only this board `size`, such as 19 or 13x7")
	bind(f.StringVar, (*string)(&c.Filter.Handicap), "handicap", "take only these handicaps, as `A:B`; 0 for even games")
	f.Var(&textList{value: &c.Filter.Player, separator: ";"}, "player",
		"take only the games of the player of this `name`; repeat it for several")
	bind(f.IntVar, &c.Filter.Sample, "sample", "take a random sample of `N` distinct games")
	bind(f.StringVar, &c.Filter.Games, "games", "take only the games whose fingerprints this `file` lists")
	bind(f.BoolVar, &c.Filter.SkipFitted, "skip-fitted", "leave out the games that the fitted models learnt from")
}

// ownershipFlags names the flag for the source, since `show --ownership` means something else.
func ownershipFlags(sourceFlag string) flagGroup {
	return func(f *pflag.FlagSet, c *configs.Config) {
		o := &c.Ownership
		bind(f.StringVar, &o.Source, sourceFlag, "what judges final ownership: playouts, katago or gtp")
		cohortFlags(f, c)
		bind(f.IntVar, &o.Playouts, "playouts", "use at most `N` playouts for a game (default 128)")
		engineFlags(f, c)
	}
}

func cohortFlags(f *pflag.FlagSet, c *configs.Config) {
	o := &c.Ownership
	bind(f.BoolVar, &o.PlayOut, "play-out", "guess an ending for resigned and other unfinished games, and use them too")
	bind(f.BoolVar, &o.IncludeResigned, "include-resigned",
		"judge resigned games on their settled points only (biased: prefer --play-out)")
}

func groupFlags(f *pflag.FlagSet, c *configs.Config) {
	bind(f.StringVar, &c.Tune.By, "by",
		"also answer for `groups` of games: "+strings.Join(job.Groupings, ", ")+", or a CSV file")
	bind(f.StringVar, &c.Tune.Reference, "reference", "compare the other groups with this `group` (default: the first)")
}

func engineFlags(f *pflag.FlagSet, c *configs.Config) {
	o := &c.Ownership
	bind(f.StringVar, &o.KataGoModel, "katago-model", "KataGo's network `file`")
	bind(f.StringVar, &o.KataGoCommand, "katago-command", "the KataGo `program`")
	bind(f.IntVar, &o.KataGoVisits, "katago-visits", "KataGo's visits for a position")
	bind(f.StringVar, &o.GTPCommand, "gtp-command", "a GTP engine's `command`, such as \"gnugo --mode gtp\"")
	bind(f.Float64Var, &o.EngineTimeout, "engine-timeout", "the `seconds` that an engine may take for a position")
}

// studyFlags choose the positions and points that are scored.
func studyFlags(f *pflag.FlagSet, c *configs.Config) {
	t := &c.Tune
	bind(f.StringVar, &t.Target, "target",
		"score area, or territory to leave out points that end under living stones")
	bind(f.StringVar, (*string)(&t.Moves), "moves", "score only the positions at these moves, as `A:B`")
	bind(f.IntVar, &t.SampleEvery, "sample-every",
		"score every `N`th position (default: about a million in all, fewer for slow models)")
	bind(f.IntVar, &t.MaxGames, "max-games", "use at most `N` games, sampled at random")
	bind(f.Float64Var, &t.Holdout, "holdout", "the `share` of games that a tuning holds out of its search")
}
