package report

import (
	"sync"

	"golang.org/x/text/width"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"github.com/seiryoku-go/seiryoku/internal/text"
)

// labelFont measures the text of charts.
var labelFont = sync.OnceValue(func() font.Face { return font.DefaultCache.Lookup(sans(10), 10) })

// fitted makes a label no wider than some room, by dropping letters from the middle of its name.
func fitted(name, aside string, room vg.Length) string {
	const mostLetters, fewestLetters = 120, 8
	letters, face := []rune(text.Printable(name)), labelFont()
	label := padded(string(letters) + aside)
	for kept := min(len(letters), mostLetters); kept > fewestLetters && face.Width(label) > room; kept -= 2 {
		label = padded(string(letters[:kept/2]) + "…" + string(letters[len(letters)-kept/2+1:]) + aside)
	}
	return label
}

// padded adds a space for each East Asian letter. The font lacks those, and so measures them narrower than they are shown.
func padded(label string) string {
	for _, letter := range label {
		if kind := width.LookupRune(letter).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			label += " "
		}
	}
	return label
}
