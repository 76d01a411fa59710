package report

import (
	"bytes"
	"encoding/csv"
	"strconv"

	"gonum.org/v1/plot/vg"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/draw"
	"github.com/seiryoku-go/seiryoku/internal/text"
)

// Figure is anything that a page shows as a picture, and saves with its data.
type Figure struct {
	// Name is that of its files.
	Name, Title, Caption string
	// Drawing is nil if the folder has no data for the figure.
	Drawing
}

// Drawing is a Chart, a HeatMap, a BoardDrawing or BoardDrawings.
type Drawing interface {
	picture(width vg.Length) (draw.Picture, error)
	// rows are exactly the data drawn, under a header. A cell is a string, a float64, a bool or nil.
	rows() [][]any
}

func svgOf(d Drawing, width vg.Length) ([]byte, error) {
	picture, err := d.picture(width)
	if err != nil {
		return nil, err
	}
	svg, _, err := picture.Encode("svg")
	return svg, err
}

func (f Figure) csv() []byte {
	var out bytes.Buffer
	lines := csv.NewWriter(&out)
	for _, row := range f.rows() {
		cells := make([]string, len(row))
		for i, cell := range row {
			switch value := cell.(type) {
			case string:
				cells[i] = text.Cell(value)
			case float64:
				cells[i] = strconv.FormatFloat(value, 'g', 10, 64)
			case bool:
				cells[i] = strconv.FormatBool(value)
			}
		}
		_ = lines.Write(cells) // A buffer takes everything.
	}
	lines.Flush()
	return out.Bytes()
}

// SVG draws the figure as its file has it.
func (f Figure) SVG() ([]byte, error) { return svgOf(f, wide) }

// BoardDrawing is a position with its map.
type BoardDrawing struct{ draw.Board }

func (b BoardDrawing) picture(vg.Length) (draw.Picture, error) { return b.Picture() }

func (b BoardDrawing) rows() [][]any {
	rows := [][]any{{"x", "y", "influence"}}
	for p, value := range b.Values {
		x, y := b.Size.XY(board.Point(p))
		rows = append(rows, []any{float64(x), float64(y), float64(value)})
	}
	return rows
}

// BoardDrawings are boards with a Heat, two to a row, or one on a phone.
type BoardDrawings []draw.Board

func (all BoardDrawings) picture(width vg.Length) (draw.Picture, error) {
	if width == narrow {
		return draw.Grid(all, 1)
	}
	return draw.Grid(all, 2)
}

func (all BoardDrawings) rows() [][]any {
	rows := [][]any{{"series", "x", "y", all[0].Heat.Label}}
	for _, b := range all {
		for p, value := range b.Heat.Values {
			x, y := b.Size.XY(board.Point(p))
			if rows = append(rows, []any{b.Title, float64(x), float64(y), nil}); value != nil {
				rows[len(rows)-1][3] = *value
			}
		}
	}
	return rows
}
