package record

import (
	"regexp"
	"strconv"
	"strings"
)

// eraStarts has the first year of each Japanese era since 1573, and of the Republic of China's calendar.
var eraStarts = map[string]int{
	"天正": 1573, "文禄": 1592, "慶長": 1596, "元和": 1615, "寛永": 1624, "正保": 1644, "慶安": 1648, "承応": 1652,
	"明暦": 1655, "万治": 1658, "寛文": 1661, "延宝": 1673, "天和": 1681, "貞享": 1684, "元禄": 1688, "宝永": 1704,
	"正徳": 1711, "享保": 1716, "元文": 1736, "寛保": 1741, "延享": 1744, "寛延": 1748, "宝暦": 1751, "明和": 1764,
	"安永": 1772, "天明": 1781, "寛政": 1789, "享和": 1801, "文化": 1804, "文政": 1818, "天保": 1830, "弘化": 1844,
	"嘉永": 1848, "安政": 1854, "万延": 1860, "文久": 1861, "元治": 1864, "慶応": 1865,
	"明治": 1868, "大正": 1912, "昭和": 1926, "平成": 1989, "令和": 2019, "民国": 1912, "民國": 1912,
	"meiji": 1868, "taisho": 1912, "taishō": 1912, "showa": 1926, "shōwa": 1926, "heisei": 1989, "reiwa": 2019,
}

// firstSolarYear is when Japan took up the Gregorian calendar. Months before it are lunar.
const firstSolarYear = 1873

var (
	hanNumeral  = regexp.MustCompile(`[〇零一二三四五六七八九十]+\s*[年月日、]`)
	hanSpelling = strings.NewReplacer("元年", "一年", "正月", "一月", "廿", "二十", "卅", "三十")
	westernYear = regexp.MustCompile(`\d{4}`)
	eraYear     = regexp.MustCompile(`(\p{Han}{2}|[a-zō]+)\s*(\d{1,3})`)
)

// withDigits writes the Chinese numerals of a date as digits, both "三十一年" and "一九五六年".
func withDigits(text string) string {
	if !containsAny(text, "年", "月") {
		return text
	}
	return hanNumeral.ReplaceAllStringFunc(hanSpelling.Replace(text), func(numeral string) string {
		if strings.Contains(numeral, "十") {
			n, unit, _ := cutHanNumber(numeral)
			return strconv.Itoa(int(n)) + unit
		}
		return strings.Map(func(r rune) rune {
			if hanDigits[r] > 0 || strings.ContainsRune("〇零", r) {
				return '0' + rune(hanDigits[r])
			}
			return r
		}, numeral)
	})
}

// withWesternYear replaces the year of an era, unless the text has a Western year too.
func withWesternYear(text string, w *Warnings) string {
	if westernYear.MatchString(text) {
		return text
	}
	for _, match := range eraYear.FindAllStringSubmatchIndex(text, -1) {
		start, isEra := eraStarts[text[match[2]:match[3]]]
		count, _ := strconv.Atoi(text[match[4]:match[5]])
		if !isEra || count == 0 {
			continue
		}
		year, rest := start+count-1, text[match[1]:]
		if year < firstSolarYear && strings.ContainsAny(rest, "0123456789") {
			w.Add(WarnLunarDate, "the month and day of %v are lunar: kept the year", Excerpt(text))
			rest = ""
		}
		return strconv.Itoa(year) + rest
	}
	return text
}
