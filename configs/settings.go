package configs

import (
	"math"
	"strings"

	"github.com/seiryoku-go/seiryoku/influence"
)

// The topics of the settings below.
var (
	Models   = &Topic{"Models"}
	Seeding  = &Topic{"Games"}
	Reading  = &Topic{"Games"}
	Filters  = &Topic{"Games"}
	Judging  = &Topic{"Final ownership"}
	Engines  = &Topic{"Engines"}
	Writing  = &Topic{"What is stored"}
	Sampling = &Topic{"What is scored"}
	Grouping = &Topic{"What is scored"}
	// PerGame settings say which rows are stored for each game, and PerModel settings for each game and model.
	PerGame  = &Topic{"What is stored"}
	PerModel = &Topic{"What is stored"}
)

// Groupings are the values of tune.by that name no file.
var Groupings = []string{"cohort", "era", "decade", "rank", "handicap", "winner", "board", "input"}

// The defaults of the lists that models take.
var usualExponents, usualRadii = []float64{2, 2.4, 3}, []float64{13}

const most = math.MaxInt32

func init() {
	declareModels()
	declareStorage()
	declareOwnership()
	declareFilters()
	declareStudies()
}

func declareModels() {
	field(func(c *Config) *[]float64 { return &c.Exponents }, usualExponents, Setting{
		Key: "exponents", Common: true, Topic: Models, Parameter: "exponent",
		Help: "a `list` of exponents p, each for one model with influence 1/distance^p",
	})
	field(func(c *Config) *float64 { return &c.Radius }, usualRadii[0], Setting{
		Key: "radius", Common: true, Topic: Models, Parameter: "radius",
		Help: "the `distance` beyond which a stone has no influence", More: "Neighbouring points are 1 apart.",
	})
	field(func(c *Config) *[]float64 { return &c.Radii }, nil, Setting{
		Key: "radii", Topic: Models, Parameter: "radius",
		Help: "a `list` of radii, each combined with every exponent", More: "If any are given, they replace radius.",
	})
	field(func(c *Config) *string { return &c.Edge }, "none", Setting{
		Key: "edge", Common: true, Topic: Models, Parameter: "edge",
		Help: "the `fix` for weak influence near the edge: none, mirror or normalize",
		More: "mirror reflects the stones in the edges. normalize scales the values up, which changes no sign.",
	})
	field(func(c *Config) *string { return &c.Walls }, "none", Setting{
		Key: "walls", Topic: Models, Parameter: "walls", Help: "none, or `block` to stop influence at enemy stones",
	})
	field(func(c *Config) *string { return &c.Strength }, "none", Setting{
		Key: "strength", Topic: Models, Parameter: "strength",
		Help: "none, or `fitted` to weight each chain by its probability of living",
	})
	field(func(c *Config) *[]influence.Spec { return &c.Models }, nil, Setting{
		Key: "models", Topic: Models, Flag: NoFlag, Help: "other models, each in a table [[models]]",
		More: "A model takes any key that it leaves out from the keys above. docs/models.md lists the families.",
	})
}

func declareStorage() {
	field(func(c *Config) *int64 { return &c.Seed }, 1, Setting{
		Key: "seed", Common: true, Topic: Seeding, Harmless: true,
		Help: "the `seed` of every random choice",
		More: "Those are playouts, samples, held-out games and intervals. A job on a stored run takes that run's by default.",
	})
	field(func(c *Config) *string { return &c.Encoding }, "", Setting{
		Key: "encoding", Topic: Reading, Harmless: true,
		Help: "the `encoding` of records that name none and are not UTF-8, such as gbk (default: guess)",
	})
	field(func(c *Config) *int { return &c.MapsEvery }, 50, Setting{
		Key: "maps_every", Common: true, Topic: PerModel, Max: most,
		Help: "store the maps at every `N`th move; 0 stores none", More: "1 takes much disk space.",
	})
	field(func(c *Config) *int { return &c.PositionsEvery }, 5, Setting{
		Key: "positions_every", Topic: PerGame, Max: most, Help: "store the position at every `N`th move; 0 stores none",
		More: "With an even number, nearly all have Black to move.",
	})
	field(func(c *Config) *bool { return &c.Stagger }, false, Setting{
		Key: "stagger", Topic: PerGame, Help: "start storing each game's maps and positions at a random move",
		More: "Then it is not always the same player's turn.",
	})
	field(func(c *Config) *string { return &c.Format }, "parquet", Setting{
		Key: "format", Topic: Writing, Choices: []string{"parquet", "arrow"},
		Help: "the file `format` of the tables: parquet or arrow",
	})
	field(func(c *Config) *int { return &c.ChunkFiles }, 1000, Setting{
		Key: "chunk_files", Topic: PerGame, Min: 1, Max: 100_000, Help: "commit the work after every `N` record files",
		More: "Each such chunk adds a file to each table, and a stopped run repeats only its unfinished chunks.",
	})
}

