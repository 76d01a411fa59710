package sgfio

import (
	"slices"

	"github.com/seiryoku-go/seiryoku/internal/record"
)

// This file decides what broken syntax means: where a game that was never closed ends,
// and where a value ends whose "]" is missing or comes too early.

// repaired counts a repair, and warns of it if it could touch the main line.
func (p *parser) repaired(code, format string, text []byte) {
	const mostExplained = 100
	p.tree.repairs++
	if p.onMainLine && p.tree.repairs <= mostExplained {
		p.tree.warnings.Add(code, format, record.Excerpt(text))
	}
}

// stray skips bytes that are no token, up to end.
func (p *parser) stray(end int) {
	text := p.data[p.pos:min(p.pos+12, len(p.data))]
	switch c := text[0]; {
	case !p.onMainLine:
	case c == '[' && isLower(p.at(end)) && isLower(p.at(end+1)) && p.at(end+2) == ']':
		p.fail(record.ReasonSyntax, p.pos, "after move %d, a point has no property name: %v",
			len(p.tree.moves), record.Excerpt(text))
	case (c == 'B' || c == 'W') && (end == p.pos+1 || p.at(end) == ']') && p.unfinished && !p.endsHere(end):
		p.fail(record.ReasonSyntax, p.pos, "move %d is damaged: %v", len(p.tree.moves)+1, record.Excerpt(text))
	}
	p.repaired(record.WarnStrayText, "ignored text between properties: %v", text)
	p.pos, p.unfinished = end, p.unfinished || isLetter(text[0])
}

// endsHere reports whether only the end of the file or another tree follows i.
func (p *parser) endsHere(i int) bool {
	i = p.skipSpace(i)
	return i == len(p.data) || p.data[i] == '('
}

// endUnclosed ends a tree that lacks a ")". It is kept unless its main line stops in mid-node.
func (p *parser) endUnclosed(cause string) {
	p.tree.repairs++
	if p.onMainLine && p.unfinished {
		p.fail(record.ReasonTruncated, p.pos, "%s inside a node, after move %d", cause, len(p.tree.moves))
	}
	p.tree.warnings.Add(record.WarnUnclosedGame, `%s before this game's last ")": moves may be missing`, cause)
	p.depth = 0
}

// startsAnotherGame reports whether the "(" at pos opens the next game and not a variation.
func (p *parser) startsAnotherGame() bool {
	found := p.headerAt(p.pos + 1)
	if found == 0 {
		return false
	}
	restated := found & p.tree.seen
	switch {
	case restated&players != 0 && restated&rootOnly != 0,
		p.onMainLine && len(p.tree.moves) > 0 && (restated&players != 0 || restated.size() > 2),
		p.tree.fault != nil && found.size() > 1:
		// No variation looks like this, even if a spare ")" further on balances the tree.
		return true
	case !p.closes():
		// A result or a date alone may be a note on a late move of a game that is cut off later.
		return restated != 0 || !p.onMainLine || p.unfinished || found&^(1<<propRE|1<<propDT) != 0
	case p.onMainLine && len(p.tree.moves) > 0 && found&rootOnly != 0,
		!p.onMainLine && found&(players|rootOnly) != 0:
		p.tree.warnings.Add(record.WarnGameInVariation, "a variation has a header like a game's, but was read as a variation")
	}
	return false
}

// closes looks ahead for the ")" that balances the tree. A file that needs too much of
// this has many unclosed games, so the answer is then no.
func (p *parser) closes() bool {
	if p.pos < p.closesAt {
		return true
	}
	if p.lookahead <= 0 {
		return false
	}
	i, depth := p.pos, p.depth
	for ; i < len(p.data) && depth > 0; i++ {
		switch p.data[i] {
		case '(':
			depth++
		case ')':
			depth--
		case '[':
			i = p.valueEnd(i + 1)
		}
	}
	p.lookahead -= i - p.pos
	if depth == 0 {
		p.closesAt = i
	} else {
		p.lookedToEnd = true
	}
	return depth == 0
}

// endOverrun deals with a value that lost its "]" and so ran on to the end of a later one.
// Such a value has a "[" with no partner, after a property's name. If that is so, it moves
// pos back to what was swallowed, and returns the offset at which the value really ends.
func (p *parser) endOverrun(prop property, start, end int) (cut int, found bool) {
	for _, open := range slices.Backward(p.unpaired(start, end)) {
		if cut, found := p.resumeBefore(prop, start, open, end); found {
			return cut, true
		}
	}
	return 0, false
}

