package record

import "fmt"

// Limits, far above real use. A board's side is limited by board.MaxSide.
const (
	MaxMoves    = 20_000   // Limit: Moves in a game
	MaxSetup    = 20_000   // Limit: Stones that a game sets up or clears
	MaxNesting  = 50_000   // Limit: Depth of variations, which some servers nest once per move
	MaxGames    = 200_000  // Limit: Games in a file that is read whole: GIB, NGF, UGF, or a small one that is compressed but not named so
	MaxGameSize = 64 << 20 // Limit: One game, or a stretch of text with no game
	MaxRefused  = 1_000    // Limit: Rejected games in one file, if they outnumber the rest
	MaxText     = 1_000    // Limit: Bytes in a name or other header value
)

// The values of Error.Reason.
const (
	ReasonNotSGF        = "not_sgf"         // Reject: The file holds no game in the format that its extension names.
	ReasonTruncated     = "truncated"       // Reject: A game stops inside a value or a node, or before the end that its format requires.
	ReasonSyntax        = "bad_syntax"      // Reject: A move or the JSON is malformed, the move numbers go backwards, or the beginning of a game is missing.
	ReasonEmpty         = "empty_game"      // Reject: An SGF game has no header, stones or moves, or a JSON object has no `moves`.
	ReasonNotGo         = "not_go"          // Reject: `GM` is not 1, so the record is of another game.
	ReasonBoardSize     = "bad_board_size"  // Reject: `SZ` is unreadable, or exceeds the limit.
	ReasonBadPoint      = "bad_point"       // Reject: The coordinates of a move or setup stone are not valid SGF.
	ReasonOffBoard      = "off_board"       // Reject: A move or setup stone is off the board.
	ReasonTooManyMoves  = "too_many_moves"  // Reject: The game has more moves than the limit.
	ReasonTooMuchSetup  = "too_much_setup"  // Reject: The game sets up more stones than the limit.
	ReasonTooDeep       = "too_deep"        // Reject: Its variations are nested beyond the limit.
	ReasonTooLarge      = "file_too_large"  // Reject: A game, or a stretch of text with no game, exceeds the limit.
	ReasonTooManyGames  = "too_many_games"  // Reject: The file exceeds the limit on games. If it is compressed, give it its true extension.
	ReasonTooManyErrors = "too_many_errors" // Reject: The file has too many rejected games, so the rest was not read.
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
