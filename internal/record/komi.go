package record

import (
	"math"
	"regexp"
	"strings"

	"github.com/seiryoku-go/seiryoku/game"
)

// Komi gives komi in points, and checks it against the result and rules of g.
// Only if the record comes from Fox is "50" half a point.
func Komi(text string, fromFox bool, g *game.Game, w *Warnings) (komi float64, known bool) {
	if text == "" {
		return 0, false
	}
	unsigned, fromWhite := cutGiver(bareStones(fold(text)))
	unsigned, _ = cutAnyPrefix(unsigned, "+", "贴", "貼", "コミ", "덤")
	unsigned, negative := cutAnyPrefix(unsigned, "-", "逆コミ")
	written, unit, ok := cutAmount(unsigned)
	_, hasUnit := cutAnyPrefix(unit, "目", "집", "点", "點", "point", "pt", "moku", "(", "コミ出")
	if !ok || unit != "" && !hasUnit && !inStones(unit) {
		w.Add("bad_komi", "komi %v is not a number: left it unknown", Excerpt(text))
		return 0, false
	}
	komi = komiInPoints(written, unit, fromFox)
	if (negative || fromWhite) && komi != 0 {
		komi, written = -komi, -written
	}
	switch {
	case komi == 0 && math.Mod(g.Result.Margin, 1) == 0.5 && !hasButton(g.Rules):
		w.Add("komi_unknown", "komi 0 cannot give a margin of %g: left it unknown", g.Result.Margin)
		return 0, false
	case komi != written && !strings.HasPrefix(unit, "子"):
		w.Add("komi_scaled", "read komi %v as %g points", Excerpt(text), komi)
	case fromWhite && komi != 0:
		w.Add("komi_reversed", "took komi %v as given by White", Excerpt(text))
	case math.Abs(komi) > 150:
		w.Add("komi_implausible", "kept komi %v as written", Excerpt(text))
	}
	return komi, true
}

var button = regexp.MustCompile(`(?i)button(1|\W*true|\W*$)`)

// hasButton reports rules that give half a point for the first pass, by name or in KataGo's lists of options.
func hasButton(rules string) bool { return button.MatchString(rules) }

// cutGiver removes the player who gives the komi, as in "黒6目半". One who is said to receive it stays.
func cutGiver(text string) (rest string, isWhite bool) {
	if containsAny(text, "もら", "貰") {
		return text, false
	}
	if rest, isBlack := cutAnyPrefix(text, "黒番", "先番", "黑方", "黒", "黑", "흑", "black gives"); isBlack {
		return rest, false
	}
	return cutAnyPrefix(text, "白番", "白方", "白", "백", "white gives")
}

// komiInPoints undoes the units that servers write without saying so.
func komiInPoints(n float64, unit string, fromFox bool) float64 {
	switch {
	case inStones(unit), isOddQuarter(n) && n > 2 && n < 4:
		return 2 * n
	case n == 450, n == 550, n == 650, n == 700, n == 750, n == 50 && fromFox:
		return n / 100
	case n == 225, n == 275, n == 325, n == 350, n == 375:
		return 2 * n / 100
	}
	return n
}
