package draw

import (
	"fmt"
	"strings"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/record"
)

// markup is SGF's plain shapes, which viewers draw. Its territory marks, TB and TW, would be read as a final count.
var markup = []struct {
	property string
	symbol   rune
}{
	{"SQ", strongSymbols.black}, {"TR", weakSymbols.black}, {"MA", weakSymbols.white}, {"CR", strongSymbols.white},
}

// Markup gives the properties of an SGF node that draw the map on the empty points, in the classes of Text.
func Markup(b Board) (properties string, err error) {
	if b, err = b.checked(); err != nil {
		return "", err
	}
	bySymbol := map[rune][]board.Point{}
	for p := range board.Point(b.Size.Points()) {
		bySymbol[b.symbol(p)] = append(bySymbol[b.symbol(p)], p)
	}
	for _, mark := range markup {
		properties += record.SGFPoints(mark.property, b.Size, bySymbol[mark.symbol]...)
	}
	label := "LB"
	for i, big := range b.BigPoints {
		point := record.SGFPoints(label, b.Size, big.Point)
		properties, label = properties+fmt.Sprintf("%s:%d]", strings.TrimSuffix(point, "]"), i+1), ""
	}
	return properties, nil
}

// MarkupLegend says what the shapes of Markup mean.
func MarkupLegend(threshold float64, moyo bool) string {
	if moyo {
		return "square secure for Black, triangle Black's moyo, cross White's moyo, circle secure for White"
	}
	const legend = "square Black, triangle weak Black, cross weak White, circle White (weak is under %g)"
	return fmt.Sprintf(legend, threshold)
}
