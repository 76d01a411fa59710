package ownership

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/seiryoku-go/seiryoku/game"
)

// rules is what a rule set says about the count. The terms are KataGo's (cpp/game/rules.cpp).
type rules struct {
	byArea bool
	tax    tax
	bonus  handicapBonus
	// button gives half a point to whoever passes first.
	button bool
}

// tax says which enclosed points do not score.
type tax uint8

const (
	noTax    tax = iota
	sekiTax      // the eyes of groups in seki
	groupTax     // those, and two points of every other group
)

// handicapBonus is what White gets for Black's handicap stones.
type handicapBonus uint8

const (
	noBonus handicapBonus = iota
	everyStone
	allButOneStone
)

var (
	japanese     = rules{tax: sekiTax}
	chinese      = rules{byArea: true, bonus: everyStone}
	aga          = rules{byArea: true, bonus: allButOneStone}
	trompTaylor  = rules{byArea: true}
	stoneScoring = rules{byArea: true, tax: groupTax}
)

// rulesByName has names of one word, and of two words run together.
var rulesByName = map[string]rules{
	"japanese": japanese, "japan": japanese, "jp": japanese, "jpn": japanese,
	"korean": japanese, "korea": japanese, "kr": japanese, "territory": japanese,
	"日本": japanese, "日本规则": japanese, "日本ルール": japanese,
	"韩国规则": japanese, "한국": japanese,

	"chinese": chinese, "china": chinese, "cn": chinese, "area": chinese, "ing": chinese, "goe": chinese,
	"chineseogs": chinese, "chinesekgs": chinese,
	"中国": chinese, "中国规则": chinese, "中國規則": chinese, "中国ルール": chinese,

	"aga": aga, "bga": aga, "french": aga,
	"agabutton": {byArea: true, bonus: allButOneStone, button: true},

	"nz": trompTaylor, "zealand": trompTaylor, "newzealand": trompTaylor,
	"tt": trompTaylor, "tromp": trompTaylor, "tromptaylor": trompTaylor,

	"stonescoring": stoneScoring, "ancientarea": stoneScoring,
	"ancientterritory": {tax: groupTax}, "tang": {tax: groupTax},
}

// rulesOf reads KataGo's list of options, or else goes by the first known name. Most records
// give neither, and then a komi of 7.5 or 8 means area scoring, since no territory rule set uses one.
func rulesOf(g *game.Game) rules {
	if listed, ok := listedRules(g.Rules); ok {
		return listed
	}
	if named, ok := namedRules(g.Rules); ok {
		return named
	}
	if g.Komi == 7.5 || g.Komi == 8 {
		return chinese
	}
	return japanese
}

func namedRules(text string) (rules, bool) {
	text = strings.ToLower(width.Fold.String(text))
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
	for i, word := range words {
		pair := strings.Join(words[i:min(i+2, len(words))], "")
		for _, name := range []string{pair, word} {
			if named, ok := rulesByName[name]; ok {
				return named, true
			}
		}
	}
	return rules{}, false
}

// listedRules reads "koSIMPLEscoreAREAtaxNONEsui0button1whbN-1", or the same as JSON.
// An option that is left out has KataGo's default.
func listedRules(text string) (listed rules, ok bool) {
	text = strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, text)
	has := func(options ...string) bool {
		for _, option := range options {
			if strings.Contains(text, option) {
				return true
			}
		}
		return false
	}
	switch {
	case has("scoreTERRITORY", "scoringTERRITORY"):
		listed = japanese
	case has("scoreAREA", "scoringAREA", "koSIMPLE", "koPOSITIONAL", "koSITUATIONAL", "koSPIGHT"):
		listed = rules{byArea: true, button: has("button1", "hasButtontrue")}
	default:
		return listed, false
	}
	switch {
	case has("taxNONE"):
		listed.tax = noTax
	case has("taxSEKI"):
		listed.tax = sekiTax
	case has("taxALL"):
		listed.tax = groupTax
	}
	switch {
	case has("whbN1", "whiteHandicapBonusN1"):
		listed.bonus = allButOneStone
	case has("whbN", "whiteHandicapBonusN"):
		listed.bonus = everyStone
	}
	return listed, true
}

func (b handicapBonus) points(handicap int) int {
	switch b {
	case everyStone:
		return handicap
	case allButOneStone:
		return max(handicap-1, 0)
	}
	return 0
}
