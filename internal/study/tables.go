package study

import (
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

// Profiles is a table of several studies.
var Profiles = folder.Declare[ProfileRow]("profiles", 2)

// GroupColumns says which of the groups of --by a row is about.
type GroupColumns struct {
	Label       string `column:"group"`
	Games       int64  `column:"games"`
	Positions   int64  `column:"positions"`
	TooFewGames bool   `column:"too_few_games"`
}

// GroupDifference is a group's answer less the reference group's, with its 95% interval.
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
}
