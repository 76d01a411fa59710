package sgfio

import (
	"bytes"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/record"
)

// tree is a main line as written, before its board size and encoding are known.
type tree struct {
	start, end   int
	header       [lastHeader + 1]rawValue
	seen         propertySet
	habits       record.Habits
	rootComment  []byte
	moves        []rawMove
	setup, marks []rawArea
	setupPoints  int
	// badMarks is set if the last marks could not be read.
	badMarks               bool
	nodes, movesBeforeNode int
	// marksNode is the node that the marks stand on, and marksAfter the moves up to its end.
	marksNode, marksAfter int
	// forkNode is the node whose B lists setup stones, or 0.
	forkNode int
	// repairs counts the places where the syntax was broken.
	repairs  int
	warnings record.Warnings
	fault    *fault
}

// rawValue is a value in the file's own bytes.
type rawValue struct {
	text   []byte
	offset int
}

// rawPoint is a column and a row from 0 to 51, or noPoint.
type rawPoint struct{ x, y int8 }

var noPoint = rawPoint{-1, -1}

type rawMove struct {
	offset int
	point  rawPoint
	black  bool
	// hasTriangle says that TR follows it in its node.
	hasTriangle bool
}

// rawArea is a rectangle of points to set or mark.
type rawArea struct {
	offset, afterMove int
	from, to          rawPoint
	color             board.Color
}

func (a rawArea) points() int { return int(a.to.x-a.from.x+1) * int(a.to.y-a.from.y+1) }

func (t *tree) reset(start int) {
	*t = tree{start: start, moves: t.moves[:0], setup: t.setup[:0], marks: t.marks[:0]}
}

// isClean reports whether the syntax was sound throughout.
func (t *tree) isClean() bool { return t.fault == nil && t.repairs == 0 }

func (t *tree) startNode() {
	t.nodes++
	t.movesBeforeNode = len(t.moves)
}

// add takes a property's value number index, from 0.
func (t *tree) add(prop property, text []byte, offset, index int) *fault {
	switch prop {
	case unused:
	case propC:
		if t.nodes == 1 {
			t.rootComment = text
		}
	case propTR:
		if last := len(t.moves) - 1; last >= t.movesBeforeNode {
			t.moves[last].hasTriangle = true
		}
	case propPC:
		t.noteWriter(prop, text)
	case propB:
		if index > 0 {
			t.takeFork()
		}
		if index > 0 && t.forkNode == t.nodes {
			return t.addSetup(board.Black, text, offset)
		}
		return t.addMove(prop, text, offset, index)
	case propW:
		return t.addMove(prop, text, offset, index)
	case propAB:
		return t.addSetup(board.Black, text, offset)
	case propAW:
		t.takeFork()
		return t.addSetup(board.White, text, offset)
	case propAE:
		return t.addSetup(board.Empty, text, offset)
	case propTB:
		t.addMarks(board.Black, text)
	case propTW:
		t.addMarks(board.White, text)
	default:
		t.addHeader(prop, text, offset)
	}
	return nil
}

// addHeader keeps the first value that is not blank.
func (t *tree) addHeader(prop property, text []byte, offset int) {
	if prop == propAP {
		t.noteWriter(prop, text)
	}
	if prop >= propKO && t.nodes > 1 {
		return // Sina's properties count in the root only.
	}
	t.seen |= 1 << prop
	kept := &t.header[prop]
	text = trimSpace(text)
	switch {
	case len(kept.text) == 0:
		*kept = rawValue{text, offset}
	case len(text) > 0 && prop != propAP && prop != propFF && !bytes.Equal(text, kept.text):
		t.warnings.Add(record.WarnRepeatedProperty, "%v is both %v and %v: took the first",
			prop, record.Excerpt(kept.text), record.Excerpt(text))
	}
}

