package report

import (
	"encoding/base64"
	"fmt"
	"html/template"
	"strings"

	"github.com/seiryoku-go/seiryoku/internal/draw"
)

// Gist is the finding, its tables and its main figure, as a piece of HTML for a notebook's cell.
func (d *Document) Gist() (string, error) {
	gist := struct {
		*Document
		Figure      template.URL
		FigureTitle string
	}{Document: d}
	if figures := d.Figures; len(figures) > 0 {
		svg, err := svgOf(figures[0], wide)
		if err != nil {
			return "", err
		}
		// A notebook that is not trusted strips inline SVG, but shows an image.
		gist.Figure = template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg))
		gist.FigureTitle = figures[0].Title
	}
	var html strings.Builder
	err := layouts().ExecuteTemplate(&html, "gist.html", gist)
	return html.String(), err
}

// Figure gives one of FigureNames, with the rows of its data under a header.
func (d *Document) Figure(name string) (draw.Picture, [][]any, error) {
	for _, one := range d.Figures {
		if one.Name == name {
			picture, err := one.picture(wide)
			return picture, one.rows(), err
		}
	}
	return draw.Picture{}, nil, fmt.Errorf("%s has no figure %q", d.Folder.Dir, name)
}

// FigureNames lists the files in the folder's figures, less their extensions, with the main one first.
func (d *Document) FigureNames() (names []string) {
	for _, one := range d.Figures {
		names = append(names, one.Name)
	}
	return names
}
