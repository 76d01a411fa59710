package sample

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"github.com/seiryoku-go/seiryoku/game"
)

const (
	fingerprintColumn = "fingerprint"
	groupColumn       = "group"

	// largestList has room for ten million games with their groups, even in UTF-16.
	largestList = 1 << 30 // Limit: A file for `--games` or `--by`
	// longestRow also bounds the titles above a header.
	longestRow = 1 << 20
	// MostGroups keeps a column of names or dates, given by mistake, from starting thousands of searches.
	MostGroups = 100 // Limit: Groups in a file for `--by`
)

// ReadList reads a table with the column fingerprint, or else a plain list.
func ReadList(path string) (*List, error) { return readFile(path, fingerprintColumn) }

// ReadGroups reads a table with the columns fingerprint and group. A row with no group is left out.
func ReadGroups(path string) (*List, error) { return readFile(path, fingerprintColumn, groupColumn) }

// ListOf reads fingerprints that are in memory.
func ListOf(fingerprints []string) (*List, error) {
	return read(strings.NewReader(strings.Join(fingerprints, "\n")), fingerprintColumn)
}

func readFile(path string, columns ...string) (*List, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > largestList {
		return nil, fmt.Errorf("%s is larger than 1 GiB, the limit for a list of games", path)
	}
	list, err := read(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), columns...)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return list, nil
}

func read(text io.Reader, columns ...string) (*List, error) {
	in := bufio.NewReaderSize(text, longestRow)
	// A shorter file is no error, and a failed read fails again below.
	head, _ := in.Peek(longestRow)
	if !bytes.Contains(head, []byte("\n")) && bytes.Contains(head, []byte("\r")) { // Excel for Mac ends lines so.
		return read(transform.NewReader(in, runes.Map(returnAsNewline)), columns...)
	}
	list := &List{}
	var err error
	switch separator, found := findSeparator(head); {
	case found:
		err = list.readTable(in, separator, columns)
	case len(columns) > 1:
		err = errors.New("it needs a header with the columns fingerprint and group")
	default:
		err = list.readPlain(in, titleLines(head))
	}
	if err != nil {
		return nil, err
	}
	return list, list.settle()
}

func returnAsNewline(r rune) rune {
	if r == '\r' {
		return '\n'
	}
	return r
}

// settle sorts the entries, and keeps one for each game.
func (l *List) settle() error {
	if len(l.entries) == 0 {
		return errors.New("it lists no fingerprint")
	}
	slices.SortFunc(l.entries, func(a, b entry) int { return cmp.Or(byFingerprint(a, b), cmp.Compare(a.line, b.line)) })
	for i := 1; i < len(l.entries); i++ {
		if a, b := l.entries[i-1], l.entries[i]; a.fingerprint == b.fingerprint && a.group != b.group {
			return fmt.Errorf("line %d puts the game %s in the group %.60q, but line %d put it in %.60q",
				b.line, b.fingerprint, l.Groups[b.group], a.line, l.Groups[a.group])
		}
	}
	l.entries = slices.CompactFunc(l.entries, func(a, b entry) bool { return a.fingerprint == b.fingerprint })
	return nil
}

func newRows(in io.Reader, separator rune) *csv.Reader {
	rows := csv.NewReader(in)
	rows.Comma, rows.FieldsPerRecord, rows.TrimLeadingSpace = separator, -1, separator != '\t'
	return rows
}

// findSeparator finds the one that gives a header of several cells. A header of one cell needs none.
func findSeparator(head []byte) (separator rune, found bool) {
	for _, separator := range ",;\t|" {
		if len(findHeader(newRows(bytes.NewReader(head), separator))) > 1 {
			return separator, true
		}
	}
	return 0, false
}

func names(column string) func(cell string) bool {
	return func(cell string) bool { return strings.EqualFold(strings.TrimSpace(cell), column) }
}

// findHeader reads past any titles, up to the row that names the column fingerprint. It is nil if no row does.
func findHeader(rows *csv.Reader) []string {
	isFingerprint := func(cell string) bool {
		_, err := game.ParseFingerprint(strings.TrimSpace(cell))
		return err == nil
	}
	for {
		row, err := rows.Read()
		if errors.Is(err, io.EOF) || slices.ContainsFunc(row, isFingerprint) {
			return nil
		}
		if err == nil && slices.ContainsFunc(row, names(fingerprintColumn)) {
			return row
		}
	}
}

