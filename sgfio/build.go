package sgfio

import (
	"cmp"
	"iter"
	"strconv"
	"strings"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/record"
)

// build makes the game, now that the whole main line is known.
func (t *tree) build(text textDecoder) (*game.Game, *fault) {
	if t.seen == 0 && len(t.moves) == 0 && len(t.setup) == 0 {
		return nil, faultf(record.ReasonEmpty, t.start, "the game tree has no header, stones or moves")
	}
	field := func(prop property) string { return text.decode(prop, t.header[prop].text, &t.warnings) }
	if kind := field(propGM); kind != "" && strings.TrimLeft(kind, "0+") != "1" && !strings.EqualFold(kind, "go") {
		return nil, faultf(record.ReasonNotGo, t.header[propGM].offset, "GM is %v, and Go is 1", record.Excerpt(kind))
	}
	size, ok := parseSize(field(propSZ))
	if !ok {
		return nil, faultf(record.ReasonBoardSize, t.header[propSZ].offset,
			"SZ is %v, and a board's side must be from 1 to %d", record.Excerpt(field(propSZ)), board.MaxSide)
	}
	g := &game.Game{Size: size}
	if f := t.buildSetup(g); f != nil {
		return nil, f
	}
	if f := t.buildMoves(g); f != nil {
		return nil, f
	}
	t.buildMarks(g)
	t.buildHeader(g, field)
	g.Warnings = t.warnings
	return g, nil
}

func (t *tree) buildHeader(g *game.Game, field func(property) string) {
	g.BlackPlayer, g.WhitePlayer = field(propPB), field(propPW)
	g.BlackRank, g.WhiteRank = field(propBR), field(propWR)
	g.Event, g.Rules = field(propEV), field(propRU)
	if title := field(propTE); g.Event == "" && len(title) > 1 {
		g.Event = title
	}
	g.Date, g.Year = record.Date(cmp.Or(field(propDT), field(propRD)), &t.warnings)
	komi, handicap := cmp.Or(field(propKM), field(propKO)), field(propHA)
	habits := t.headerHabits(komi, handicap)
	g.Result = record.Result(field(propRE), g.Rules, habits, &t.warnings)
	g.Komi, g.HasKomi = record.Komi(komi, g, habits, &t.warnings)
	g.Handicap = record.Handicap(handicap, g, habits, &t.warnings)
	record.SettleHandicap(g, habits, &t.warnings, t.layouts(g)...)
	g.FreeMoves = t.freeMoves(g)
}

// parseSize reads "19", "13:7" or "19x19".
func parseSize(text string) (size board.Size, ok bool) {
	if text == "" {
		return board.Size{Width: 19, Height: 19}, true
	}
	columns, rows := text, text
	if i := strings.IndexAny(text, ":xX*"); i >= 0 {
		columns, rows = text[:i], text[i+1:]
	}
	width, errWidth := strconv.Atoi(strings.TrimSpace(columns))
	height, errHeight := strconv.Atoi(strings.TrimSpace(rows))
	size = board.Size{Width: width, Height: height}
	return size, errWidth == nil && errHeight == nil && size.Validate() == nil
}

func (p rawPoint) isOn(size board.Size) bool { return size.Contains(int(p.x), int(p.y)) }

// isPass is true of "[]", and of "[tt]" on a board too small to have that point.
func (p rawPoint) isPass(size board.Size) bool {
	return p == noPoint || p == rawPoint{19, 19} && size.Width <= 19 && size.Height <= 19
}

func (t *tree) buildMoves(g *game.Game) *fault {
	if len(t.moves) == 0 {
		return nil
	}
	moves, width, height := make([]game.Move, len(t.moves)), uint8(g.Size.Width), uint8(g.Size.Height)
	for i := range moves {
		raw, color := &t.moves[i], board.White
		if raw.black {
			color = board.Black
		}
		x, y := uint8(raw.point.x), uint8(raw.point.y) // noPoint wraps round, and so is off the board too.
		point := board.Point(y)*board.Point(width) + board.Point(x)
		if x >= width || y >= height {
			point = board.Pass
			if !raw.point.isPass(g.Size) {
				return faultf(record.ReasonOffBoard, raw.offset, "move %d: %v is off the %v board", i+1, raw.point, g.Size)
			}
		}
		moves[i] = game.Move{Color: color, Point: point}
	}
	g.Moves = moves
	return nil
}

func (a rawArea) each(size board.Size) iter.Seq[board.Point] {
	return func(yield func(board.Point) bool) {
		for y := a.from.y; y <= a.to.y; y++ {
			for x := a.from.x; x <= a.to.x; x++ {
				if !yield(size.Point(int(x), int(y))) {
					return
				}
			}
		}
	}
}

func (t *tree) buildSetup(g *game.Game) *fault {
	for _, area := range t.setup {
		if area.from == area.to && area.to.isPass(g.Size) {
			continue
		}
		if !area.to.isOn(g.Size) {
			return faultf(record.ReasonOffBoard, area.offset,
				"setup after move %d: %v is off the %v board", area.afterMove, area.to, g.Size)
		}
		for p := range area.each(g.Size) {
			g.Setup = append(g.Setup, game.Placement{AfterMove: area.afterMove, Color: area.color, Point: p})
		}
	}
	return nil
}

// buildMarks keeps territory marks that no stone was played after, in order of point.
func (t *tree) buildMarks(g *game.Game) {
	if len(t.marks) == 0 && !t.badMarks {
		return
	}
	for _, move := range g.Moves[t.marksAfter:] {
		if move.Point != board.Pass {
			return
		}
	}
	owners, ok := t.markedOwners(g.Size)
	if !ok {
		t.warnings.Add(record.WarnBadMarks,
			"ignored the territory marks, which are unreadable, off the board or for both sides at once")
	}
	record.SetMarks(g, owners)
}

// markedOwners gives each point's mark. It is not ok if any mark is unreadable or in conflict.
func (t *tree) markedOwners(size board.Size) (owners []board.Color, ok bool) {
	if t.badMarks {
		return nil, false
	}
	owners = make([]board.Color, size.Points())
	marked := 0
	for _, area := range t.marks {
		marked += area.points() // Overlapping rectangles could otherwise cost without limit.
		if marked > 4*len(owners) || !area.to.isOn(size) {
			return nil, false
		}
		for p := range area.each(size) {
			if owners[p] == -area.color {
				return nil, false
			}
			owners[p] = area.color
		}
	}
	return owners, true
}
