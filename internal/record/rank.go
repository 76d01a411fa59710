package record

import (
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/width"
)

// Rank is what a spelling tells of a player's strength.
type Rank struct {
	// Dan is 1 for 1 dan, 0 for 1 kyu and -29 for 30 kyu. It means something only if HasDan.
	// A professional's 9p is 9, like an amateur's 9d.
	Dan    int
	HasDan bool
	// Pro means something only if HasPro. A plain "9d" does not tell, since both kinds of player use it.
	Pro, HasPro bool
}

const (
	// highestDan is 10 because Fox gives that rank to engines. Professional ranks end at 9.
	highestDan, highestPro = 10, 9
	lowestKyu              = 40

	amateurWords = `amateur|ama|业余|業餘|アマチュア|アマ|아마추어|아마`
	proWords     = `professional|pro|职业|職業|专业|專業|プロ|프로`
	// otherWords may stand beside a rank, and do not change its number.
	otherWords = `honorary|hon|provisional|prov`
	// filler is what is ignored around a rank. Servers add "?" or "*" to say how sure it is, and Pandanet "+".
	filler = `(?:[\s.?*+]|` + amateurWords + `|` + proWords + `|` + otherWords + `)*`
)

var (
	// grade is a whole rank. Its groups are the "P" of Fox's "P9段", the number and the unit.
	grade = regexp.MustCompile(`^` + filler + `(p?)\s*(\d{1,2}|[初一二三四五六七八九十]{1,3}|초)(?:st|nd|rd|th)?[\s-]*` +
		`(dan|dp|d|p|pro|段p?|단p?|kyu|k|级|級|급|)` + filler + `$`)
	amateur   = regexp.MustCompile(`(?:^|[^a-z])(?:` + amateurWords + `)(?:$|[^a-z])`)
	pro       = regexp.MustCompile(`(?:^|[^a-z])(?:` + proWords + `)(?:$|[^a-z])`)
	bracketed = regexp.MustCompile(`\([^()]*\)`)
)

// ParseRank reads spellings such as "9p", "9p, Kisei", "6d ama", "P9段", "5段P", "九段", "3급" and "1k?".
// A title alone, a team's "6p & 9p", and two ranks that differ give no number.
func ParseRank(text string) Rank {
	text = strings.ToLower(width.Fold.String(text))
	if strings.Contains(text, "&") {
		return Rank{}
	}
	var found Rank
	for part := range strings.SplitSeq(bracketed.ReplaceAllString(text, ""), ",") {
		r := parseGrade(part)
		if !r.HasDan {
			continue
		}
		if found.HasDan && r != found {
			return Rank{}
		}
		found = r
	}
	if saysPro := pro.MatchString(text); !found.HasPro && saysPro != amateur.MatchString(text) {
		found.Pro, found.HasPro = saysPro, true
	}
	return found
}

// parseGrade gives the zero Rank unless all of text is one rank.
func parseGrade(text string) Rank {
	match := grade.FindStringSubmatch(text)
	if match == nil {
		return Rank{}
	}
	hasPrefix, numeral, unit := match[1] != "", match[2], match[3]
	n := rankNumber(numeral)
	isKyu := unit == "k" || unit == "kyu" || unit == "级" || unit == "級" || unit == "급"
	isPro := hasPrefix || strings.Contains(unit, "p")
	switch {
	case n == 0:
	case isKyu && !isPro && n <= lowestKyu:
		return Rank{Dan: 1 - n, HasDan: true, HasPro: true}
	case isKyu:
	case isPro && n <= highestPro:
		return Rank{Dan: n, HasDan: true, Pro: true, HasPro: true}
	case !isPro && unit != "" && n <= highestDan && numeral != "十": // 十段 is the title Judan.
		return Rank{Dan: n, HasDan: true}
	}
	return Rank{}
}

var rankDigits = map[string]int{
	"初": 1, "초": 1, "一": 1, "二": 2, "三": 3, "四": 4, "五": 5, "六": 6, "七": 7, "八": 8, "九": 9,
}

// rankNumber reads Arabic or Chinese numerals, and is 0 for anything else.
func rankNumber(numeral string) int {
	if n, err := strconv.Atoi(numeral); err == nil {
		return n
	}
	if tens, ones, found := strings.Cut(numeral, "十"); found {
		return 10*max(rankDigits[tens], 1) + rankDigits[ones]
	}
	return rankDigits[numeral]
}

// RankCache parses each spelling once. It serves one goroutine.
type RankCache map[string]Rank

// Parse is the function ParseRank.
func (c RankCache) Parse(text string) Rank {
	const mostSpellings = 10_000
	r, known := c[text]
	if !known {
		r = ParseRank(text)
		if len(c) < mostSpellings {
			c[strings.Clone(text)] = r // The text may share the memory of a whole record.
		}
	}
	return r
}
