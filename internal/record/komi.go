package record

import (
	"math"
	"regexp"
	"strings"

	"github.com/seiryoku-go/seiryoku/game"
)

// Komi gives komi in points, and checks it against the result and rules of g.
func Komi(text string, g *game.Game, habits Habits, w *Warnings) (komi float64, known bool) {
	if text == "" {
		return 0, false
	}
	unsigned, fromWhite := cutGiver(bareStones(fold(text)))
	unsigned, _ = cutAnyPrefix(unsigned, "+", "贴", "貼", "コミ", "덤")
	unsigned, negative := cutAnyPrefix(unsigned, "-", "逆コミ")
	written, unit, ok := cutAmount(unsigned)
	_, hasUnit := cutAnyPrefix(unit, "目", "집", "点", "點", "point", "pt", "moku", "(", "コミ出")
	if !ok || unit != "" && !hasUnit && !inStones(unit) {
		w.Add(WarnBadKomi, "komi %v is not a number: left it unknown", Excerpt(text))
		return 0, false
	}
	komi = komiInPoints(written, unit, g.Rules, habits)
	if (negative || fromWhite) && komi != 0 {
		komi, written = -komi, -written
	}
	switch {
	case komi == 0 && habits.Has(ZeroKomiIsUnknown):
		w.Add(WarnKomiUnknown, "Fox writes komi 0 and handicap 0 if it did not record the komi: left it unknown")
		return 0, false
	case komi == 0 && math.Mod(g.Result.Margin, 1) == 0.5 && !hasButton(g.Rules):
		w.Add(WarnKomiUnknown, "komi 0 cannot give a margin of %g: left it unknown", g.Result.Margin)
		return 0, false
	case komi != written && !strings.HasPrefix(unit, "子"):
		w.Add(WarnKomiScaled, "read komi %v as %g points", Excerpt(text), komi)
	case fromWhite && komi != 0:
		w.Add(WarnKomiReversed, "took komi %v as given by White", Excerpt(text))
	case math.Abs(komi) > 150:
		w.Add(WarnKomiImplausible, "kept komi %v as written", Excerpt(text))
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

// foxKomi has Fox's usual values in points. They are known in any record, since converters keep them.
var foxKomi = map[float64]float64{
	450: 4.5, 550: 5.5, 650: 6.5, 700: 7, 750: 7.5, 800: 8, // Hundredths of a point.
	225: 4.5, 275: 5.5, 325: 6.5, 350: 7, 375: 7.5, 400: 8, // Hundredths of a stone.
}

// komiInPoints undoes the units that servers write without saying so.
func komiInPoints(n float64, unit, rules string, habits Habits) float64 {
	switch {
	case inStones(unit), isOddQuarter(n) && n > 2 && n < 4:
		return 2 * n
	case foxKomi[n] != 0:
		return foxKomi[n]
	case !habits.Has(CountsLikeFox) || math.Mod(n, 25) != 0:
		return n
	case isOddQuarter(n / 100), isChinese(rules) && n > 50 && n < 400:
		return 2 * n / 100
	}
	return n / 100
}
