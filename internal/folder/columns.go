package folder

import (
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/internal/table"
	"github.com/seiryoku-go/seiryoku/stats"
)

// Accuracy is pooled counts and their ratio.
type Accuracy struct {
	Judged   int64               `column:"judged"`
	Hits     int64               `column:"hits"`
	Misses   int64               `column:"misses"`
	Accuracy table.Null[float64] `column:"accuracy"`
}

// AccuracyOf gives a tally's columns.
func AccuracyOf(t score.Tally) Accuracy {
	return Accuracy{t.Judged, t.Hits, t.Misses, table.Number(t.Credit() / float64(t.Judged))}
}

// Gain is a paired difference and its 95% interval. Positive is better.
type Gain struct {
	Gain table.Null[float64] `column:"gain"`
	Low  table.Null[float64] `column:"gain_low"`
	High table.Null[float64] `column:"gain_high"`
}

// GainOf gives an estimate's columns, which are null without data.
func GainOf(e stats.Estimate) Gain {
	return Gain{table.Number(e.Value), table.Number(e.Low), table.Number(e.High)}
}
