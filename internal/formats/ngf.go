package formats

import (
	"bytes"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/record"
	"github.com/seiryoku-go/seiryoku/sgfio"
)

// This file reads the records of the WBaduk server, also known as Cyberoro. The format has no published
// specification. Its header is a fixed number of lines, and each line that starts with "PM" after it is a move.

// oldNGFPrefix starts each header line of an older dialect, which Chinese sites wrote.
const oldNGFPrefix = "GI"

var (
	// ngfMove is "PM", two letters that number it, the colour, x and y. The last two are then repeated in reverse.
	ngfMove = regexp.MustCompile(`^PM[A-~][A-Z][BW][A-Z]{2}([A-Z]{2})?$`)
	// ngfComment is the older dialect's, with the colour and number of its move.
	ngfComment = regexp.MustCompile(`^ID[BW]?\[\d*\](.*?)(?:\[EndTxt\])?$`)
)

// ngfGames yields the one game of a file, or the *record.Error that refuses it.
func ngfGames(o sgfio.Options, data []byte) iter.Seq2[*game.Game, error] {
	var usual *record.Charset
	if bytes.HasPrefix(data, []byte(oldNGFPrefix)) {
		usual = record.CharsetNamed("gbk")
	}
	return func(yield func(*game.Game, error) bool) { yield(readNGF(record.Decode(data, o.Encoding, nil, usual))) }
}

// ngfHeader is what a header says, in either dialect.
type ngfHeader struct {
	title, size, white, black, handicap, komi, date, result, moves string
	isOld                                                          bool
	lastLine                                                       int
}

func readNGF(file record.File) (*game.Game, error) {
	d, lines := file.Draft()
	d.Habits = record.FixesSmallBoards
	f, found := findNGFHeader(lines)
	if !found {
		return nil, file.NoGame("NGF header of 12 lines")
	}
	if err := d.SetSize(f.size, f.size); err != nil {
		return nil, err
	}
	for line := range lines {
		var err error
		switch {
		case d.Line <= f.lastLine:
		case strings.HasPrefix(line, "PM"):
			err = playNGF(d, line)
		case f.isOld && ngfComment.MatchString(line): // The last comment has the result.
			f.result = ngfComment.FindStringSubmatch(line)[1]
		}
		if err != nil {
			return nil, err
		}
	}
	f.describe(d)
	return d.Finish(record.Usual, record.Turned), nil
}

// findNGFHeader takes the lines just before the first move, so that text above them does no harm.
func findNGFHeader(lines iter.Seq[string]) (f ngfHeader, found bool) {
	const oldLines, newLines, mostLines = 11, 12, 100
	var h []string
	for line := range lines {
		if strings.HasPrefix(line, "PM") && len(h) >= oldLines || len(h) == mostLines {
			break
		}
		h = append(h, line)
	}
	for len(h) > 0 && h[len(h)-1] == "" {
		h = h[:len(h)-1]
	}
	lastLine := len(h)
	old := slices.DeleteFunc(slices.Clone(h), func(line string) bool { return !strings.HasPrefix(line, oldNGFPrefix) })
	switch {
	case len(old) >= oldLines:
		for i := range old {
			old[i] = strings.TrimSpace(old[i][len(oldNGFPrefix):])
		}
		f = ngfHeader{
			title: old[0], white: old[1], black: old[2], date: old[5], size: old[6], handicap: old[7], komi: old[9],
			moves: old[10], isOld: true,
		}
	case len(h) >= newLines:
		h = h[len(h)-newLines:]
		f = ngfHeader{
			title: h[0], size: h[1], white: h[2], black: h[3], handicap: h[5], komi: h[7], date: h[8], result: h[10],
			moves: h[11],
		}
	}
	f.lastLine = lastLine
	// With a line too many or too few, these would not both be numbers.
	return f, isWhole(f.size) && isWhole(f.moves)
}

func isWhole(text string) bool {
	_, err := strconv.Atoi(text)
	return err == nil
}

func (f ngfHeader) describe(d *record.Draft) {
	g := &d.Game
	g.Event = d.Text("the title", f.title)
	g.WhitePlayer, g.WhiteRank = ngfPlayer(d.Text("White's name", f.white))
	g.BlackPlayer, g.BlackRank = ngfPlayer(d.Text("Black's name", f.black))
	if f.isOld {
		d.Warnings.Add(record.WarnColorsAssumed, "the record does not say who had White: took the player named first")
	}
	d.SetDate(f.date)
	d.SetHandicap(f.handicap)
	d.SetResult(f.result)
	if f.handicap == "0" && isWhole(f.komi) { // An even game's komi is written without its half point.
		f.komi += ".5"
	}
	d.SetKomi(f.komi)
	d.CheckCount(f.moves)
}

// ngfPlayer parts "heron    7D*" into name and rank.
func ngfPlayer(text string) (name, grade string) {
	if blank := strings.LastIndexByte(text, ' '); record.ParseRank(text[blank+1:]).HasDan {
		return strings.TrimSpace(text[:blank+1]), text[blank+1:]
	}
	return text, ""
}

// playNGF takes a move's line, in which "B" is the first column or row, and "AA" a pass.
func playNGF(d *record.Draft, line string) error {
	if !ngfMove.MatchString(line) {
		return d.DamagedMove(line)
	}
	if err := d.CheckNumber(26*int(line[2]-'A') + int(line[3]-'A')); err != nil {
		return err
	}
	color := board.Black
	if line[4] == 'W' {
		color = board.White
	}
	if line[5:7] == "AA" {
		return d.Pass(color)
	}
	return d.Play(color, int(line[5])-'B', int(line[6])-'B')
}
