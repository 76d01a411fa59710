package report

import (
	"bytes"
	"context"
	"embed"
	"html/template"
	"path"
	"strings"
	"sync"

	"gonum.org/v1/plot/vg"

	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/text"
)

//go:embed *.html page.css slider.js
var assets embed.FS

var layouts = sync.OnceValue(func() *template.Template { return template.Must(template.ParseFS(assets, "*")) })

type page struct {
	*Document
	Figures             []shownFigure
	Galleries           []shownGallery
	Example             *example
	Reproduce, Settings string
	// Functions names the models that are Python functions, which no command can run again.
	Functions []string
}

// shownFigure has a drawing for wide screens, and one for narrow ones unless that would be the same.
type shownFigure struct {
	Figure
	Wide, Narrow template.HTML
}

// Write writes a run's report.html, and each of its figures as an SVG with its CSV.
func (d *Document) Write(ctx context.Context) (err error) {
	f := d.Folder
	p := page{Document: d, Reproduce: d.command(), Functions: d.functions()}
	if p.Example, err = d.example(ctx); err != nil {
		return err
	}
	if p.Settings, err = d.Config.TOML(d.Defaults); err != nil {
		return err
	}
	if p.Galleries, err = d.drawGalleries(); err != nil {
		return err
	}
	for _, one := range d.Figures {
		drawn, err := one.write(f)
		if err != nil {
			return err
		}
		p.Figures = append(p.Figures, drawn)
	}
	var html bytes.Buffer
	if err := layouts().ExecuteTemplate(&html, "page.html", p); err != nil {
		return err
	}
	return f.WriteFile(folder.ReportFile, html.Bytes())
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

func (d *Document) functions() (names []string) {
	for _, model := range d.Config.Models {
		if model.Family == job.PythonFamily {
			names = append(names, model.Name)
		}
	}
	return names
}

// command gives the same rows again, with the page's config saved as config.toml.
func (d *Document) command() string {
	words := []string{"seiryoku", d.Command}
	for _, input := range d.Inputs.Paths {
		if strings.HasPrefix(input, "-") {
			input = "./" + input
		}
		if d.Command != "demo" { // The demo takes no path.
			words = append(words, text.ShellWord(input))
		}
	}
	return strings.Join(words, " ") + " --config config.toml --out again"
}

type shownGallery struct {
	Gallery
	// Drawn is indexed like Rows and their Boards.
	Drawn [][]template.HTML
}

func (d *Document) drawGalleries() (list []shownGallery, err error) {
	for _, gallery := range d.Galleries {
		shown := shownGallery{gallery, make([][]template.HTML, len(gallery.Rows))}
		for i, row := range gallery.Rows {
			for _, b := range row.Boards {
				svg, err := inline(BoardDrawing{b}, wide)
				if err != nil {
					return nil, err
				}
				shown.Drawn[i] = append(shown.Drawn[i], svg)
			}
		}
		list = append(list, shown)
	}
	return list, nil
}