// resumeBefore is endOverrun for one "[", at open.
func (p *parser) resumeBefore(prop property, start, open, end int) (cut int, found bool) {
	back := func(i int, over func(byte) bool) int {
		for i > start && over(p.data[i-1]) {
			i--
		}
		return i
	}
	nameEnd := back(open, isSpace)
	name := back(nameEnd, isLetter)
	if name == nameEnd || !isUpper(p.data[name]) && !isUpper(p.data[nameEnd-1]) {
		return 0, false
	}
	swallowed := lookUp(p.data[name:nameEnd])
	isMove := swallowed == propB || swallowed == propW
	looksLikeName := isUpper(p.data[name]) && nameEnd-name <= 2 && nameEnd == open
	// Byte start-1 is the value's own bracket, so the tests below never leave the value.
	node := back(name, isSpace)
	hasNode := p.data[node-1] == ';'
	if hasNode {
		node = back(node-1, isSpace)
	}
	switch hasParen := p.data[node-1] == '('; {
	case hasParen && !isMove && (hasNode || swallowed.isHeader()):
		p.fail(record.ReasonTruncated, start, "the next game starts inside a value, after move %d", len(p.tree.moves))
		p.pos, p.depth = node-1, 0
		return node - 1, true
	case end == len(p.data):
		return 0, false
	case hasParen && hasNode:
		if p.onMainLine {
			p.fail(record.ReasonSyntax, start, "after move %d, a value runs on into a variation: %v",
				len(p.tree.moves), record.Excerpt(p.data[start:end]))
		}
		return p.resume(start, node-1), true
	case hasNode && isMove && (end-open == 3 || end-open == 1):
		// As in "C[nice;W[bb]".
		if p.data[node-1] == ']' || prop.holdsPoints() || p.fitsTurn(swallowed == propB, end+1) {
			return p.resume(start, node), true
		}
		p.repaired(record.WarnMoveInText, "took what looks like a move as the end of a text: %v", p.data[node:end+1])
	case p.data[node-1] == ']' && node > start && (looksLikeName || swallowed.isHeader()):
		// As in "PB[otter\]PW[Bo]".
		return p.resume(start, node), true
	case prop != propC && p.endsInKnownName(start, open) && !p.textGoesOn(end+1):
		// As in "PB[AnnPW[Bo]".
		return p.resume(start, open-2), true
	}
	return 0, false
}

// resume ends a value at cut and goes on reading there.
func (p *parser) resume(start, cut int) int {
	p.repaired(record.WarnUnclosedValue, `supplied the "]" that is missing after %v`, p.data[start:cut])
	p.pos = cut
	// "PB[otter\]" ends in a backslash that should have been doubled.
	if cut > start && p.data[cut-1] == ']' {
		return cut - 1
	}
	return cut
}

// fitsTurn reports whether a move of one colour would alternate with the last move
// and with the one at next, if any.
func (p *parser) fitsTurn(black bool, next int) bool {
	if moves := p.tree.moves; len(moves) > 0 && moves[len(moves)-1].black == black {
		return false
	}
	next = p.skipSpace(next)
	return !p.moveAt(next) || (p.data[next+1] == 'B') != black
}

// textReach is how many bytes after a doubtful "]" are searched for the true one.
const textReach = 4096

// textGoesOn reports whether the "]" before i was meant as text, as in "PB[heron[2d]]":
// no SGF follows it, and another "]" comes before any property.
func (p *parser) textGoesOn(i int) bool {
	if p.continuesAsSGF(i) {
		return p.at(p.skipSpace(i)) == ')' && p.textEndsLater(i)
	}
	for end := min(i+textReach, len(p.data)); i < end; i++ {
		switch p.data[i] {
		case ']':
			return true
		case '[':
			if p.endsName(i) || p.endsInKnownName(0, i) {
				return false
			}
		}
	}
	return false
}

// textEndsLater reports whether a ")" at i is text too, as in "GC[a fine (4 [points])]":
// before any property comes a "]" that closes nothing else, and SGF follows that.
func (p *parser) textEndsLater(i int) bool {
	open := 0
	for end := min(i+textReach, len(p.data)); i < end; i++ {
		switch p.data[i] {
		case '\\':
			i++
		case '[':
			if p.endsName(i) || p.endsInKnownName(0, i) {
				return false
			}
			open++
		case ']':
			if open == 0 && p.skipSpace(i+1) < len(p.data) && p.continuesAsSGF(i+1) {
				return true
			}
			open = max(open-1, 0)
		}
	}
	return false
}

// endsName reports whether the "[" at open follows what must be a property's name.
func (p *parser) endsName(open int) bool {
	i := open - 1
	for i > 0 && isSpace(p.data[i]) {
		i--
	}
	last := i
	for isLetter(p.at(i)) {
		i--
	}
	first := i + 1
	for i > 0 && isSpace(p.data[i]) {
		i--
	}
	return first <= last && (p.at(i) == ';' || last == open-1 && isUpper(p.data[first]) && isUpper(p.data[last]))
}

// continuesAsSGF reports whether what stands at i can follow a value.
func (p *parser) continuesAsSGF(i int) bool {
	i = p.skipSpace(i)
	switch c := p.at(i); {
	case i == len(p.data), c == '[', c == ')' && p.depth == 1:
		return true
	case isStructure(c):
		i = p.skipSpace(i + 1)
		if i == len(p.data) || isStructure(p.data[i]) {
			return true
		}
	}
	_, open, ok := p.nameAt(i)
	return ok || open == len(p.data)
}
