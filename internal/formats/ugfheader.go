package formats

import (
	"cmp"
	"slices"
	"strings"

	"github.com/seiryoku-go/seiryoku/internal/record"
)

// ugfHeader holds the values of a header, by their keys in lower case.
type ugfHeader map[string]string

// ugfKeys are all that are kept, so that a long header costs no memory.
var ugfKeys = []string{
	"crypt", "size", "coordinatetype", "playerb", "playerw", "title", "date", "rule", "hdcp", "winner", "moves",
}

func (f ugfHeader) add(line string) {
	key, value, _ := strings.Cut(line, "=")
	if key = strings.ToLower(strings.TrimSpace(key)); f[key] == "" && slices.Contains(ugfKeys, key) {
		f[key] = strings.TrimSpace(value)
	}
}

// pair is the first two items of a value.
func (f ugfHeader) pair(key string) (first, second string) {
	first, rest, _ := strings.Cut(f[key], ",")
	second, _, _ = strings.Cut(rest, ",")
	return strings.TrimSpace(first), strings.TrimSpace(second)
}

func (f ugfHeader) checkPlain(d *record.Draft) error {
	if method, name := f.pair("crypt"); method != "" && method != "0" && !strings.HasPrefix(name, "PLAIN") {
		return d.Errorf(ReasonScrambled, "Crypt is %v, so only its publisher's program can read the moves",
			record.Excerpt(f["crypt"]))
	}
	return nil
}

func (f ugfHeader) readHeader(d *record.Draft) error {
	side := cmp.Or(f["size"], "19")
	if err := cmp.Or(f.checkPlain(d), d.SetSize(side, side)); err != nil {
		return err
	}
	g := &d.Game
	g.BlackPlayer, g.BlackRank = f.player(d, "playerb", "Black")
	g.WhitePlayer, g.WhiteRank = f.player(d, "playerw", "White")
	g.Event, g.Rules = d.Text("the title", strings.Trim(f["title"], ",")), d.Text("the rules", f["rule"])
	firstDay, _ := f.pair("date")
	d.SetDate(firstDay)
	d.SetResult(f.result())
	handicap, komi := f.pair("hdcp")
	d.SetHandicap(handicap)
	d.SetKomi(komi)
	return nil
}

func (f ugfHeader) player(d *record.Draft, key, color string) (name, rank string) {
	name, rank = f.pair(key)
	return d.Text(color+"'s name", name), d.Text(color+"'s rank", rank)
}

// ugfNoWinner has the letters that stand in place of a colour. A digit may follow, as in "N1".
var ugfNoWinner = map[string]string{"D": "Draw", "N": "Void", "O": "Both lost", "A": "?", "P": "?", "E": "?"}

// result is Winner in SGF's form.
func (f ugfHeader) result() string {
	color, how := f.pair("winner")
	if color != "B" && color != "W" {
		return cmp.Or(ugfNoWinner[strings.TrimRight(color, "0123456789")], strings.Trim(f["winner"], ","))
	}
	if strings.EqualFold(how, "C") { // It stands for the Japanese word for a resignation.
		how = "R"
	}
	return color + "+" + how
}
