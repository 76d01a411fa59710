package folder

import (
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/measure/outlook"
	"github.com/seiryoku-go/seiryoku/internal/score"
)

// What a chunk stages for the run's last step.
var (
	StagedGames = declare[StagedGame]("staged-games", Staged, 2)
	StagedKeys  = declare[StagedKey]("staged-keys", Staged, 2)
)

// StagedKey is what the last step must know of all games before it pools the first.
type StagedKey struct {
	Fingerprint string `column:"fingerprint"`
	CopyKey     string `column:"copy_key"`
	CopyRank    int32  `column:"copy_rank"`
	// These are set only for a game that has a Style.
	BlackPlayer string `column:"black_player"`
	WhitePlayer string `column:"white_player"`
	Width       int32  `column:"board_width"`
	Height      int32  `column:"board_height"`
}

// StagedGame is a row of games before duplicates are settled, with the game's share
// of each summarising table, so that the last step need not read the per-move tables.
type StagedGame struct {
	Game
	// These are indexed by model_id. Tallies is empty for a game with no ownership, and Classes without --classes.
	Tallies []score.Breakdown `column:"tallies,binary"`
	Classes []ClassCounts     `column:"classes,binary"`
	ByMove  []MoveTally       `column:"by_move,binary"`
	// With --outlook, Outlooks has the counts at the end of each bin of moves,
	// and Style those at StyleMove of an even game.
	Outlooks []outlook.Counts `column:"outlooks,binary"`
	Style    []outlook.Counts `column:"style,binary"`
}

// Key gives the game's StagedKey.
func (g *StagedGame) Key() StagedKey {
	key := StagedKey{Fingerprint: g.Fingerprint, CopyKey: g.CopyKey(), CopyRank: CopyRank(g.Cohort)}
	if len(g.Style) > 0 {
		key.BlackPlayer, key.WhitePlayer, key.Width, key.Height = g.BlackPlayer, g.WhitePlayer, g.BoardWidth, g.BoardHeight
	}
	return key
}

// MoveTally is one model's counts on area, over one bin of score.MovesPerBin moves.
type MoveTally struct {
	ModelID, Bin int32
	score.Tally
}

// ClassCounts is indexed by phase, and by the classes that an empty point can have.
type ClassCounts [len(score.Phases)][influence.Pass]ClassCount

// ClassCount is the moves played in a class, and the empty points in it before each move.
type ClassCount struct {
	Moves, Points int64
	// Matched adds up, over all moves, the class's share of the points that match the move, in units of 1/MatchedUnit.
	Matched int64
}

// MatchedUnit keeps shares whole, so that their sum does not depend on its order.
const MatchedUnit = 1 << 20

// Add adds other to c.
func (c *ClassCount) Add(other ClassCount) {
	c.Moves += other.Moves
	c.Points += other.Points
	c.Matched += other.Matched
}
