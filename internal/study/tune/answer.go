package tune

import (
	"math"
	"slices"
	"strings"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/internal/table"
	"github.com/seiryoku-go/seiryoku/stats"
)

// Interval is a low and a high value, or nil for none.
type Interval []float64

// intervalOf is nil for an estimate that has none.
func intervalOf(e stats.Estimate) Interval {
	if math.IsNaN(e.Low) {
		return nil
	}
	return Interval{e.Low, e.High}
}

// end gives the low or the high one as a column.
func (i Interval) end(index int) table.Null[float64] {
	if i == nil {
		return table.Null[float64]{}
	}
	return table.Some(i[index])
}

// Answer is a tuning's answer, as the manifest holds it and `tune --json` prints it.
type Answer struct {
	Objective string `json:"objective"`
	study.Data
	// Parameter is the names that were searched, with commas between them, or "shape".
	Parameter string `json:"parameter"`

	TrainGames   int `json:"train_games"`
	HeldOutGames int `json:"held_out_games"`

	// Model names the Winner.
	Model  string         `json:"model"`
	Family string         `json:"family"`
	Winner influence.Spec `json:"winner"`
	// These are by parameter. Region is the extent of the candidates that are nearly as good.
	Best      map[string]float64  `json:"best"`
	Intervals map[string]Interval `json:"intervals"`
	Ranges    map[string]Interval `json:"ranges"`
	Region    map[string]Interval `json:"region"`

	// These repeat the above for the Main parameter.
	BestExponent *float64 `json:"best_exponent"`
	BestBase     *float64 `json:"best_base"`
	Range        Interval `json:"range"`
	Interval     Interval `json:"interval"`
	NearlyAsGood Interval `json:"nearly_as_good"`

	Tolerance  float64 `json:"tolerance"`
	AtRangeEnd bool    `json:"at_range_end"`
	FlatAtEnd  bool    `json:"flat_at_end"`

	// HeldOut and Gains are missing if no game was held out.
	HeldOut *Measured `json:"held_out"`
	Gains   []Gain    `json:"gains"`
	// Rivals are a shape's: the best power law and the best exponential decay.
	Rivals []Rival `json:"rivals,omitempty"`
}

// Parameters lists the names that were searched. A shape has none.
func (t *Answer) Parameters() []string {
	if t.Parameter == "shape" {
		return nil
	}
	return strings.Split(t.Parameter, ",")
}

// Main is the exponent or the base if one was searched, or else the first parameter.
func (t *Answer) Main() string {
	names := strings.Split(t.Parameter, ",")
	return names[max(slices.Index(names, "exponent"), slices.Index(names, "base"), 0)]
}

// Measured is a value with its 95% interval.
type Measured struct {
	Value    float64  `json:"value"`
	Interval Interval `json:"interval"`
}

// Gain is how much better the winner did on held-out games than a power law.
type Gain struct {
	Exponent float64 `json:"exponent"`
	// Radius is 0 in the answers of formats 1 to 3.
	Radius float64 `json:"radius,omitempty"`
	Measured
}

// Rival is the best model of another family, on the same games.
type Rival struct {
	Model        influence.Spec `json:"model"`
	Interval     Interval       `json:"interval"`
	NearlyAsGood Interval       `json:"nearly_as_good"`
	// HeldOut is its score, and Gain the winner's over it. They are missing if no game was held out.
	HeldOut *Measured `json:"held_out"`
	Gain    *Measured `json:"gain"`
}

// dropThinIntervals removes those of too few games, which the answers of formats 1 to 3 hold.
func (t *Answer) dropThinIntervals() {
	if t.TrainGames < stats.FewestGames {
		t.Interval = nil
		for name := range t.Intervals {
			t.Intervals[name] = nil
		}
	}
	if t.HeldOut != nil && t.HeldOutGames < stats.FewestGames {
		t.HeldOut.Interval = nil
		for i := range t.Gains {
			t.Gains[i].Interval = nil
		}
	}
}