// trimSpace trims ASCII blanks only, which no encoding uses inside a character.
func trimSpace(text []byte) []byte {
	for len(text) > 0 && isSpace(text[0]) {
		text = text[1:]
	}
	for len(text) > 0 && isSpace(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	return text
}

// addMove takes a move that a node repeats only once.
func (t *tree) addMove(prop property, text []byte, offset, index int) *fault {
	move := rawMove{offset: offset, black: prop == propB, point: noPoint}
	text = trimSpace(text)
	// Two backticks are the point before "aa", which Web Go Board writes for a pass.
	if len(text) > 0 && !bytes.EqualFold(text, []byte("pass")) && string(text) != "``" {
		var ok bool
		move.point, ok = parsePoint(text)
		if !ok {
			return faultf(record.ReasonBadPoint, offset, "move %d: %v is not a point", len(t.moves)+1, record.Excerpt(text))
		}
	}
	if len(t.moves) > t.movesBeforeNode {
		last := t.moves[len(t.moves)-1]
		if last.black == move.black && last.point == move.point {
			return nil
		}
		if index > 0 {
			return faultf(record.ReasonBadPoint, offset, "move %d has more than one point", len(t.moves))
		}
		t.warnings.Add(record.WarnMovesInOneNode, "played moves %d and %d, which share a node, in turn",
			len(t.moves), len(t.moves)+1)
	}
	if len(t.moves) == record.MaxMoves {
		return faultf(record.ReasonTooManyMoves, offset, "the game has more than %d moves", record.MaxMoves)
	}
	t.moves = append(t.moves, move)
	if t.marksNode == t.nodes {
		t.marksAfter = len(t.moves)
	}
	return nil
}

// addSetup places stones before the node's move, wherever in the node they are written.
func (t *tree) addSetup(color board.Color, text []byte, offset int) *fault {
	text = trimSpace(text)
	if len(text) == 0 {
		return nil
	}
	area, ok := parseArea(text)
	if !ok {
		return faultf(record.ReasonBadPoint, offset, "setup after move %d: %v is not a point",
			t.movesBeforeNode, record.Excerpt(text))
	}
	t.setupPoints += area.points()
	if t.setupPoints > record.MaxSetup {
		return faultf(record.ReasonTooMuchSetup, offset, "the game sets more than %d points", record.MaxSetup)
	}
	area.offset, area.afterMove, area.color = offset, t.movesBeforeNode, color
	t.setup = append(t.setup, area)
	return nil
}

// addMarks keeps the territory of the latest node that marks any.
func (t *tree) addMarks(color board.Color, text []byte) {
	if t.marksNode != t.nodes {
		t.marks, t.badMarks = t.marks[:0], false
		t.marksNode, t.marksAfter = t.nodes, len(t.moves)
	}
	text = trimSpace(text)
	if len(text) == 0 {
		return
	}
	area, ok := parseArea(text)
	if !ok || len(t.marks) == 4*board.MaxSide*board.MaxSide {
		t.badMarks = true
		return
	}
	area.color = color
	t.marks = append(t.marks, area)
}

// parseArea reads "aa", or "aa:cc" with its corners in any order.
func parseArea(text []byte) (area rawArea, ok bool) {
	first, second, isRectangle := bytes.Cut(text, []byte{':'})
	if !isRectangle {
		second = first
	}
	a, okA := parsePoint(first)
	b, okB := parsePoint(second)
	area.from, area.to = rawPoint{min(a.x, b.x), min(a.y, b.y)}, rawPoint{max(a.x, b.x), max(a.y, b.y)}
	return area, okA && okB
}

// parsePoint reads two letters, with any white space around or between them.
func parsePoint(text []byte) (p rawPoint, ok bool) {
	text = trimSpace(text)
	if len(text) < 2 || len(trimSpace(text[1:len(text)-1])) > 0 {
		return noPoint, false
	}
	x, y := text[0], text[len(text)-1]
	return rawPoint{coordinate(x), coordinate(y)}, isLetter(x) && isLetter(y)
}

func coordinate(letter byte) int8 {
	if isUpper(letter) {
		return int8(letter-'A') + 26
	}
	return int8(letter - 'a')
}

func (p rawPoint) String() string {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	return string([]byte{'[', letters[p.x], letters[p.y], ']'})
}
