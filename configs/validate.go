package configs

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/record"
)

// Validate reports the first senseless value, naming its key. Whether a tuning can search
// what Tune asks for is left to Space, since other jobs may share the config.
func (c Config) Validate() error {
	err := cmp.Or(c.validateModelKeys(), c.validateOutput(),
		c.Ownership.validate(), c.Filter.validate(), c.Tune.validate())
	if err != nil {
		return err
	}
	_, err = c.Specs()
	return err
}

func (c Config) validateModelKeys() error {
	var problems []error
	check := func(key, parameter string, values ...float64) {
		for _, value := range values {
			_, err := influence.Spec{}.With(parameter, value).Resolve()
			problems = append(problems, named(key, err))
		}
	}
	check("exponents", "exponent", c.Exponents...)
	check("radius", "radius", c.Radius)
	check("radii", "radius", c.Radii...)
	return cmp.Or(cmp.Or(problems...),
		oneOf("edge", c.Edge, "none", "mirror", "normalize"),
		oneOf("walls", c.Walls, "none", "block"),
		oneOf("strength", c.Strength, "none", "fitted"))
}

func (c Config) validateOutput() error {
	return cmp.Or(
		named("encoding", record.CheckEncoding(c.Encoding)),
		within("maps_every", c.MapsEvery, 0, math.MaxInt32),
		within("positions_every", c.PositionsEvery, 0, math.MaxInt32),
		oneOf("format", c.Format, "parquet", "arrow"),
		within("chunk_files", c.ChunkFiles, 1, 100_000))
}

func (o Ownership) validate() error {
	switch {
	case o.Source == "katago" && o.KataGoModel == "":
		return errors.New("ownership.katago_model: KataGo needs a network file (--katago-model), as katagotraining.org has")
	case o.PlayOut && o.IncludeResigned:
		return errors.New("ownership.play_out: --play-out judges resigned games too, so leave out --include-resigned")
	case o.Source == "gtp" && strings.TrimSpace(o.GTPCommand) == "":
		return errors.New(`ownership.gtp_command: name the engine, as in --gtp-command "gnugo --mode gtp"`)
	}
	return cmp.Or(
		oneOf("ownership.source", o.Source, "playouts", "katago", "gtp"),
		within("ownership.playouts", o.Playouts, 0, 10_000),
		within("ownership.katago_visits", o.KataGoVisits, 1, 1_000_000),
		within("ownership.engine_timeout", o.EngineTimeout, 0.01, 86_400))
}

func (f Filter) validate() error {
	inAName := func(r rune) bool { return r != ',' && !unicode.IsSpace(r) }
	for name := range strings.SplitSeq(f.Player, ";") {
		if f.Player != "" && !strings.ContainsFunc(name, inAName) {
			return fmt.Errorf("filter.player: %q is no name", name)
		}
	}
	_, boardErr := f.Board.Size()
	return cmp.Or(
		f.Years.validate("filter.years"),
		named("filter.board", boardErr),
		f.Handicap.validate("filter.handicap"),
		within("filter.sample", f.Sample, 0, math.MaxInt32))
}

func (t Tune) validate() error {
	_, rangeErr := parseRanges(t.Range)
	return cmp.Or(
		rangeErr,
		oneOf("tune.objective", t.Objective, "accuracy", "brier", "logloss"),
		oneOf("tune.target", t.Target, "area", "territory"),
		t.Moves.validate("tune.moves"),
		within("tune.holdout", t.Holdout, 0, 0.9),
		within("tune.sample_every", t.SampleEvery, 0, math.MaxInt32),
		within("tune.max_games", t.MaxGames, 1, math.MaxInt32),
		within("tune.sensitivity_games", t.SensitivityGames, 0, math.MaxInt32),
		within("tune.tolerance", t.Tolerance, 0, 1))
}

func (s Span) validate(key string) error {
	_, _, err := s.Bounds()
	return named(key, err)
}

func named(key string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", key, err)
}

func oneOf(key, value string, allowed ...string) error {
	if slices.Contains(allowed, value) {
		return nil
	}
	return fmt.Errorf("%s: %q is not one of %s", key, value, strings.Join(allowed, ", "))
}

func within[T int | float64](key string, value, low, high T) error {
	if value >= low && value <= high {
		return nil
	}
	plain := func(n T) string { return strconv.FormatFloat(float64(n), 'f', -1, 64) }
	return fmt.Errorf("%s: %v is not between %s and %s", key, value, plain(low), plain(high))
}
