package record

import "fmt"

// Limits, far above real use. A board's side is limited by board.MaxSide.
const (
	// MaxMoves limits the moves of a main line.
	MaxMoves = 20_000
	// MaxSetup limits the points that a main line sets or clears with AB, AW and AE.
	MaxSetup = 20_000
	// MaxNesting limits the depth of variations. Some servers nest once per move.
	MaxNesting = 50_000
	// MaxGames limits the game trees that Games takes from a slice. Stream has no such limit.
	MaxGames = 200_000
	// MaxGameSize limits the bytes that Stream holds for one game and the text around it.
	MaxGameSize = 64 << 20
	// MaxRefused ends a file in which this many games, and most so far, were refused.
	MaxRefused = 1_000
	// MaxText is the length in bytes at which a name or other header text is cut.
	MaxText = 1_000
)

// The values of Error.Reason.
const (
	ReasonNotSGF        = "not_sgf"
	ReasonTruncated     = "truncated"
	ReasonSyntax        = "bad_syntax"
	ReasonEmpty         = "empty_game"
	ReasonNotGo         = "not_go"
	ReasonBoardSize     = "bad_board_size"
	ReasonBadPoint      = "bad_point"
	ReasonOffBoard      = "off_board"
	ReasonTooManyMoves  = "too_many_moves"
	ReasonTooMuchSetup  = "too_much_setup"
	ReasonTooDeep       = "too_deep"
	ReasonTooLarge      = "file_too_large"
	ReasonTooManyGames  = "too_many_games"
	ReasonTooManyErrors = "too_many_errors"
)

// Error says why a game, or the rest of a file, was refused.
type Error struct {
	// Reason is one of the Reason constants.
	Reason string
	// Line counts from 1.
	Line    int
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }
