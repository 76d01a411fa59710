package record

import (
	"math"
	"slices"
	"strings"

	"github.com/seiryoku-go/seiryoku/game"
)

// Result reads a result in SGF's form, in English prose, or in Chinese, Japanese or Korean.
func Result(raw, rules string, habits Habits, w *Warnings) game.Result {
	result := game.Result{Raw: raw, Ending: game.EndingUnknown}
	text := bareStones(fold(raw))
	winner, how := cutWinner(text)
	switch {
	case winner != game.NoWinner:
		result.Winner = winner
		readEnding(&result, how, rules, habits, w)
	case raw == "draw" && habits.Has(TieIsNoCount):
		w.Add(WarnDrawNotCounted, `Fox writes "draw" for a game with no result: left it unknown`)
	case isDraw(text):
		result.Winner, result.Ending, result.HasMargin = game.Draw, game.EndingScore, true
	case containsAny(text, "void", "no result", "無勝負", "无胜负", "무효"):
		result.Ending = game.EndingVoid
	case containsAny(text, "?", "unknown", "unfinished", "suspended", "not played", "both lost", "打ち掛け", "打掛"):
		// The record itself says that there is no winner.
	case text != "":
		w.Add(WarnBadResult, "found no winner in the result %v", Excerpt(raw))
	}
	return result
}

func isDraw(text string) bool {
	_, found := cutAnyPrefix(text, "jigo", "draw", "d+j", "和", "平局", "持碁",
		"ジゴ", "引き分け", "引分", "무승부", "빅")
	return found || slices.Contains([]string{"0", "0.0", "d", "tie", "="}, text)
}

// cutSide takes a colour from the start of text.
func cutSide(text string) (side game.Winner, rest string) {
	if rest, found := cutAnyPrefix(text, "black", "黑", "黒", "흑"); found {
		return game.BlackWins, rest
	}
	if rest, found := cutAnyPrefix(text, "white", "白", "백"); found {
		return game.WhiteWins, rest
	}
	if text == "" || len(text) > 1 && isLower(text[1]) {
		return game.NoWinner, text
	}
	switch text[0] {
	case 'b':
		side = game.BlackWins
	case 'w':
		side = game.WhiteWins
	}
	return side, strings.TrimSpace(text[1:])
}

// cutWinner returns the winner and the text that says how the game was won.
func cutWinner(text string) (winner game.Winner, how string) {
	side, rest := cutSide(text)
	if side == game.NoWinner {
		// "共187手 黑中盘胜" and "187手完 黒中押し勝ち" give the moves first.
		if i := strings.IndexAny(text, "黑黒白흑백"); i > 0 && containsAny(text[:i], "手", "수") {
			side, rest = cutSide(text[i:])
		}
	}
	if how, standard := cutAnyPrefix(rest, "+"); standard || rest == "" || side == game.NoWinner {
		return side, how
	}
	// In prose the side named first wins, unless it resigns or loses before anyone wins.
	rest, _, _ = strings.Cut(rest, "(")
	won := indexAny(rest, "win", "won", "胜", "勝", "승", "赢", "贏")
	lost := indexAny(rest, "resign", "lose", "lost", "forfeit",
		"负", "負", "败", "敗", "输", "輸", "投了", "패", "기권")
	other := indexAny(rest, "black", "white", "黑", "黒", "白", "흑", "백")
	switch {
	case strings.HasPrefix(rest, "by "):
		return side, rest
	case won < other && (won < lost || lost+len("기권") == won): // "기권승" is a win by forfeit.
		return side, rest
	case lost < len(rest) || other < won && won < len(rest):
		return opponent(side), rest
	case containsAny(rest, "中押", "中盘", "中盤", "불계"):
		return side, rest
	}
	// A bare number of stones, as in "黑185子", is that side's whole count.
	if _, unit, ok := cutAmount(rest); ok && !containsAny(unit, "move", "手", "수", "子") {
		return side, rest
	}
	return game.NoWinner, ""
}

// indexAny is the first offset of any word, or the length of text.
func indexAny(text string, words ...string) int {
	first := len(text)
	for _, word := range words {
		if i := strings.Index(text, word); i >= 0 {
			first = min(first, i)
		}
	}
	return first
}

func opponent(side game.Winner) game.Winner {
	if side == game.BlackWins {
		return game.WhiteWins
	}
	return game.BlackWins
}

// readEnding reads what follows the winner.
func readEnding(result *game.Result, how, rules string, habits Habits, w *Warnings) {
	how, _, _ = strings.Cut(how, "(")
	word := how[:len(how)-len(strings.TrimLeft(how, "abcdefghijklmnopqrstuvwxyz"))]
	switch {
	case word == "r", word == "res", containsAny(how, "resign", "中盘", "中盤", "中押", "投了", "认输", "認輸", "불계"):
		result.Ending = game.EndingResign
	case word == "t", containsAny(how, "time", "超时", "超時", "時間", "时间", "시간"):
		result.Ending = game.EndingTime
	case word == "f", containsAny(how, "forfeit", "default", "illegal", "disconnect", "disqualif",
		"反則", "犯规", "犯規", "不戦", "不战", "不戰", "弃权", "棄權", "반칙", "기권", "부전"):
		result.Ending = game.EndingForfeit
	case word == "j", word == "jigo":
		// A tie that the rules award to one side.
		result.Ending = game.EndingScore
	default:
		readMargin(result, how, rules, habits, w)
	}
}

func isChinese(rules string) bool {
	return containsAny(fold(rules), "chinese", "中国", "中國", "cn")
}

// mostStonesAhead tells a margin from the winner's whole count, which is above 180 stones.
const mostStonesAhead = 150

// readMargin reads a margin in points, and leaves the result alone if how has none.
func readMargin(result *game.Result, how, rules string, habits Habits, w *Warnings) {
	for found := true; found; {
		how, found = cutAnyPrefix(how, "wins", "win", "won", "loses", "lost", "by", "with", ":", "棋", "方", "番", "の",
			"胜", "勝ち", "勝", "赢", "贏", "负", "負", "输", "輸", "승")
	}
	margin, unit, ok := cutAmount(how)
	if _, isMoveNumber := cutAnyPrefix(unit, "move", "手", "수", "/", ":", "e"); !ok || isMoveNumber {
		return
	}
	switch {
	case margin < 0.1 && (strings.ContainsAny(how, ".,") || habits.Has(TieIsNoCount)):
		w.Add(WarnMarginNotCounted, "the result %v names a winner, but is not a count", Excerpt(result.Raw))
		return
	case inStones(unit) && margin > mostStonesAhead:
		return
	case inStones(unit):
		margin *= 2
	case isOddQuarter(margin) && (strings.Contains(how, "/") || isChinese(rules)),
		habits.Has(CountsLikeFox) && isChinese(rules) && unit == "" && IsASCII(how):
		margin = math.Round(4*margin) / 2 // Fox may cut 2.25 to 2.2.
		w.Add(WarnMarginInStones, "read the result %v as Chinese stones: %g points", Excerpt(result.Raw), margin)
	case strings.HasPrefix(unit, "?"):
		w.Add(WarnMarginDoubtful, "the record doubts its own result %v", Excerpt(result.Raw))
	}
	result.Ending, result.Margin, result.HasMargin = game.EndingScore, margin, true
}
