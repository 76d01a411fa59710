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
	*Results
	Figures             []shownFigure
	Mistakes            []mistake
	Example             *example
	Reproduce, Settings string
	Baseline            string
	// Functions names the models that are Python functions, which no command can run again.
	Functions []string
}

// shownFigure has a drawing for wide screens, and one for narrow ones unless that would be the same.
type shownFigure struct {
	figure
	Wide, Narrow template.HTML
}

// Write writes a run's report.html, and each of its figures as an SVG with its CSV.
func (r *Results) Write(ctx context.Context) (err error) {
	f := r.Folder
	p := page{Results: r, Reproduce: r.command(), Functions: r.functions()}
	if r.Comparison != nil {
		p.Baseline = r.called(r.Comparison.Baseline)
	}
	if p.Example, err = r.example(ctx); err != nil {
		return err
	}
	if p.Settings, err = r.Config.TOML(); err != nil {
		return err
	}
	if p.Mistakes, err = r.mistakes(); err != nil {
		return err
	}
	for _, one := range r.figures() {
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
func (one figure) write(f *folder.Folder) (shown shownFigure, err error) {
	svg, err := svgOf(one, wide)
	if err != nil {
		return shown, err
	}
	name := path.Join(folder.FiguresDir, one.Name)
	if err := f.WriteFile(name+".svg", svg); err != nil {
		return shown, err
	}
	shown = shownFigure{figure: one, Wide: markup(svg)}
	if _, fixed := one.drawing.(boardDrawing); !fixed {
		if shown.Narrow, err = inline(one, narrow); err != nil {
			return shown, err
		}
	}
	return shown, f.WriteFile(name+".csv", one.csv())
}

func inline(d drawing, width vg.Length) (template.HTML, error) {
	svg, err := svgOf(d, width)
	return markup(svg), err
}

// markup can stand in the page, since the plotting library escapes all text.
func markup(svg []byte) template.HTML {
	return template.HTML(svg[max(bytes.Index(svg, []byte("<svg")), 0):])
}

func (r *Results) functions() (names []string) {
	for _, model := range r.Config.Models {
		if model.Family == job.PythonFamily {
			names = append(names, model.Name)
		}
	}
	return names
}

// command gives the same rows again, with the page's config saved as config.toml.
func (r *Results) command() string {
	words := []string{"seiryoku", r.Command}
	for _, input := range r.Inputs.Paths {
		if strings.HasPrefix(input, "-") {
			input = "./" + input
		}
		if r.view != OfDemo { // The demo takes no path.
			words = append(words, text.ShellWord(input))
		}
	}
	return strings.Join(words, " ") + " --config config.toml --out again"
}
