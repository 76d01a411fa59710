package formats

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/seiryoku-go/seiryoku/internal/record"
)

// gibHeader holds the values of a header by key, with the keys inside its lists beside the others.
type gibHeader map[string]string

// gibKeys are all that are kept, so that a long header costs no memory.
var gibKeys = []string{
	"GAMEBLACKNAME", "GAMEWHITENAME", "BID", "WID", "BLV", "WLV", "GAMENAME", "GNAME", "GAMEDATE", "GDATE",
	"LINE", "TCNT", "GAMERESULT", "GRLT", "ZIPSU", "GONGJE", "GAMEGONGJE", "DUM", "GAMETAG",
}

// add takes a line of the header. Only comments span lines, and they are not used.
func (f gibHeader) add(line string) {
	entry, isEntry := strings.CutPrefix(line, `\[`)
	if !isEntry {
		return
	}
	entry, _, _ = strings.Cut(entry, `\]`)
	key, value, _ := strings.Cut(entry, "=")
	switch key {
	case "GAMEINFOMAIN", "GAMEINFOSUB", "BUSERINFO", "WUSERINFO":
		for pair := range strings.SplitSeq(value, ",") {
			inner, text, _ := strings.Cut(pair, ":")
			f.keep(inner, text)
		}
	default:
		f.keep(key, value)
	}
}

func (f gibHeader) keep(key, value string) {
	if key = strings.TrimSpace(key); f[key] == "" && slices.Contains(gibKeys, key) {
		f[key] = strings.TrimSpace(value)
	}
}

// tag is a value of GAMETAG, which repeats some others as in "S0,R0,D0,G65,W4,Z0".
func (f gibHeader) tag(letter string) string {
	for item := range strings.SplitSeq(f["GAMETAG"], ",") {
		if value, found := strings.CutPrefix(strings.TrimSpace(item), letter); found {
			return value
		}
	}
	return ""
}

func (f gibHeader) readHeader(d *record.Draft) error {
	g := &d.Game
	g.BlackPlayer, g.BlackRank = gibPlayer(d.Text("Black's name", cmp.Or(f["GAMEBLACKNAME"], f["BID"])), f["BLV"])
	g.WhitePlayer, g.WhiteRank = gibPlayer(d.Text("White's name", cmp.Or(f["GAMEWHITENAME"], f["WID"])), f["WLV"])
	g.Event = d.Text("the title", cmp.Or(f["GAMENAME"], f["GNAME"]))
	d.SetDate(cmp.Or(f["GDATE"], f["GAMEDATE"], tagDate(f.tag("C"))))
	d.SetResult(f.result())
	if other := cmp.Or(f["DUM"], f.tag("D"), "0"); other == "0" {
		d.SetKomi(fromTenths(cmp.Or(f["GONGJE"], f["GAMEGONGJE"], f.tag("G"))))
	} else {
		d.Warnings.Add(record.WarnKomiUnknown, "DUM may be a komi that White gives, in an unknown unit: left komi unknown")
	}
	side := cmp.Or(f["LINE"], "19")
	return d.SetSize(side, side)
}

// tagDate keeps the day of "2009:01:31:17:56".
func tagDate(text string) string {
	parts := strings.SplitN(text, ":", 4)
	return strings.Join(parts[:min(len(parts), 3)], "-")
}

// gibResults has the codes of GRLT in SGF's form. 5 and 6 are disconnections.
var gibResults = map[string]string{
	"0": "B+", "1": "W+", "3": "B+R", "4": "W+R", "5": "B+F", "6": "W+F", "7": "B+T", "8": "W+T",
}

// result prefers the code to the text, which is in the language of the player's program.
func (f gibHeader) result() string {
	result, known := gibResults[cmp.Or(f["GRLT"], f.tag("W"))]
	if !known {
		return f["GAMERESULT"]
	}
	if margin := fromTenths(cmp.Or(f["ZIPSU"], f.tag("Z"))); strings.HasSuffix(result, "+") && margin != "0" {
		result += margin
	}
	return result
}

// fromTenths leaves what is no whole number as it is.
func fromTenths(text string) string {
	tenths, err := strconv.Atoi(text)
	if err != nil {
		return text
	}
	return strconv.FormatFloat(float64(tenths)/10, 'f', -1, 64)
}

// gibPlayer parts "heron (2D)" into name and rank. If there is no rank there, the level gives it.
func gibPlayer(text, level string) (name, grade string) {
	if open := strings.LastIndexByte(text, '('); open >= 0 && strings.HasSuffix(text, ")") {
		if grade = text[open+1 : len(text)-1]; record.ParseRank(grade).HasDan {
			return strings.TrimSpace(text[:open]), grade
		}
	}
	const firstDan, firstPro, lastPro = 18, 27, 35
	switch n, err := strconv.Atoi(level); {
	case err != nil || n < 0 || n > lastPro:
		return text, ""
	case n < firstDan:
		return text, fmt.Sprintf("%dk", firstDan-n)
	case n < firstPro:
		return text, fmt.Sprintf("%dd", n-firstDan+1)
	default:
		return text, fmt.Sprintf("%dp", n-firstPro+1)
	}
}
