package folder

import (
	"strings"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

// The tables that hold the games themselves.
var (
	Games     = Declare[Game]("games", 1)
	Rejects   = Declare[Reject]("rejects", 1)
	Moves     = Declare[Move]("moves", 1)
	Positions = Declare[Position]("positions", 1)
	Maps      = declare[Map]("maps", ByBoard, 1)

	// StagedGames are the rows of games before duplicates are settled.
	StagedGames = DeclareStaged[Game]("games")
)

// Game is a row of games.
type Game struct {
	GameID       int64               `column:"game_id"`
	Source       string              `column:"source"`
	GameIndex    int32               `column:"game_index"`
	Fingerprint  string              `column:"fingerprint"`
	IsDuplicate  bool                `column:"is_duplicate"`
	BoardWidth   int32               `column:"board_width"`
	BoardHeight  int32               `column:"board_height"`
	BlackPlayer  string              `column:"black_player,null"`
	WhitePlayer  string              `column:"white_player,null"`
	BlackRank    string              `column:"black_rank,null"`
	WhiteRank    string              `column:"white_rank,null"`
	Event        string              `column:"event,null"`
	Date         string              `column:"date,null"`
	Year         table.Null[int32]   `column:"year"`
	Komi         table.Null[float64] `column:"komi"`
	Handicap     int32               `column:"handicap"`
	Rules        string              `column:"rules,null"`
	ResultRaw    string              `column:"result_raw,null"`
	Winner       game.Winner         `column:"winner,null"`
	Margin       table.Null[float64] `column:"margin"`
	RecordedLead table.Null[float64] `column:"recorded_lead"`
	Ending       game.Ending         `column:"ending"`
	MoveCount    int32               `column:"move_count"`
	BlackStones  int32               `column:"black_stones"`
	WhiteStones  int32               `column:"white_stones"`
	SetupBlack   []board.Point       `column:"setup_black"`
	SetupWhite   []board.Point       `column:"setup_white"`
	LaterSetup   []int32             `column:"later_setup"`
	FinalStones  []board.Color       `column:"final_stones,binary"`
	Warnings     []string            `column:"warnings"`
	ComputedLead table.Null[float64] `column:"computed_lead"`
	GameOwnership

	TrimmedFingerprint string            `column:"trimmed_fingerprint,null" since:"3"`
	Input              string            `column:"input" since:"3"`
	BlackDan           table.Null[int32] `column:"black_dan" since:"3"`
	WhiteDan           table.Null[int32] `column:"white_dan" since:"3"`
	BlackPro           table.Null[bool]  `column:"black_pro" since:"3"`
	WhitePro           table.Null[bool]  `column:"white_pro" since:"3"`
}

// Fingerprints gives the game's own, and the key that all its copies share, also those with other closing passes.
func (g *Game) Fingerprints() (own, key game.Fingerprint, err error) {
	if own, err = game.ParseFingerprint(g.Fingerprint); err != nil || g.TrimmedFingerprint == "" {
		return own, own, err
	}
	key, err = game.ParseFingerprint(g.TrimmedFingerprint)
	return own, key, err
}

// WasFinished reports whether the record claims to be played to its end. If so, it was judged, or has a warning
// that says why not.
func (g *Game) WasFinished() bool { return g.Cohort == Counted || g.OwnershipWarning != "" }

// Size is the game's board.
func (g *Game) Size() board.Size {
	return board.Size{Width: int(g.BoardWidth), Height: int(g.BoardHeight)}
}

// Header is a game with no setup and no moves, and all else that the row holds of its record.
func (g *Game) Header() *game.Game {
	warnings := g.Warnings
	if g.OwnershipWarning != "" && len(warnings) > 0 { // It was added to the record's own.
		warnings = warnings[:len(warnings)-1]
	}
	return &game.Game{
		Size: g.Size(), BlackPlayer: g.BlackPlayer, WhitePlayer: g.WhitePlayer,
		BlackRank: g.BlackRank, WhiteRank: g.WhiteRank, Event: g.Event, Date: g.Date, Year: int(g.Year.Value),
		Komi: g.Komi.Value, HasKomi: g.Komi.Valid, Handicap: int(g.Handicap), Rules: g.Rules, Warnings: warnings,
		Result: game.Result{
			Raw: g.ResultRaw, Winner: g.Winner, Ending: g.Ending, Margin: g.Margin.Value, HasMargin: g.Margin.Valid,
		},
	}
}

// GameOwnership is the part of a Game that says who owns each point at the end.
type GameOwnership struct {
	Ownership        []board.Color     `column:"ownership,null"`
	DeadStones       []board.Point     `column:"dead_stones,null"`
	OwnershipSource  string            `column:"ownership_source,null"`
	OwnershipRaw     []float32         `column:"ownership_raw,null"`
	OwnershipWarning string            `column:"ownership_warning,null"`
	OwnershipKey     string            `column:"ownership_key,null"`
	Cohort           string            `column:"cohort,null"`
	TerritoryLead    table.Null[int32] `column:"territory_lead"`
	AreaLead         table.Null[int32] `column:"area_lead"`
	DoubtfulPoints   table.Null[int32] `column:"doubtful_points" since:"2"`
	OwnershipVersion table.Null[int32] `column:"ownership_version" since:"4"`
}

// EngineFailed reports whether an engine crashed or hung on the game, which then stays unjudged.
func (o *GameOwnership) EngineFailed() bool {
	return strings.HasPrefix(o.OwnershipWarning, "engine_failed")
}

// WantsEnding reports whether --play-out gives the game an ending.
func (o *GameOwnership) WantsEnding() bool {
	return (o.Cohort == "" || o.Cohort == Resigned) && !o.EngineFailed() && !strings.HasPrefix(o.OwnershipWarning, StonesMissing)
}

// StonesMissing is the code of the ownership_warning of a game that is never judged or played out.
const StonesMissing = "stones_missing"

// The values of cohort.
const (
	Counted   = "counted"
	PlayedOut = "played_out"
	// Resigned games were judged on their settled points. Only folders of format 3 and before have any.
	Resigned = "resigned"
)

// Reject is a row of rejects.
type Reject struct {
	Source    string `column:"source"`
	GameIndex int32  `column:"game_index"`
	Reason    string `column:"reason"`
	Message   string `column:"message"`
}

// Move is a row of moves.
type Move struct {
	GameID   int64             `column:"game_id"`
	Move     int32             `column:"move"`
	Color    board.Color       `column:"color"`
	X        table.Null[int32] `column:"x"`
	Y        table.Null[int32] `column:"y"`
	Captures int32             `column:"captures"`
}

// Position is a row of positions.
type Position struct {
	GameID int64         `column:"game_id"`
	Move   int32         `column:"move"`
	Stones []board.Color `column:"stones,binary"`
	ToMove board.Color   `column:"to_move" since:"2"`
}

// Map is a row of maps.
type Map struct {
	GameID    int64         `column:"game_id"`
	Move      int32         `column:"move"`
	ModelID   int32         `column:"model_id"`
	Stones    []board.Color `column:"stones,binary"`
	Influence []float32     `column:"influence,fixed"`
	ToMove    board.Color   `column:"to_move" since:"2"`
}

// CopyRank orders the copies of a game by their cohort. The first with the lowest rank is the one that counts.
func CopyRank(cohort string) int32 {
	switch cohort {
	case Counted:
		return 0
	case "":
		return 2
	}
	return 1
}
