package study

import (
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/table"
	"github.com/seiryoku-go/seiryoku/stats"
)

// Profiles is a table of several studies.
var Profiles = folder.Declare[ProfileRow]("profiles", 2)

// GroupColumns says which of the groups of --by a row is about.
type GroupColumns struct {
	Label string `column:"group"`
	Extent
}

// SliceColumns says which slice a row is about.
type SliceColumns struct {
	Slicing string `column:"slicing"`
	Slice   string `column:"slice"`
	Extent
}

// Extent is how much data a group or a slice has.
type Extent struct {
	Games       int64 `column:"games"`
	Positions   int64 `column:"positions"`
	TooFewGames bool  `column:"too_few_games"`
}

// GroupDifference is an answer less that of the reference group or slice, with its 95% interval.
type GroupDifference struct {
	Difference     table.Null[float64] `column:"difference"`
	DifferenceLow  table.Null[float64] `column:"difference_low"`
	DifferenceHigh table.Null[float64] `column:"difference_high"`
}

// ProfileRow is a row of profiles.
type ProfileRow struct {
	Name  string `column:"name"`
	By    string `column:"kind"`
	First int32  `column:"first"`
	Last  int32  `column:"last"`
	Games int64  `column:"games"`
	folder.Accuracy
	folder.Gain `since:"4"`
}

// DifferenceOf gives an estimate's columns, which are null without data.
func DifferenceOf(e stats.Estimate) GroupDifference {
	return GroupDifference{table.Number(e.Value), table.Number(e.Low), table.Number(e.High)}
}

// ExtentOf describes so many games and positions.
func ExtentOf(games int, positions int64) Extent {
	return Extent{int64(games), positions, games < stats.FewestGames}
}
