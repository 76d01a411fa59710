package sgfio

import "bytes"

// scanner finds tokens in a file's own bytes. Its methods take and return offsets.
type scanner struct {
	data []byte
	// leads marks the bytes that start a two-byte character whose second byte can look
	// like "\" or "]". It is nil for encodings that have none.
	leads *[256]bool
}

func isUpper(c byte) bool  { return c-'A' < 26 }
func isLower(c byte) bool  { return c-'a' < 26 }
func isLetter(c byte) bool { return isLower(c | 0x20) }
func isDigit(c byte) bool  { return c-'0' < 10 }
func isSpace(c byte) bool  { return c <= ' ' }

// at is the byte at i, or 0 outside the file.
func (s *scanner) at(i int) byte {
	if uint(i) < uint(len(s.data)) {
		return s.data[i]
	}
	return 0
}

// skipSpace also skips a line end that is spelt with a backslash and a letter, as in Fox's web records.
func (s *scanner) skipSpace(i int) int {
	for ; i < len(s.data); i++ {
		if c := s.data[i]; c == '\\' && i+1 < len(s.data) && (s.data[i+1] == 'r' || s.data[i+1] == 'n') {
			i++
		} else if !isSpace(c) {
			break
		}
	}
	return i
}

// skipName also takes the digits and dashes that some programs put in their own properties.
func (s *scanner) skipName(i int) int {
	for start := i; i < len(s.data); i++ {
		if c := s.data[i]; !isLetter(c) && (i == start || !isDigit(c) && c != '_' && c != '-') {
			break
		}
	}
	return i
}

// nameAt reads a property's name, and returns the offset of its first "[".
func (s *scanner) nameAt(i int) (name []byte, open int, ok bool) {
	end := s.skipName(i)
	open = s.skipSpace(end)
	return s.data[i:end], open, end > i && s.at(open) == '['
}

// valueEnd is the offset of the "]" that closes the value from i, or the file's length.
func (s *scanner) valueEnd(i int) int {
	if s.leads != nil {
		return s.valueEndByCharacter(i)
	}
	for from := i; ; from++ {
		found := bytes.IndexByte(s.data[from:], ']')
		if found < 0 {
			return len(s.data)
		}
		from += found
		escapes := from
		for escapes > i && s.data[escapes-1] == '\\' {
			escapes--
		}
		if (from-escapes)%2 == 0 {
			return from
		}
	}
}

// valueEndByCharacter is the plain twin of valueEnd, and also knows two-byte characters.
func (s *scanner) valueEndByCharacter(i int) int {
	for ; i < len(s.data); i++ {
		if s.data[i] == ']' {
			return i
		}
		if s.data[i] == '\\' {
			i++
		}
		if s.leads != nil && s.leads[s.at(i)] {
			i++
		}
	}
	return len(s.data)
}

// isSecondByte reports whether the byte at i is the second half of a character.
func (s *scanner) isSecondByte(i int) bool {
	first := i
	for s.leads != nil && s.leads[s.at(first-1)] {
		first--
	}
	return (i-first)%2 == 1
}

// moveAt reports whether ";B[xy]" or ";W[xy]" stands at i.
func (s *scanner) moveAt(i int) bool {
	if i+6 > len(s.data) {
		return false
	}
	node := s.data[i : i+6]
	return node[0] == ';' && (node[1] == 'B' || node[1] == 'W') && node[2] == '[' &&
		isLower(node[3]) && isLower(node[4]) && node[5] == ']'
}

// headerAt gives the properties that start a game among the first of the node at i.
// The node's ";" may be missing.
func (s *scanner) headerAt(i int) (found propertySet) {
	const valuesSeen = 48
	i = s.skipSpace(i)
	if s.at(i) == ';' {
		i++
	}
	for range valuesSeen {
		name, open, _ := s.nameAt(s.skipSpace(i))
		if s.at(open) != '[' {
			break
		}
		found |= 1 << lookUp(name)
		end := s.valueEnd(open + 1)
		if bytes.IndexByte(s.data[open:end], '(') >= 0 && len(s.unpaired(open+1, end)) > 0 {
			// The value may be cut off, and what follows it belong to the next game.
			break
		}
		i = min(end+1, len(s.data))
	}
	return found & startsGame
}

// unpaired lists the last few "[" of a value that no "]" follows, backwards.
// Keeping to a few bounds how often a repair scans the same bytes.
func (s *scanner) unpaired(start, end int) (opens []int) {
	const most = 8
	if bytes.IndexByte(s.data[start:end], '[') < 0 {
		return nil
	}
	for i, closers := end-1, 0; i >= start && len(opens) < most; i-- {
		switch c := s.data[i]; {
		case c != '[' && c != ']' || s.isSecondByte(i):
		case c == ']':
			closers++
		case closers > 0:
			closers--
		default:
			opens = append(opens, i)
		}
	}
	return opens
}

// findGame is findTree from the start of a file or the end of a game. There a root node starts
// a game even if it has lost its "(".
func (s *scanner) findGame(i int) int {
	first := i
	if bytes.HasPrefix(s.data[i:], []byte("\uFEFF")) {
		first += len("\uFEFF")
	}
	first = s.skipSpace(first)
	if s.at(first) == ';' && s.headerAt(first)&rootOnly != 0 {
		return first
	}
	return s.findTree(i)
}

// findTree is the offset of the first "(" from i that opens a game, or the file's length.
// Parentheses in a mail or a web page around the games do not count.
func (s *scanner) findTree(i int) int {
	for {
		found := bytes.IndexByte(s.data[i:], '(')
		if found < 0 {
			return len(s.data)
		}
		i += found
		if s.opensTree(i) {
			return i
		}
		i++
	}
}

func (s *scanner) opensTree(paren int) bool {
	i := s.skipSpace(paren + 1)
	if s.at(i) == ';' {
		i = s.skipSpace(i + 1)
		return i == len(s.data) || isLetter(s.data[i]) || isStructure(s.data[i]) || s.data[i] == '['
	}
	name, open, ok := s.nameAt(i)
	if !ok || !isUpper(name[0]) {
		return false
	}
	// Without a ";", the name must be known, or be one of a row of properties.
	if lookUp(name).isHeader() {
		return true
	}
	near := scanner{data: s.data[:min(open+200, len(s.data))]}
	return near.headerAt(i) != 0
}

func isStructure(c byte) bool { return c == ';' || c == '(' || c == ')' }

// endsInKnownName reports whether a range ends in the two capitals of a property that is used.
func (s *scanner) endsInKnownName(from, to int) bool {
	return to-from >= 2 && isUpper(s.data[to-2]) && isUpper(s.data[to-1]) && lookUp(s.data[to-2:to]) != unused
}

// findMove is the offset of the first plain move node in a range, or -1.
func (s *scanner) findMove(from, to int) int {
	for i := from; i < to; i++ {
		if s.data[i] == ';' && s.moveAt(i) {
			return i
		}
	}
	return -1
}

// findOrphan looks between two trees for a game that has lost its start: a header and then
// a move, or at the start of a file a move alone. It returns the move's offset, or -1.
func (s *scanner) findOrphan(from, to int) int {
	move := s.findMove(from, to)
	if move < 0 || from == 0 && (to == len(s.data) || s.findMove(move+1, to) >= 0) {
		return move
	}
	for i := from + 2; i < move; i++ {
		if s.data[i] == '[' && s.endsInKnownName(from, i) && startsGame.has(lookUp(s.data[i-2:i])) {
			return move
		}
	}
	return -1
}
