package compare

import (
	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

// The tables of a comparison, besides study.Profiles.
var (
	Standings        = folder.Declare[Standing]("comparison", 2)
	Coverages        = folder.Declare[Coverage]("coverage", 2)
	WorstPositions   = folder.Declare[WorstPosition]("worst", 2)
	ComparisonGames  = folder.Declare[ComparisonGame]("comparison_games", 3)
	ComparisonGroups = folder.Declare[ComparisonGroup]("comparison_groups", 3)
	ComparisonSlices = folder.Declare[ComparisonSlice]("comparison_slices", 4)
	ComparisonPoints = folder.Declare[ComparisonPoint]("comparison_points", 4)
	Reliabilities    = folder.Declare[Reliability]("reliability", 4)
)

// Standing is a row of comparison: one model in one phase.
type Standing struct {
	Name      string `column:"name"`
	Family    string `column:"family"`
	Phase     string `column:"phase"`
	Games     int64  `column:"games"`
	Positions int64  `column:"positions"`
	folder.Accuracy
	AccuracyLow  table.Null[float64] `column:"accuracy_low"`
	AccuracyHigh table.Null[float64] `column:"accuracy_high"`
	folder.Gain
	Brier            table.Null[float64] `column:"brier"`
	LogLoss          table.Null[float64] `column:"logloss"`
	Coverage         table.Null[float64] `column:"coverage"`
	Precision        table.Null[float64] `column:"precision"`
	PrecisionAt25    table.Null[float64] `column:"precision_at_25"`
	PrecisionAt50    table.Null[float64] `column:"precision_at_50"`
	BrierLow         table.Null[float64] `column:"brier_low" since:"3"`
	BrierHigh        table.Null[float64] `column:"brier_high" since:"3"`
	LogLossLow       table.Null[float64] `column:"logloss_low" since:"3"`
	LogLossHigh      table.Null[float64] `column:"logloss_high" since:"3"`
	CalibrationError table.Null[float64] `column:"calibration_error" since:"4"`
	Scale            table.Null[float64] `column:"scale" since:"4"`
}

// ComparisonGame is a row of comparison_games.
type ComparisonGame struct {
	GameID      int64               `column:"game_id"`
	Fingerprint string              `column:"fingerprint"`
	Name        string              `column:"name"`
	Judged      int32               `column:"judged"`
	Hits        int32               `column:"hits"`
	Misses      int32               `column:"misses"`
	Brier       table.Null[float64] `column:"brier_sum"`
	LogLoss     table.Null[float64] `column:"logloss_sum"`
}

// ComparisonGroup is a row of comparison_groups.
type ComparisonGroup struct {
	study.GroupColumns
	Name         string              `column:"name"`
	Accuracy     table.Null[float64] `column:"accuracy"`
	AccuracyLow  table.Null[float64] `column:"accuracy_low"`
	AccuracyHigh table.Null[float64] `column:"accuracy_high"`
	folder.Gain
	study.GroupDifference
}

// ComparisonSlice is a row of comparison_slices.
type ComparisonSlice struct {
	study.SliceColumns
	Name string `column:"name"`
	folder.Accuracy
	AccuracyLow  table.Null[float64] `column:"accuracy_low"`
	AccuracyHigh table.Null[float64] `column:"accuracy_high"`
	Share        table.Null[float64] `column:"share_of_errors"`
	ShareLow     table.Null[float64] `column:"share_of_errors_low"`
	ShareHigh    table.Null[float64] `column:"share_of_errors_high"`
	folder.Gain
}

// ComparisonPoint is a row of comparison_points.
type ComparisonPoint struct {
	Name string `column:"name"`
	X    int32  `column:"x"`
	Y    int32  `column:"y"`
	folder.Accuracy
}

// Reliability is a row of reliability.
type Reliability struct {
	Name     string  `column:"name"`
	Stated   float64 `column:"stated"`
	Observed float64 `column:"observed"`
	Judged   int64   `column:"judged"`
}

// Coverage is a row of coverage.
type Coverage struct {
	Name      string  `column:"name"`
	Coverage  float64 `column:"coverage"`
	Precision float64 `column:"precision"`
}

// WorstPosition is a row of worst.
type WorstPosition struct {
	GameID int64       `column:"game_id"`
	Source string      `column:"source"`
	Move   int32       `column:"move"`
	ToMove board.Color `column:"to_move"`
	folder.Accuracy
	Stones    []board.Color `column:"stones,binary"`
	Influence []float32     `column:"influence"`
	Ownership []board.Color `column:"ownership"`
}