func declareOwnership() {
	field(func(c *Config) *string { return &c.Ownership.Source }, "playouts", Setting{
		Key: "ownership.source", Topic: Judging, Flag: "ownership", Choices: []string{"playouts", "katago", "gtp"},
		Help: "the `judge` of a record with no territory marks: playouts, katago or gtp",
	})
	field(func(c *Config) *int { return &c.Ownership.Playouts }, 0, Setting{
		Key: "ownership.playouts", Topic: Judging, Max: 10_000, Help: "use at most `N` playouts in a round of judging; 0 means 128",
	})
	field(func(c *Config) *bool { return &c.Ownership.PlayOut }, false, Setting{
		Key: "ownership.play_out", Common: true, Topic: Judging,
		Help: "guess an ending for resigned and other unfinished games, and use them too",
	})
	field(func(c *Config) *string { return &c.Ownership.KataGoModel }, "", Setting{
		Key: "ownership.katago_model", Topic: Engines, Parameter: "katago_model", Help: "KataGo's network `file`",
	})
	field(func(c *Config) *string { return &c.Ownership.KataGoCommand }, "katago", Setting{
		Key: "ownership.katago_command", Topic: Engines, Parameter: "katago_command", Help: "the KataGo `program`",
	})
	field(func(c *Config) *int { return &c.Ownership.KataGoVisits }, 1, Setting{
		Key: "ownership.katago_visits", Topic: Engines, Parameter: "katago_visits", Min: 1, Max: 1_000_000,
		Help: "let KataGo spend `N` visits on a position",
	})
	field(func(c *Config) *string { return &c.Ownership.GTPCommand }, "", Setting{
		Key: "ownership.gtp_command", Topic: Engines, Parameter: "gtp_command",
		Help: "a GTP engine's `command`, such as \"gnugo --mode gtp\"", More: "It is not run through a shell.",
	})
	field(func(c *Config) *float64 { return &c.Ownership.EngineTimeout }, 120, Setting{
		Key: "ownership.engine_timeout", Topic: Engines, Parameter: "engine_timeout", Min: 0.01, Max: 86_400, Harmless: true,
		Help: "the `seconds` that an engine or a model's program may take for an answer",
	})
}

func declareFilters() {
	field(func(c *Config) *Span { return &c.Filter.Years }, "", Setting{
		Key: "filter.years", Common: true, Topic: Filters, Help: "take only these years, as `A:B`, A:, :B or A",
		More: "Games with no date are then left out.",
	})
	field(func(c *Config) *Board { return &c.Filter.Board }, "", Setting{
		Key: "filter.board", Common: true, Topic: Filters, Help: "take only this board `size`, such as 19 or 13x7",
	})
	field(func(c *Config) *Span { return &c.Filter.Handicap }, "", Setting{
		Key: "filter.handicap", Topic: Filters, Help: "take only these handicaps, as `A:B`; 0 for even games",
	})
	field(func(c *Config) *[]string { return &c.Filter.Players }, nil, Setting{
		Key: "filter.player", Common: true, Topic: Filters, Separators: ";", Help: "take only the games of the player of this `name`",
		More: "Give the name or whole words of it, in any letter case. List several for the games of any of them.",
	})
	field(func(c *Config) *string { return &c.Filter.Games }, "", Setting{
		Key: "filter.games", Common: true, Topic: Filters, Help: "take only the games whose fingerprints this `file` lists",
	})
	field(func(c *Config) *bool { return &c.Filter.SkipFitted }, false, Setting{
		Key: "filter.skip_fitted", Topic: Filters, Help: "leave out the games that the fitted models learnt from",
	})
	field(func(c *Config) *int { return &c.Filter.Sample }, 0, Setting{
		Key: "filter.sample", Common: true, Topic: Filters, Max: most, Help: "take a random sample of `N` distinct games",
		More: "It is drawn from those that pass the other filters. 0 takes all.",
	})
}

func declareStudies() {
	field(func(c *Config) *string { return &c.Study.Target }, "area", Setting{
		Key: "tune.target", Topic: Sampling, Choices: []string{"area", "territory"},
		Help: "the `points` to score: area, or territory to leave out those that end under living stones",
	})
	field(func(c *Config) *Span { return &c.Study.Moves }, "", Setting{
		Key: "tune.moves", Common: true, Topic: Sampling, Help: "score only the positions at these moves, as `A:B`",
	})
	field(func(c *Config) *int { return &c.Study.SampleEvery }, 0, Setting{
		Key: "tune.sample_every", Common: true, Topic: Sampling, Max: most,
		Help: "score every `N`th position (default: about a million in all, fewer for slow models)",
	})
	field(func(c *Config) *int { return &c.Study.MaxGames }, 50_000, Setting{
		Key: "tune.max_games", Common: true, Topic: Sampling, Min: 1, Max: most, Help: "use at most `N` games, sampled at random",
	})
	field(func(c *Config) *float64 { return &c.Study.Holdout }, 0.3, Setting{
		Key: "tune.holdout", Topic: Sampling, Max: 0.9, Help: "the `share` of games that a tuning holds out of its search",
	})
	field(func(c *Config) *string { return &c.Study.By }, "", Setting{
		Key: "tune.by", Common: true, Topic: Grouping,
		Help: "also answer for `groups` of games: " + strings.Join(Groupings, ", ") + ", or a CSV file",
	})
	field(func(c *Config) *string { return &c.Study.Reference }, "", Setting{
		Key: "tune.reference", Topic: Grouping, Help: "compare the other groups with this `group` (default: the first of 10 games or more)",
	})
}
