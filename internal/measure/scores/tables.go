package scores

import (
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

// The tables with rows for each game.
var (
	Scores     = folder.Declare[Score]("scores", 1)
	Breakdowns = folder.Declare[Breakdown]("breakdown", 1)
)

// The tables that pool games.
var (
	Summaries   = folder.Declare[Summary]("summary", 1)
	Differences = folder.Declare[Difference]("differences", 1)
	ByMoves     = folder.Declare[ByMove]("by_move", 1)
	ByLines     = folder.Declare[ByLine]("by_line", 1)
)

// Score is a row of scores.
type Score struct {
	GameID      int64 `column:"game_id"`
	Move        int32 `column:"move"`
	ModelID     int32 `column:"model_id"`
	Judged      int32 `column:"judged"`
	Hits        int32 `column:"hits"`
	Misses      int32 `column:"misses"`
	BlackPoints int32 `column:"black_points"`
	WhitePoints int32 `column:"white_points"`
}

// Breakdown is a row of breakdown.
type Breakdown struct {
	GameID          int64  `column:"game_id"`
	ModelID         int32  `column:"model_id"`
	Phase           string `column:"phase"`
	Line            int32  `column:"line"`
	Judged          int32  `column:"judged"`
	Hits            int32  `column:"hits"`
	Misses          int32  `column:"misses"`
	TerritoryJudged int32  `column:"territory_judged"`
	TerritoryHits   int32  `column:"territory_hits"`
	TerritoryMisses int32  `column:"territory_misses"`
}

// Subject says which games and model a summarising row is about.
type Subject struct {
	ModelID int32  `column:"model_id"`
	Board   string `column:"board"`
	Cohort  string `column:"cohort"`
}

// Summary is a row of summary.
type Summary struct {
	Subject
	Target string `column:"target"`
	Phase  string `column:"phase"`
	Games  int64  `column:"games"`
	folder.Accuracy
	Low  table.Null[float64] `column:"accuracy_low"`
	High table.Null[float64] `column:"accuracy_high"`
}

// Difference is a row of differences.
type Difference struct {
	Subject
	Target     string `column:"target"`
	Phase      string `column:"phase"`
	BaselineID int32  `column:"baseline_id"`
	folder.Gain
}

// ByMove is a row of by_move.
type ByMove struct {
	Subject
	FirstMove int32 `column:"first_move"`
	LastMove  int32 `column:"last_move"`
	Games     int64 `column:"games"`
	folder.Accuracy
}

// ByLine is a row of by_line.
type ByLine struct {
	Subject
	Line int32 `column:"line"`
	folder.Accuracy
}
