package job

import (
	"fmt"
	"math"
	"strings"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/text"
)

// DescribeFilters words each filter that is set. listed is the number of fingerprints in filter.games.
func DescribeFilters(f configs.Filter, listed int) (words []string) {
	add := func(isSet bool, wording string) {
		if isSet {
			words = append(words, wording)
		}
	}
	add(f.Years != "", "years "+DescribeSpan(f.Years))
	add(f.Board != "", "board "+string(f.Board))
	add(f.Handicap != "", "handicap "+DescribeSpan(f.Handicap))
	add(len(f.Players) > 0, "player "+strings.Join(f.Players, " or "))
	add(f.Games != "", "a list of "+text.Plural(listed, "game"))
	add(f.SkipFitted, "no game that a model was fitted on")
	add(f.Sample > 0, "a sample of "+text.Plural(f.Sample, "game"))
	return words
}

// DescribeSpan words a range, as in "1 to 50" or "up to 1899".
func DescribeSpan(span configs.Span) string {
	switch r := bounds(span); {
	case r.Low == r.High:
		return fmt.Sprint(r.Low)
	case r.High == math.MaxInt:
		return fmt.Sprint("from ", r.Low)
	case r.Low == 0:
		return fmt.Sprint("up to ", r.High)
	default:
		return fmt.Sprint(r.Low, " to ", r.High)
	}
}
