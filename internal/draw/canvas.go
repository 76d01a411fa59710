package draw

import (
	"bytes"
	"fmt"
	"image/color"
	"io"
	"math"
	"slices"
	"sync"

	"golang.org/x/text/encoding/charmap"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/font/liberation"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/seiryoku-go/seiryoku/internal/text"
)

// pngDPI is enough for print, and makes a point a whole number of pixels.
const pngDPI = 288

// Picture is a board or a chart, ready for any format.
type Picture struct {
	Width, Height vg.Length
	Paint         func(vg.Canvas)
}

// Picture has the board with its legend.
func (b Board) Picture() (Picture, error) {
	b, err := b.checked()
	width, height := b.pictureSize()
	return Picture{width, height, func(target vg.Canvas) { b.paint(canvas{target, height}) }}, err
}

// Grid sets boards side by side, in rows of so many.
func Grid(boards []Board, columns int) (grid Picture, err error) {
	if len(boards) == 1 {
		return boards[0].Picture()
	}
	pictures := make([]Picture, len(boards))
	var width, height vg.Length
	for i, b := range boards {
		if pictures[i], err = b.Picture(); err != nil {
			return grid, err
		}
		width, height = max(width, pictures[i].Width), max(height, pictures[i].Height)
	}
	columns = max(min(columns, len(boards)), 1)
	grid.Width, grid.Height = vg.Length(columns)*width, vg.Length((len(boards)+columns-1)/columns)*height
	grid.Paint = func(target vg.Canvas) {
		for i, p := range pictures {
			target.Push()
			target.Translate(vg.Point{X: vg.Length(i%columns)*width + (width-p.Width)/2, Y: grid.Height - vg.Length(i/columns)*height - p.Height})
			p.Paint(target)
			target.Pop()
		}
	}
	return grid, nil
}

// Encode gives a file in the format svg, png or pdf, on white paper so that it can be read on a dark page.
// A PNG has Latin, Greek and Cyrillic letters, and a PDF Western European ones. Any others are lost, and listed.
func (p Picture) Encode(format string) (file []byte, lost []rune, err error) {
	var target vg.CanvasWriterTo
	switch format {
	case "svg":
		target = vgsvg.New(p.Width, p.Height)
	case "png":
		target = vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(p.Width, p.Height), vgimg.UseDPI(pngDPI))}
	case "pdf":
		target = pdfCanvas{vgpdf.New(p.Width, p.Height)}
	default:
		return nil, nil, fmt.Errorf("a picture is saved as svg, png or pdf, not as %q", format)
	}
	canvas{target, p.Height}.rectangle(0, 0, p.Width, p.Height, paper)
	letters := &lettering{Canvas: target, format: format}
	p.Paint(letters)
	var out bytes.Buffer
	if _, err := target.WriteTo(&out); err != nil || format != "svg" {
		return out.Bytes(), letters.lost, err
	}
	// Arial and Helvetica have the same widths, for readers who lack the font.
	return bytes.ReplaceAll(out.Bytes(),
		[]byte(`style="font-family:Liberation Sans;`),
		[]byte(`style="font-family:Liberation Sans,Arial,Helvetica,sans-serif;`)), nil, nil
}

// pdfCanvas keeps the hue of a translucent colour. The library applies its alpha twice, which turns it grey.
type pdfCanvas struct{ *vgpdf.Canvas }

func (c pdfCanvas) SetColor(fill color.Color) {
	if translucent, ok := fill.(color.NRGBA); ok {
		fill = color.RGBA(translucent)
	}
	c.Canvas.SetColor(fill)
}

// lettering writes a question mark for each letter that its format lacks.
type lettering struct {
	vg.Canvas
	format string
	lost   []rune
}

func (l *lettering) FillString(f font.Face, at vg.Point, words string) {
	var written []byte
	for _, letter := range text.Printable(words) {
		spelling, known := []byte(string(letter)), true
		switch l.format {
		case "png":
			glyph, _ := f.Face.GlyphIndex(nil, letter) // It is 0 after an error too.
			known = glyph != 0
		case "pdf": // The library takes text in the code page of its font.
			spelling = make([]byte, 1)
			spelling[0], known = charmap.Windows1252.EncodeRune(letter)
		}
		if !known {
			spelling = []byte("?")
		}
		if !known && !slices.Contains(l.lost, letter) {
			l.lost = append(l.lost, letter)
		}
		written = append(written, spelling...)
	}
	l.Canvas.FillString(f, at, string(written))
}

// SVG writes the board as a vector picture.
func SVG(w io.Writer, b Board) error { return b.write(w, "svg") }

// PNG writes the picture of SVG as pixels.
func PNG(w io.Writer, b Board) error { return b.write(w, "png") }

func (b Board) write(w io.Writer, format string) error {
	picture, err := b.Picture()
	if err != nil {
		return err
	}
	file, _, err := picture.Encode(format)
	if err == nil {
		_, err = w.Write(file)
	}
	return err
}

var fonts = sync.OnceValue(func() *font.Cache { return font.NewCache(liberation.Collection()) })

func face(size vg.Length) font.Face {
	return fonts().Lookup(font.Font{Typeface: "Liberation", Variant: "Sans"}, size)
}

// canvas measures from the top left, as boards do.
type canvas struct {
	target vg.Canvas
	height vg.Length
}

func (c canvas) at(x, y vg.Length) vg.Point { return vg.Point{X: x, Y: c.height - y} }

func (c canvas) rectangle(x, y, width, height vg.Length, fill color.Color) {
	c.target.SetColor(fill)
	c.target.Fill(vg.Rectangle{Min: c.at(x, y+height), Max: c.at(x+width, y)}.Path())
}

func (c canvas) line(x1, y1, x2, y2, width vg.Length, ink color.Color) {
	var path vg.Path
	path.Move(c.at(x1, y1))
	path.Line(c.at(x2, y2))
	c.target.SetColor(ink)
	c.target.SetLineWidth(width)
	c.target.Stroke(path)
}

func (c canvas) disc(x, y, radius vg.Length, fill color.Color) {
	var path vg.Path
	path.Move(c.at(x+radius, y))
	path.Arc(c.at(x, y), radius, 0, 2*math.Pi)
	path.Close()
	c.target.SetColor(fill)
	c.target.Fill(path)
}

// Where text lies from its x.
const (
	alignLeft   vg.Length = 0
	alignCentre vg.Length = 0.5
	alignRight  vg.Length = 1
)

// text centres capitals on y.
func (c canvas) text(x, y, size, align vg.Length, text string) {
	f := face(size)
	c.target.SetColor(ink)
	c.target.FillString(f, c.at(x-align*f.Width(text), y+0.35*size), text)
}