func (l *List) readTable(in io.Reader, separator rune, columns []string) error {
	// A quote that is never closed would make the rest of the file one cell.
	bounded := &io.LimitedReader{R: in, N: 2 * longestRow}
	rows := newRows(bounded, separator)
	header := findHeader(rows)
	var places []int
	for _, column := range columns {
		place := slices.IndexFunc(header, names(column))
		if place < 0 {
			return fmt.Errorf("its header has no column %s", column)
		}
		if slices.ContainsFunc(header[place+1:], names(column)) {
			return fmt.Errorf("two columns are named %s", column)
		}
		places = append(places, place)
	}
	for {
		bounded.N = longestRow
		row, err := rows.Read()
		switch {
		case bounded.N == 0:
			return errors.New("a row is longer than 1 MiB")
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		}
		line, _ := rows.FieldPos(0)
		if extra := strings.Join(row[min(len(header), len(row)):], ""); strings.TrimSpace(extra) != "" {
			return fmt.Errorf("line %d has %d cells, and the header %d. Put quotes round a cell that holds a %q",
				line, len(row), len(header), separator)
		}
		if err := l.addRow(row, places, line); err != nil {
			return fmt.Errorf("line %d: %w", line, err)
		}
	}
}

// addRow takes the fingerprint from the first of the places, and the group from the second, if there is one.
func (l *List) addRow(row []string, places []int, line int) error {
	cell := func(place int) string {
		if place >= len(row) {
			return ""
		}
		return strings.TrimSpace(row[place])
	}
	fingerprint, err := game.ParseFingerprint(cell(places[0]))
	if err != nil {
		isEmpty, isComment := strings.TrimSpace(strings.Join(row, "")) == "", len(row) == 1 && strings.HasPrefix(row[0], "#")
		if isEmpty || isComment || names(fingerprintColumn)(cell(places[0])) {
			return nil
		}
		return fmt.Errorf("the fingerprint %.60q is not 32 hex digits", cell(places[0]))
	}
	e := entry{fingerprint: fingerprint, line: int32(line)}
	if len(places) > 1 {
		name := GroupName(cell(places[1]))
		if name == "" {
			return nil
		}
		if e.group, err = l.groupNamed(name); err != nil {
			return err
		}
	}
	l.entries = append(l.entries, e)
	return nil
}

// GroupName spells alike the names that look alike: with single plain spaces, and with accents composed.
func GroupName(typed string) string { return norm.NFC.String(strings.Join(strings.Fields(typed), " ")) }

// groupNamed adds a group that is new.
func (l *List) groupNamed(name string) (int32, error) {
	switch group := slices.Index(l.Groups, name); {
	case group >= 0:
		return int32(group), nil
	case !utf8.ValidString(name):
		return 0, fmt.Errorf("the group %.60q is not UTF-8: save the file as CSV UTF-8", name)
	case len(l.Groups) == MostGroups:
		return 0, fmt.Errorf("there are more than %d groups", MostGroups)
	}
	l.Groups = append(l.Groups, name)
	return int32(len(l.Groups) - 1), nil
}

// fingerprintsIn finds the words of a line that are fingerprints.
func fingerprintsIn(line string) (found []game.Fingerprint) {
	endsWord := func(r rune) bool { return r != '_' && (r < '0' || r > '9') && (r < 'a' || r > 'z') }
	for word := range strings.FieldsFuncSeq(strings.ToLower(line), endsWord) {
		if fingerprint, err := game.ParseFingerprint(word); err == nil {
			found = append(found, fingerprint)
		}
	}
	return found
}

// titleLines counts the lines of a plain list up to a heading that has the word fingerprint, if one comes first.
func titleLines(head []byte) int {
	count := 0
	for line := range strings.Lines(strings.ToLower(string(head))) {
		if count++; fingerprintsIn(line) != nil {
			break
		}
		if strings.Contains(line, fingerprintColumn) {
			return count
		}
	}
	return 0
}

// readPlain takes one fingerprint from each line, but for the titles, empty lines and comments.
func (l *List) readPlain(in io.Reader, titles int) error {
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, longestRow)
	for number := 1; lines.Scan(); number++ {
		line := strings.Trim(lines.Text(), " \t,;\"")
		if number <= titles || line == "" || line[0] == '#' || names(fingerprintColumn)(line) {
			continue
		}
		switch found := fingerprintsIn(line); len(found) {
		case 0:
			return fmt.Errorf("line %d: %.60q has no fingerprint of 32 hex digits", number, line)
		case 1:
			l.entries = append(l.entries, entry{fingerprint: found[0]})
		default:
			return fmt.Errorf("line %d has several fingerprints: name the column to use `fingerprint`", number)
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return errors.New("a line is longer than 1 MiB")
	}
	return lines.Err()
}
