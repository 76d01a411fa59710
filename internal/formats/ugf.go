package formats

import (
	"cmp"
	"iter"
	"regexp"
	"strconv"
	"strings"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/record"
	"github.com/seiryoku-go/seiryoku/sgfio"
)

// This file reads UGF and UGI, the records of the Pandanet server and of Japanese newspapers.
//
// The section [Header] has lines like "Key=value,value", and [Data] has a move on each line.
// Other sections hold figures and reviews, which are not the game.

// ReasonScrambled refuses a record that its publisher has encrypted.
const ReasonScrambled = "scrambled_record" // Reject: A UGF record is encrypted.

var (
	ugfLanguage = regexp.MustCompile(`[\r\n]Lang=([\w-]+)`)
	// ugfMove is x and y, the colour and which of its players, the move's number and then the time taken.
	ugfMove = regexp.MustCompile(`^([A-Z]{2}) *, *([BW])\d* *, *(\d{1,6}) *(?:,|$)`)
)

// ugfGames yields each game of a file, or the *record.Error that refuses it.
func ugfGames(o sgfio.Options, data []byte) iter.Seq2[*game.Game, error] {
	const headerBytes = 4096
	var declared *record.Charset
	if match := ugfLanguage.FindSubmatch(data[:min(len(data), headerBytes)]); match != nil {
		declared = record.CharsetNamed(string(match[1]))
	}
	return record.Decode(data, o.Encoding, declared, record.CharsetNamed("shift_jis")).Games("[Header]", readUGF)
}

func readUGF(file record.File) (*game.Game, error) {
	d, lines := file.Draft()
	values, section, hasData := ugfHeader{}, "[Header]", false
	for line := range lines {
		var err error
		switch {
		case line == "" || line[0] == '#':
		case line == "[Data]" && !hasData:
			section, hasData, err = line, true, values.readHeader(d)
		case line[0] == '[':
			section = ""
		case section == "[Header]":
			values.add(line)
		case section == "[Data]":
			err = playUGF(d, line, strings.EqualFold(values["coordinatetype"], "IGS"))
		}
		if err != nil {
			return nil, err
		}
	}
	if !hasData {
		return nil, cmp.Or(values.checkPlain(d), d.Errorf(record.ReasonTruncated, "the game stops before its [Data]"))
	}
	d.CheckCount(values["moves"])
	return d.Finish(record.Usual), nil
}

// playUGF takes a line of [Data], in which the number 0 marks a setup stone.
func playUGF(d *record.Draft, line string, rowsRise bool) error {
	match := ugfMove.FindStringSubmatch(line)
	if match == nil {
		return d.DamagedMove(line)
	}
	point, color := match[1], board.Black
	if match[2] == "W" {
		color = board.White
	}
	x, y := int(point[0]-'A'), int(point[1]-'A')
	if rowsRise {
		y = d.Game.Size.Height - 1 - y
	}
	number, _ := strconv.Atoi(match[3]) // The pattern allows only a few digits.
	if number == 0 {
		return d.Place(color, x, y)
	}
	if err := d.CheckNumber(number); err != nil {
		return err
	}
	if point[0] >= 'Y' && x >= d.Game.Size.Width {
		return d.Pass(color)
	}
	return d.Play(color, x, y)
}
