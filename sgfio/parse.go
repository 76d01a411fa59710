package sgfio

import (
	"encoding/binary"

	"github.com/seiryoku-go/seiryoku/internal/record"
)

// parser walks one game tree and fills in tree. The main line is everything before the
// first ")", so it needs a depth and no stack. After a fault it walks on to the tree's end.
type parser struct {
	scanner
	tree tree
	// pos is the next byte to read.
	pos   int
	depth int
	// onMainLine is false after the first ")" or a fault.
	onMainLine bool
	// unfinished is set while the last token is neither a value nor a ")".
	unfinished bool
	// closesAt is where a look ahead found the tree's end, or 0.
	closesAt int
	// lookahead is how many more bytes of the file may be scanned for a tree's end.
	lookahead int
	// lookedToEnd is set once such a scan has run out of data.
	lookedToEnd bool
	// plain turns the fast path off, for the test that compares the two.
	plain bool
}

// parse reads the tree whose "(" is at start, or whose first ";" is there if it has no "(".
func (p *parser) parse(start int, leads *[256]bool) {
	p.tree.reset(start)
	p.leads, p.pos = leads, start+1
	if p.data[start] == ';' {
		p.pos = start
		p.tree.warnings.Add(record.WarnUnopenedGame, `supplied the game's first "("`)
	}
	p.depth, p.closesAt = 1, 0
	p.onMainLine, p.unfinished = true, true
	if p.at(p.skipSpace(p.pos)) != ';' {
		p.tree.startNode()
	}
	for p.depth > 0 {
		p.pos = p.skipSpace(p.pos)
		if p.pos == len(p.data) {
			p.endUnclosed("the file ends")
			break
		}
		p.token()
	}
	p.tree.end = p.pos
	p.leads = nil
}

func (p *parser) token() {
	switch c := p.data[p.pos]; {
	case c == ';':
		p.node()
	case c == '(':
		p.open()
	case c == ')':
		p.pos++
		p.depth--
		p.onMainLine, p.unfinished = false, false
	case isLetter(c):
		p.property()
	default:
		p.stray(p.pos + 1)
	}
}

// fail refuses the game. Only its first fault is reported.
func (p *parser) fail(reason string, offset int, format string, args ...any) {
	if p.tree.fault == nil {
		p.tree.fault = faultf(reason, offset, format, args...)
	}
	p.onMainLine = false
}

func (p *parser) node() {
	if p.onMainLine && !p.plain && p.moveRun() {
		return
	}
	if p.onMainLine {
		p.tree.startNode()
	}
	p.pos, p.unfinished = p.pos+1, true
}

// moveRun is the fast path: it reads nodes that hold one move and nothing else,
// and reports whether there were any.
func (p *parser) moveRun() bool {
	rest, moves := p.data[p.pos:], p.tree.moves
	for len(rest) >= 8 && len(moves) < record.MaxMoves {
		// One load holds ";B[xy]" and the byte after it. The mask picks out ";", "[" and "]".
		node := binary.LittleEndian.Uint64(rest)
		const punctuation, shape = 0xFF_00_00_FF_00_FF, ']'<<40 | '['<<16 | ';'
		color, x, y := byte(node>>8), byte(node>>24)-'a', byte(node>>32)-'a'
		if node&punctuation != shape || color != 'B' && color != 'W' || x >= 26 || y >= 26 {
			break
		}
		next := 6
		if byte(node>>48) != ';' {
			for next < len(rest)-1 && isSpace(rest[next]) {
				next++
			}
			if !isStructure(rest[next]) {
				break
			}
		}
		offset := len(p.data) - len(rest) + len(";B[")
		moves = append(moves, rawMove{offset: offset, black: color == 'B', point: rawPoint{int8(x), int8(y)}})
		rest = rest[next:]
	}
	read := len(moves) - len(p.tree.moves)
	if read > 0 {
		p.tree.nodes += read
		p.tree.moves, p.tree.movesBeforeNode = moves, len(moves)-1
		p.pos, p.unfinished = len(p.data)-len(rest), false
	}
	return read > 0
}

// open reads a "(", which starts a variation, or the next game if this one was never closed.
func (p *parser) open() {
	isBareMove := p.moveAt(p.pos+1) && isStructure(p.at(p.skipSpace(p.pos+len("(;B[aa]"))))
	if (p.plain || !isBareMove) && p.startsAnotherGame() {
		p.endUnclosed("the next game starts")
		return
	}
	p.depth++
	if p.depth == record.MaxNesting+1 {
		p.fail(record.ReasonTooDeep, p.pos, "variations are nested more than %d deep", record.MaxNesting)
	}
	p.pos, p.unfinished = p.pos+1, true
}

func (p *parser) property() {
	name, open, ok := p.nameAt(p.pos)
	if !ok {
		p.stray(p.pos + len(name))
		return
	}
	prop := lookUp(name)
	if prop != unused && p.onMainLine && len(name) <= 2 && isLower(name[0]) && isLower(name[len(name)-1]) {
		p.repaired(record.WarnLowerCaseName, "read the property %v as if in capitals", name)
	}
	p.pos = open
	for index := 0; p.depth > 0 && p.at(p.pos) == '['; index++ {
		start := p.pos + 1
		end := p.value(prop)
		if p.onMainLine {
			if f := p.tree.add(prop, p.data[start:end], start, index); f != nil {
				p.tree.fault, p.onMainLine = f, false
			}
		}
		p.pos, p.unfinished = p.skipSpace(p.pos), false
	}
}

// value reads the value whose "[" is at pos, and returns the offset at which its text ends.
func (p *parser) value(prop property) (end int) {
	start := p.pos + 1
	for from := start; ; from = end + 1 {
		end = p.valueEnd(from)
		if cut, found := p.endOverrun(prop, from, end); found {
			return cut
		}
		if end == len(p.data) {
			p.fail(record.ReasonTruncated, start, "the file ends inside a value, after move %d", len(p.tree.moves))
			p.pos, p.depth = end, 0
			return end
		}
		p.pos = end + 1
		if prop.holdsPoints() || !p.textGoesOn(p.pos) {
			return end
		}
		p.repaired(record.WarnUnescapedBracket, `took a "]" as part of the text %v`, p.data[start:p.pos])
	}
}
