package report

import (
	"fmt"
	"testing"
)

func TestNoTwoSeriesLookAlike(t *testing.T) {
	seen := map[string]int{}
	for series := range 256 {
		ink, marker := styleOf(series)
		look := fmt.Sprintf("%v %T", ink, marker)
		if earlier, taken := seen[look]; taken {
			t.Errorf("series %d and %d are both %s", earlier, series, look)
		}
		seen[look] = series
	}
}
