package record

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Date gives the first day that text names, as ISO 8601, and only as much of it as is certain.
func Date(text string, w *Warnings) (iso string, year int) {
	if len(text) == len(time.DateOnly) {
		if day, err := time.Parse(time.DateOnly, text); err == nil && day.Year() > 0 {
			return text, day.Year()
		}
	}
	folded := withWesternYear(withDigits(fold(text)), w)
	parts := dateParts(folded)
	at := slices.IndexFunc(parts, datePart.isYear)
	if at < 0 || containsAny(folded, "0s", "0's", "年代") && len(parts) == 1 {
		if len(parts) > 0 {
			w.Add(WarnBadDate, "found no certain year in the date %v", Excerpt(text))
		}
		return "", 0
	}
	year = parts[at].value
	month, day := monthAndDay(parts[:at], parts[at+1:], text, w)
	switch {
	case month < 1 || month > 12:
		return fmt.Sprintf("%04d", year), year
	case day < 1 || time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC).Day() != day:
		return fmt.Sprintf("%04d-%02d", year, month), year
	}
	return fmt.Sprintf("%04d-%02d-%02d", year, month, day), year
}

// datePart is a number, or a month's name if it has no digits.
type datePart struct {
	value, digits int
	// joined is false after a comma, ".." or a word, which start another date of a list or range.
	joined bool
}

func (p datePart) isYear() bool {
	return (p.digits == 3 || p.digits == 4) && p.value >= 100 && p.value < 3000
}
func (p datePart) isMonthName() bool { return p.digits == 0 }
func (p datePart) isSmall() bool     { return p.digits == 1 || p.digits == 2 }

// dateParts cuts text into numbers and months, leaving out times of day.
func dateParts(text string) (parts []datePart) {
	joined := true
	for i := 0; i < len(text); {
		rest := text[i:]
		switch digits := leadingDigits(rest); {
		case digits > 0 && (strings.HasPrefix(rest[digits:], ":") || i > 0 && text[i-1] == ':'):
			i, joined = i+digits, false
		case digits == 8 || digits == 12 || digits == 14: // "19970513", perhaps with a time
			packed, _ := strconv.Atoi(rest[:8])
			year, month, day := packed/10000, packed/100%100, packed%100
			parts = append(parts, datePart{year, 4, joined}, datePart{month, 2, true}, datePart{day, 2, true})
			i += digits
		case digits > 0:
			value, _ := strconv.Atoi(rest[:min(digits, 5)])
			parts = append(parts, datePart{value, digits, joined})
			i, joined = i+digits, true
		case isLower(rest[0]):
			word := rest[:len(rest)-len(strings.TrimLeft(rest, "abcdefghijklmnopqrstuvwxyzéûä"))]
			month := monthNamed(word)
			joined = month > 0
			if joined {
				parts = append(parts, datePart{value: month})
			}
			i += len(word)
		default:
			joined = joined && !strings.ContainsRune(",~?(", rune(rest[0])) && !strings.HasPrefix(rest, "..")
			i++
		}
	}
	return parts
}

// monthNames are in English, French and German.
var monthNames = [12][]string{
	{"january", "janvier", "januar"}, {"february", "février"}, {"march", "mars", "märz"},
	{"april", "avril"}, {"may", "mai"}, {"june", "juin", "juni"}, {"july", "juillet", "juli"},
	{"august", "août"}, {"september", "septembre"}, {"october", "octobre", "oktober"},
	{"november", "novembre"}, {"december", "décembre", "dezember"},
}

// monthNamed is the month, from 1, whose name starts with word, or 0.
func monthNamed(word string) int {
	startsWithWord := func(name string) bool { return strings.HasPrefix(name, word) }
	for i, names := range monthNames {
		if len(word) >= 3 && slices.ContainsFunc(names, startsWithWord) {
			return i + 1
		}
	}
	return 0
}

// monthAndDay reads the parts before and after the year. Zero means not given.
func monthAndDay(before, after []datePart, text string, w *Warnings) (month, day int) {
	if at := slices.IndexFunc(before, datePart.isMonthName); at >= 0 {
		// "12/13 May 1997" or "Aug 8/9, 1965".
		if first := slices.IndexFunc(before, datePart.isSmall); first >= 0 {
			day = before[first].value
		}
		return before[at].value, day
	}
	if len(after) > 0 && (after[0].isMonthName() || after[0].isSmall() && after[0].joined && len(before) < 2) {
		if len(after) > 1 && after[1].isSmall() && after[1].joined {
			day = after[1].value
		}
		return after[0].value, day
	}
	switch {
	case len(before) == 1 && strings.ContainsAny(text, "/-."):
		return before[0].value, 0
	case len(before) != 2:
		return 0, 0
	case before[0].value > 12:
		return before[1].value, before[0].value
	case before[1].value > 12 || before[0].value == before[1].value:
		return before[0].value, before[1].value
	}
	w.Add(WarnAmbiguousDate, "either number of %v could be the month: kept the year", Excerpt(text))
	return 0, 0
}
