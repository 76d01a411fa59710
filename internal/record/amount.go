package record

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// fold gives lower case, with full-width letters and digits as ASCII.
func fold(text string) string {
	if !IsASCII(text) {
		text = strings.ReplaceAll(width.Fold.String(text), "−", "-")
	}
	return strings.ToLower(text)
}

func containsAny(text string, words ...string) bool {
	for _, word := range words {
		if len(word) <= len(text) && strings.Contains(text, word) {
			return true
		}
	}
	return false
}

// cutAnyPrefix removes the first prefix that matches, and the blanks after it.
func cutAnyPrefix(text string, prefixes ...string) (rest string, found bool) {
	for _, prefix := range prefixes {
		if text != "" && text[0] == prefix[0] && strings.HasPrefix(text, prefix) {
			return strings.TrimSpace(text[len(prefix):]), true
		}
	}
	return text, false
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }
func isLower(c byte) bool { return c >= 'a' && c <= 'z' }

func leadingDigits(text string) int {
	n := 0
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return n
}

// cutNumber reads an unsigned number from the start of text: "6.5", "6,5", ".5", "5." or "二十三".
func cutNumber(text string) (n float64, rest string, ok bool) {
	const mostDigits = 6
	whole := leadingDigits(text)
	end := whole
	if end < len(text) && (text[end] == '.' || text[end] == ',') {
		end += 1 + leadingDigits(text[end+1:])
	}
	if end == 0 {
		return cutHanNumber(text)
	}
	n, err := strconv.ParseFloat(strings.Replace(text[:end], ",", ".", 1), 64)
	if err != nil || whole > mostDigits {
		return 0, text, false
	}
	return n, strings.TrimSpace(text[end:]), true
}

var hanDigits = map[rune]float64{
	'一': 1, '二': 2, '两': 2, '兩': 2, '三': 3, '四': 4, '五': 5, '六': 6, '七': 7, '八': 8, '九': 9,
}

// cutHanNumber reads a number from 1 to 99 in Chinese numerals.
func cutHanNumber(text string) (n float64, rest string, ok bool) {
	digit := func() float64 {
		r, size := utf8.DecodeRuneInString(text)
		if hanDigits[r] > 0 {
			text = text[size:]
		}
		return hanDigits[r]
	}
	n = digit()
	if after, tens := strings.CutPrefix(text, "十"); tens {
		text = after
		n = 10*max(n, 1) + digit()
	}
	return n, text, n > 0
}

// cutFraction reads "3/4", "四分之三", "¾" or a word for a half.
func cutFraction(text string) (n float64, rest string, ok bool) {
	if rest, ok := cutAnyPrefix(text, "半", "반", "½", "half a", "half", "a half"); ok {
		return 0.5, rest, true
	}
	if rest, ok := cutAnyPrefix(text, "¼"); ok {
		return 0.25, rest, true
	}
	if rest, ok := cutAnyPrefix(text, "¾"); ok {
		return 0.75, rest, true
	}
	first, rest, _ := cutNumber(text)
	after, found := cutAnyPrefix(rest, "/", "分之")
	second, after, _ := cutNumber(after)
	if !strings.HasPrefix(rest, "/") {
		first, second = second, first // Chinese names the denominator first.
	}
	if !found || first == 0 || first >= second {
		return 0, text, false
	}
	return first / second, after, true
}

// cutAmount reads a number, a fraction or both, as in "2 1/2", "1又3/4" and "2目半".
// A unit inside the amount is kept at the start of rest.
func cutAmount(text string) (n float64, rest string, ok bool) {
	n, rest, ok = cutNumber(text)
	if ok && rest == "" {
		return n, rest, true
	}
	if fraction, after, found := cutFraction(text); found {
		return fraction, after, true
	}
	if !ok {
		return 0, text, false
	}
	after, _ := cutAnyPrefix(rest, "又", "and", "-", "目", "집", "子", "点", "點")
	fraction, after, found := cutFraction(after)
	if !found {
		return n, rest, true
	}
	if strings.HasPrefix(rest, "子") {
		after = "子" + after
	}
	return n + fraction, after, true
}

// bareStones turns GoGoD's "(zi)" and "{zi}" into a plain unit, which would otherwise pass for a remark.
func bareStones(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "(zi)", "zi"), "{zi}", "zi")
}

// inStones reports whether the text after an amount gives Chinese stones, worth two points each.
func inStones(unit string) bool {
	_, found := cutAnyPrefix(unit, "子", "zi", "stone")
	return found
}

// isOddQuarter reports whether n ends in .25 or .75.
func isOddQuarter(n float64) bool { return math.Mod(n, 0.5) == 0.25 }
