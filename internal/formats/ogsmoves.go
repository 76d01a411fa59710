package formats

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/record"
)

// This file follows the site's own engine: GobanEngine.ts and move_encoding.ts in github.com/online-go/goban.

// ogsMove is a pass if X is negative. Only an edit has a colour of its own, and it takes no turn.
type ogsMove struct {
	X, Y, Color json.Number
	Edited      bool
}

// UnmarshalJSON takes an object, or the list [x, y, time, colour, {more keys}], which may stop after y.
func (m *ogsMove) UnmarshalJSON(data []byte) error {
	type object ogsMove
	if data[0] == '{' {
		return json.Unmarshal(data, (*object)(m))
	}
	if data[0] == '[' && !bytes.Contains(data, []byte("edited")) { // Nearly all moves need no decoder of their own.
		x, rest, _ := strings.Cut(string(data[1:len(data)-1]), ",")
		y, _, _ := strings.Cut(rest, ",")
		const padding = "\" \t\r\n"
		m.X, m.Y = json.Number(strings.Trim(x, padding)), json.Number(strings.Trim(y, padding))
		return nil
	}
	return json.Unmarshal(data, &[...]any{&m.X, &m.Y, new(json.RawMessage), &m.Color, (*object)(m)})
}

// ogsLetters is a move in a string: an SGF point or "..", after "!" and the colour if it is an edit.
var ogsLetters = regexp.MustCompile(`(?:(!)(?:([012])|undefined))?([a-z]{2}|\.\.)`)

// parseOGSMoves reads a list of moves, or a string of them.
func parseOGSMoves(raw []byte, size board.Size) (moves []ogsMove, ok bool) {
	var letters string
	if !bytes.HasPrefix(raw, []byte(`"`)) {
		err := json.Unmarshal(raw, &moves)
		return moves, err == nil && moves != nil
	}
	if json.Unmarshal(raw, &letters) != nil || ogsLetters.ReplaceAllString(letters, "") != "" {
		return nil, false
	}
	for _, match := range ogsLetters.FindAllStringSubmatch(letters, record.MaxMoves+record.MaxSetup+1) {
		x, y := int(match[3][0])-'a', int(match[3][1])-'a'
		if !size.Contains(x, y) {
			x, y = -1, -1
		}
		moves = append(moves, ogsMove{
			X: json.Number(strconv.Itoa(x)), Y: json.Number(strconv.Itoa(y)), Color: json.Number(match[2]), Edited: match[1] != "",
		})
	}
	return moves, true
}

// play adds the setup and the moves.
func (r *ogsGame) play(d *record.Draft) error {
	// A move is a few values. This bound saves decoding millions of them, only to refuse the game.
	if bytes.Count(r.Moves, []byte(",")) > 50*record.MaxMoves {
		return d.TooManyMoves()
	}
	moves, ok := parseOGSMoves(r.Moves, d.Game.Size)
	if !ok {
		return d.Errorf(record.ReasonSyntax, `"moves" is not a list or string of moves: %v`, record.Excerpt(r.Moves))
	}
	if state := r.InitialState; state != nil {
		if err := cmp.Or(place(d, board.Black, state.Black), place(d, board.White, state.White)); err != nil {
			return err
		}
	}
	color, freeStones := r.start(d)
	for _, move := range moves {
		x, errX := strconv.Atoi(plain(move.X))
		y, errY := strconv.Atoi(plain(move.Y))
		var err error
		switch isPass := x < 0; {
		case errX != nil || errY != nil:
			err = d.DamagedMove(fmt.Sprintf("[%s %s]", move.X, move.Y))
		case isPass && (move.Edited || freeStones > 0):
		case move.Edited:
			err = d.Place(colorByNumber[plain(move.Color)], x, y)
		case freeStones > 0 && d.Game.Handicap > 0:
			freeStones, err = freeStones-1, d.Place(board.Black, x, y)
		case isPass:
			color, err = -color, d.Pass(color)
		default: // The one stone of a handicap of 1 is an ordinary move.
			color, freeStones, err = -color, 0, d.Play(color, x, y)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// start says how many of the first stones Black places freely as its handicap, and who makes the first ordinary move.
func (r *ogsGame) start(d *record.Draft) (first board.Color, freeStones int) {
	handicap := d.Game.Handicap
	whiteIsNamed := r.InitialPlayer == "white"
	switch {
	case whiteIsNamed && (handicap == 0 || len(d.Game.Setup) > 0):
		return board.White, 0
	case handicap > 0 && r.placesFreely(d):
		return board.White, handicap
	case plain(r.Handicap) == "1" && r.placesFreely(d):
		return board.Black, 1
	case whiteIsNamed, handicap > 0 && (r.InitialState == nil || r.InitialPlayer == ""):
		return board.White, 0
	}
	return board.Black, 0
}

func (r *ogsGame) placesFreely(d *record.Draft) bool {
	if r.InitialState == nil && !record.HasFixedStones(d.Game.Handicap, d.Game.Size, d.Habits) {
		return true
	}
	if r.FreePlacement != nil {
		return *r.FreePlacement
	}
	switch strings.ToLower(r.Rules) {
	case "", "japanese", "korean", "aga":
		return false
	case "chinese":
		return r.Imported == nil && len(d.Game.Setup) == 0
	}
	return len(d.Game.Setup) == 0
}

func place(d *record.Draft, color board.Color, list string) error {
	points, ok := parsePoints(list, d.Game.Size)
	if !ok {
		return d.Errorf(record.ReasonBadPoint, "initial_state is not points of the %v board: %v",
			d.Game.Size, record.Excerpt(list))
	}
	for _, p := range points {
		x, y := d.Game.Size.XY(p)
		if err := d.Place(color, x, y); err != nil {
			return err
		}
	}
	return nil
}

// parsePoints is not ok unless all of the list is points of the board.
func parsePoints(list string, size board.Size) (points []board.Point, ok bool) {
	for ; len(list) >= 2; list = list[2:] {
		x, y := int(list[0])-'a', int(list[1])-'a'
		if !size.Contains(x, y) {
			return nil, false
		}
		points = append(points, size.Point(x, y))
	}
	return points, list == ""
}
