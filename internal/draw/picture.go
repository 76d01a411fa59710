package draw

import (
	"image/color"
	"strconv"

	"gonum.org/v1/plot/vg"

	"github.com/seiryoku-go/seiryoku/board"
)

// Lengths, in points of 1/72 inch.
const (
	cell        vg.Length = 20
	margin      vg.Length = 22
	titleHeight vg.Length = 20
	labelSize   vg.Length = 9
	titleSize   vg.Length = 12
	// bleed lets each cell run under the next, or viewers would show seams between them.
	bleed vg.Length = 0.5
)

var (
	paper     = color.RGBA{255, 255, 255, 255}
	ink       = color.RGBA{26, 26, 26, 255}
	highlight = color.RGBA{255, 250, 130, 255}
	gridInk   = color.RGBA{70, 70, 70, 255}
)

func (b Board) pictureSize() (width, height vg.Length) {
	return max(vg.Length(b.Size.Width)*cell+2*margin, keyWidth),
		b.top() + vg.Length(b.Size.Height)*cell + keyHeight
}

func (b Board) top() vg.Length {
	if b.Title == "" {
		return margin
	}
	return margin + titleHeight
}

// centre is where column x and row y cross.
func (b Board) centre(x, y int) (vg.Length, vg.Length) {
	width, _ := b.pictureSize()
	return width/2 + vg.Length(2*x+1-b.Size.Width)*cell/2, b.top() + vg.Length(2*y+1)*cell/2
}

func (b Board) paint(c canvas) {
	width, height := b.pictureSize()
	if b.Title != "" {
		f := face(titleSize)
		c.text(width/2, titleHeight-3, titleSize*min(1, (width-12)/f.Width(b.Title)), alignCentre, b.Title)
	}
	underStone := tints - 1
	if b.Moyo {
		underStone = secureLevel
	}
	for p := range board.Point(b.Size.Points()) {
		// On a map, the ground under a stone takes the stone's side, which keeps areas whole.
		x, y := b.centre(b.Size.XY(p))
		if b.Heat != nil && b.Heat.Values[p] != nil {
			c.rectangle(x-cell/2, y-cell/2, cell+bleed, cell+bleed, b.Heat.colorOf(*b.Heat.Values[p]))
		} else if b.Values != nil && b.Stones[p] != board.Empty {
			c.rectangle(x-cell/2, y-cell/2, cell+bleed, cell+bleed, tint(b.Stones[p], underStone))
		} else if side := b.side(p); side != board.Empty {
			c.rectangle(x-cell/2, y-cell/2, cell+bleed, cell+bleed, tint(side, b.level(p)))
		}
	}
	b.paintGrid(c)
	for p := range board.Point(b.Size.Points()) {
		if stone := b.Stones[p]; stone != board.Empty {
			x, y := b.centre(b.Size.XY(p))
			paintStone(c, x, y, 0.45*cell, stone, b.isDead(p), p == b.Last)
		}
	}
	for i, big := range b.BigPoints {
		x, y := b.centre(b.Size.XY(big.Point))
		c.rectangle(x-0.38*cell, y-0.33*cell, 0.76*cell, 0.66*cell, ink)
		c.rectangle(x-0.38*cell+0.6, y-0.33*cell+0.6, 0.76*cell-1.2, 0.66*cell-1.2, highlight)
		c.text(x, y, labelSize, alignCentre, strconv.Itoa(i+1))
	}
	b.paintKey(c, (width-keyWidth)/2, height-keyHeight)
}

func (b Board) paintGrid(c canvas) {
	left, top := b.centre(0, 0)
	right, bottom := b.centre(b.Size.Width-1, b.Size.Height-1)
	weights := [3]vg.Length{1, 0.5, 1}
	for column := range b.Size.Width {
		x, _ := b.centre(column, 0)
		c.line(x, top, x, bottom, weights[third(column, b.Size.Width)], gridInk)
		c.text(x, top-cell/2-7, labelSize, alignCentre, board.VertexColumns[column:column+1])
	}
	for row := range b.Size.Height {
		_, y := b.centre(0, row)
		c.line(left, y, right, y, weights[third(row, b.Size.Height)], gridInk)
		c.text(left-cell/2-4, y, labelSize, alignRight, strconv.Itoa(b.Size.Height-row))
	}
	for _, row := range starLines(b.Size.Height) {
		for _, column := range starLines(b.Size.Width) {
			x, y := b.centre(column, row)
			c.disc(x, y, 1.6, gridInk)
		}
	}
}

func starLines(side int) []int {
	switch {
	case side < 9:
		return nil
	case side < 13:
		return []int{2, side - 3}
	case side < 15 || side%2 == 0:
		return []int{3, side - 4}
	}
	return []int{3, side / 2, side - 4}
}

func paintStone(c canvas, x, y, radius vg.Length, stone board.Color, dead, last bool) {
	mark := paper
	c.disc(x, y, radius, ink)
	if stone == board.White {
		c.disc(x, y, radius-0.8, paper)
		mark = ink
	}
	if arm := radius / 2; dead {
		c.line(x-arm, y-arm, x+arm, y+arm, radius/6, mark)
		c.line(x-arm, y+arm, x+arm, y-arm, radius/6, mark)
	} else if last {
		c.disc(x, y, radius/3, mark)
	}
}
