package outlook

import (
	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

// The tables of --outlook.
var (
	Outlooks       = folder.Declare[Outlook]("outlook", 2)
	OutlookByMoves = folder.Declare[OutlookByMove]("outlook_by_move", 2)
	Styles         = folder.Declare[Style]("styles", 2)
)

// Outlook is a row of outlook.
type Outlook struct {
	GameID      int64 `column:"game_id"`
	Move        int32 `column:"move"`
	BlackSecure int32 `column:"black_secure"`
	WhiteSecure int32 `column:"white_secure"`
	BlackMoyo   int32 `column:"black_moyo"`
	WhiteMoyo   int32 `column:"white_moyo"`
}

// OutlookByMove is a row of outlook_by_move.
type OutlookByMove struct {
	Board       string              `column:"board"`
	Move        int32               `column:"move"`
	Zone        string              `column:"zone"`
	Games       int64               `column:"games"`
	Points      float64             `column:"points"`
	PointsLow   table.Null[float64] `column:"points_low"`
	PointsHigh  table.Null[float64] `column:"points_high"`
	JudgedGames int64               `column:"judged_games"`
	Kept        table.Null[float64] `column:"kept"`
	KeptLow     table.Null[float64] `column:"kept_low"`
	KeptHigh    table.Null[float64] `column:"kept_high"`
}

// Style is a row of styles.
type Style struct {
	Board      string              `column:"board"`
	By         string              `column:"kind"`
	Name       string              `column:"name"`
	Move       int32               `column:"move"`
	BlackGames int64               `column:"black_games"`
	WhiteGames int64               `column:"white_games"`
	Moyo       float64             `column:"moyo"`
	MoyoLow    table.Null[float64] `column:"moyo_low"`
	MoyoHigh   table.Null[float64] `column:"moyo_high"`
	Secure     float64             `column:"secure"`
	SecureLow  table.Null[float64] `column:"secure_low"`
	SecureHigh table.Null[float64] `column:"secure_high"`
}

// styleMove is the one move at which styles are compared: the last of the opening.
func styleMove(size board.Size) int {
	_, last := score.PhaseMoves(0, size, size.Points())
	return max(last, 1)
}

// binsOf is how many multiples of score.MovesPerBin outlook_by_move has at most.
func binsOf(size board.Size) int { return size.Points() / score.MovesPerBin }
