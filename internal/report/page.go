package report

import (
	"bytes"
	"context"
	"embed"
	"html/template"
	"path"
	"regexp"
	"slices"
	"sync"

	"gonum.org/v1/plot/vg"

	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/text"
)

//go:embed *.html page.css slider.js
var assets embed.FS

var layouts = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{"prose": prose}).ParseFS(assets, "*"))
})

var quotedCode = regexp.MustCompile("`([^`]+)`")

// prose escapes a sentence, and sets what it has between backticks as code.
func prose(sentence string) template.HTML {
	return template.HTML(quotedCode.ReplaceAllString(template.HTMLEscapeString(text.Printable(sentence)), "<code>$1</code>"))
}

type page struct {
	*Document
	// Figures are those of no section.
	Figures  []shownFigure
	Sections []shownSection
	Example  *example
	Terms    []term
}

type shownSection struct {
	Section
	Figures []shownFigure
	// Drawn is indexed like Rows and their Boards.
	Drawn [][]template.HTML
}

// Numbers are the grids of no section that have rows.
func (p page) Numbers() []Grid {
	return slices.DeleteFunc(slices.Concat(p.Grids, p.FurtherGrids), func(g Grid) bool { return len(g.Rows) == 0 })
}

// shownFigure has a drawing for wide screens, and one for narrow ones unless that would be the same.
type shownFigure struct {
	Figure
	Wide, Narrow template.HTML
}

// Write writes a run's report.html, and each of its figures as an SVG with its CSV.
func (d *Document) Write(ctx context.Context) (err error) {
	p := page{Document: d}
	if p.Example, err = d.example(ctx); err != nil {
		return err
	}
	for _, one := range d.Figures {
		drawn, err := one.write(d.Folder)
		if err != nil {
			return err
		}
		p.Figures = append(p.Figures, drawn)
	}
	for _, section := range d.Sections {
		if err := p.addSection(section); err != nil {
			return err
		}
	}
	p.Terms = p.terms()
	var html bytes.Buffer
	if err := layouts().ExecuteTemplate(&html, "page.html", p); err != nil {
		return err
	}
	return d.Folder.WriteFile(folder.ReportFile, html.Bytes())
}

// addSection moves the section's figures to it.
func (p *page) addSection(section Section) error {
	shown := shownSection{Section: section, Drawn: make([][]template.HTML, len(section.Rows))}
	p.Figures = slices.DeleteFunc(p.Figures, func(f shownFigure) bool {
		isHere := slices.Contains(section.Figures, f.Name)
		if isHere {
			shown.Figures = append(shown.Figures, f)
		}
		return isHere
	})
	for i, row := range section.Rows {
		for _, b := range row.Boards {
			svg, err := inline(BoardDrawing{b}, wide)
			if err != nil {
				return err
			}
			shown.Drawn[i] = append(shown.Drawn[i], svg)
		}
	}
	if len(section.Figures)+len(section.Grids)+len(section.Rows) > 0 {
		p.Sections = append(p.Sections, shown)
	}
	return nil
}

// write saves a figure's two files, and returns it for the page.
func (one Figure) write(f *folder.Folder) (shown shownFigure, err error) {
	svg, err := svgOf(one, wide)
	if err != nil {
		return shown, err
	}
	name := path.Join(folder.FiguresDir, one.Name)
	if err := f.WriteFile(name+".svg", svg); err != nil {
		return shown, err
	}
	shown = shownFigure{Figure: one, Wide: markup(svg)}
	if _, fixed := one.Drawing.(BoardDrawing); !fixed {
		if shown.Narrow, err = inline(one, narrow); err != nil {
			return shown, err
		}
	}
	return shown, f.WriteFile(name+".csv", one.csv())
}

func inline(d Drawing, width vg.Length) (template.HTML, error) {
	svg, err := svgOf(d, width)
	return markup(svg), err
}

// markup can stand in the page, since the plotting library escapes all text.
func markup(svg []byte) template.HTML {
	return template.HTML(svg[max(bytes.Index(svg, []byte("<svg")), 0):])
}
