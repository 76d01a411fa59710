package tune

import (
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

// The tables of a tuning.
var (
	Curves        = folder.Declare[Curve]("curve", 1)
	CurveGames    = folder.Declare[CurveGame]("curve_games", 1)
	Sensitivities = folder.Declare[Sensitivity]("sensitivity", 1)
	Calibrations  = folder.Declare[Calibration]("calibration", 1)
	Kernels       = folder.Declare[Kernel]("kernel", 2)
	TunedGroups   = folder.Declare[TunedGroup]("groups", 3)
	TunedSlices   = folder.Declare[TunedSlice]("slices", 4)
)

// Candidate has the two parameters that have columns of their own, where the model takes them.
type Candidate struct {
	Exponent table.Null[float64] `column:"exponent"`
	Base     table.Null[float64] `column:"base"`
}

// ObjectiveScore is the tuning objective with its 95% interval.
type ObjectiveScore struct {
	Score     table.Null[float64] `column:"score"`
	ScoreLow  table.Null[float64] `column:"score_low"`
	ScoreHigh table.Null[float64] `column:"score_high"`
}

// Curve is a row of curve.
type Curve struct {
	Candidate
	Split  string              `column:"split"`
	Games  int64               `column:"games"`
	Judged int64               `column:"judged"`
	Hits   int64               `column:"hits"`
	Misses int64               `column:"misses"`
	Scale  table.Null[float64] `column:"scale"`
	Loss   table.Null[float64] `column:"loss"`
	ObjectiveScore
	folder.Gain
	CandidateID int32  `column:"candidate_id" since:"2"`
	Model       string `column:"model" since:"2"`
	Parameters  string `column:"parameters,null" since:"2"`
}

// CurveGame is a row of curve_games.
type CurveGame struct {
	GameID      int64  `column:"game_id"`
	Fingerprint string `column:"fingerprint"`
	Candidate
	Split       string              `column:"split"`
	Judged      int32               `column:"judged"`
	Hits        int32               `column:"hits"`
	Misses      int32               `column:"misses"`
	Loss        table.Null[float64] `column:"loss"`
	CandidateID int32               `column:"candidate_id" since:"2"`
}

// Sensitivity is a row of sensitivity.
type Sensitivity struct {
	Factor    string `column:"factor"`
	Level     string `column:"level"`
	Objective string `column:"objective"`
	Target    string `column:"target"`
	Games     int64  `column:"games"`
	Positions int64  `column:"positions"`
	Candidate
	Low   table.Null[float64] `column:"optimum_low"`
	High  table.Null[float64] `column:"optimum_high"`
	AtEnd bool                `column:"at_range_end"`
	ObjectiveScore
	folder.Gain
	GamesRead    table.Null[int32]   `column:"games_read"`
	GamesCounted table.Null[int32]   `column:"games_counted"`
	CountedShare table.Null[float64] `column:"counted_share"`
	Parameter    string              `column:"parameter" since:"2"`
	Optimum      float64             `column:"optimum" since:"2"`
}

// TunedGroup is a row of groups.
type TunedGroup struct {
	study.GroupColumns
	Optimum
}

// TunedSlice is a row of slices.
type TunedSlice struct {
	study.SliceColumns
	Optimum
}

// Optimum is the best value of one parameter in a group or a slice.
type Optimum struct {
	Parameter string              `column:"parameter"`
	Value     table.Null[float64] `column:"optimum"`
	Low       table.Null[float64] `column:"optimum_low"`
	High      table.Null[float64] `column:"optimum_high"`
	AtEnd     bool                `column:"at_range_end"`
	study.GroupDifference
}

// Calibration is a row of calibration.
type Calibration struct {
	Candidate
	Edge          string              `column:"edge"`
	Line          int32               `column:"line"`
	InfluenceLow  table.Null[float64] `column:"influence_low"`
	InfluenceHigh table.Null[float64] `column:"influence_high"`
	Judged        int64               `column:"judged"`
	BlackOwned    int64               `column:"black_owned"`
	BlackShare    float64             `column:"black_share"`
	Model         string              `column:"model" since:"2"`
}

// Kernel is a row of kernel.
type Kernel struct {
	DX       int32               `column:"dx"`
	DY       int32               `column:"dy"`
	Distance float64             `column:"distance"`
	Weight   float64             `column:"weight"`
	Low      table.Null[float64] `column:"weight_low"`
	High     table.Null[float64] `column:"weight_high"`
}
