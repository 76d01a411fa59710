package draw

import (
	"fmt"
	"image/color"
	"math"
	"strconv"

	"gonum.org/v1/plot/vg"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/learned"
)

// The key is the legend under a board. Its lengths are in points of 1/72 inch.
const (
	keyWidth, keyHeight vg.Length = 290, 58
	keyMargin           vg.Length = 10
	keyTextSize         vg.Length = 12
	swatchSize          vg.Length = 13
)

// Key is the legend alone, for a page that draws the board itself.
func (b Board) Key() (Picture, error) {
	b, err := b.checked()
	return Picture{keyWidth, keyHeight, func(target vg.Canvas) { b.paintKey(canvas{target, keyHeight}, 0, 0) }}, err
}

func (b Board) paintKey(c canvas, left, top vg.Length) {
	left, top = left+keyMargin, top+keyMargin
	switch {
	case b.Heat != nil:
		b.Heat.paintScale(c, left, top)
	case b.Moyo:
		b.paintZones(c, left, top)
	case b.Values != nil:
		b.paintScale(c, left, top)
	case b.Owners != nil:
		paintOwners(c, left, top)
	}
}

// paintScale draws the tints in a row from White to Black, with the values at some of their limits.
func (b Board) paintScale(c canvas, left, top vg.Length) {
	const width = keyWidth - 2*keyMargin
	const step = width / (2*tints + 1)
	middle, bottom := left+width/2, top+swatchSize
	c.rectangle(left-0.5, top-0.5, width+1, swatchSize+1, gridInk)
	c.rectangle(left, top, width, swatchSize, paper)
	c.text(middle, bottom+10, keyTextSize-1, alignCentre, "0")
	for _, side := range []board.Color{board.White, board.Black} {
		for level := range tints {
			c.rectangle(middle+vg.Length(int(side)*(level+1))*step-step/2, top, step, swatchSize, tint(side, level))
			if level == 0 || level == 3 || level == 5 {
				x, limit := middle+vg.Length(side)*(vg.Length(level)+1.5)*step, math.Ldexp(b.Threshold, level)
				c.line(x, bottom, x, bottom+3, 0.5, gridInk)
				c.text(x, bottom+10, keyTextSize-1, alignCentre, strconv.FormatFloat(float64(side)*limit, 'g', 2, 64))
			}
		}
	}
	c.text(left, bottom+26, keyTextSize, alignLeft, "White")
	c.text(middle, bottom+26, keyTextSize, alignCentre, "influence")
	c.text(left+width, bottom+26, keyTextSize, alignRight, "Black")
}

// paintZones explains secure points and moyo, with each player's number of them.
func (b Board) paintZones(c canvas, left, top vg.Length) {
	counts := learned.Count(b.Stones, b.Values, nil)
	for i, side := range []board.Color{board.Black, board.White} {
		y := top + vg.Length(i)*(swatchSize+7)
		c.text(left+15, y+swatchSize/2, keyTextSize, alignLeft, Player(side))
		paintSwatch(c, left+65, y, tint(side, secureLevel), fmt.Sprint(counts[i].Secure, " secure"))
		paintSwatch(c, left+165, y, tint(side, moyoLevel), fmt.Sprint(counts[i].Moyo, " moyo"))
	}
}

func paintOwners(c canvas, left, top vg.Length) {
	paintSwatch(c, left, top, tint(board.White, ownedLevel), "White")
	paintSwatch(c, left+64, top, paper, "neither")
	paintSwatch(c, left+136, top, tint(board.Black, ownedLevel), "Black")
	middle := top + swatchSize/2
	paintStone(c, left+210, middle, 7.5, board.Black, true, false)
	paintStone(c, left+227, middle, 7.5, board.White, true, false)
	c.text(left+239, middle, keyTextSize, alignLeft, "dead")
}

func paintSwatch(c canvas, x, y vg.Length, fill color.Color, label string) {
	c.rectangle(x-0.5, y-0.5, swatchSize+1, swatchSize+1, gridInk)
	c.rectangle(x, y, swatchSize, swatchSize, fill)
	c.text(x+swatchSize+5, y+swatchSize/2, keyTextSize, alignLeft, label)
}
