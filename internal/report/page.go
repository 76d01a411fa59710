package report

import (
	"bytes"
	"context"
	"embed"
	"html/template"
	"path"
	"strings"

	"github.com/seiryoku-go/seiryoku/internal/runstore"
	"github.com/seiryoku-go/seiryoku/internal/text"
)

//go:embed page.html page.css slider.js
var assets embed.FS

type page struct {
	*Results
	Figures             []figure
	Example             *example
	Reproduce, Settings string
}

type figure struct {
	Name, Title, Caption string
	SVG                  template.HTML
}

// Write writes a run's report.html, and each of its figures as an SVG with its CSV.
func Write(ctx context.Context, f *runstore.Folder) error {
	results, err := Load(f)
	if err != nil {
		return err
	}
	p := page{Results: results, Reproduce: results.command()}
	if p.Example, err = results.example(ctx); err != nil {
		return err
	}
	if p.Settings, err = results.Config.TOML(); err != nil {
		return err
	}
	for _, c := range results.charts() {
		drawn, err := c.write(f)
		if err != nil {
			return err
		}
		p.Figures = append(p.Figures, drawn)
	}
	layout, err := template.ParseFS(assets, "page.html", "page.css", "slider.js")
	if err != nil {
		return err
	}
	var html bytes.Buffer
	if err := layout.Execute(&html, p); err != nil {
		return err
	}
	return f.WriteFile(runstore.ReportFile, html.Bytes())
}

// write saves a chart's two files, and returns it for the page.
func (c *chart) write(f *runstore.Folder) (figure, error) {
	svg, err := c.svg()
	if err != nil {
		return figure{}, err
	}
	name := path.Join(runstore.FiguresDir, c.name)
	if err := f.WriteFile(name+".svg", svg); err != nil {
		return figure{}, err
	}
	// The plotting library escapes all text, so its markup can stand in the page.
	markup := template.HTML(svg[bytes.Index(svg, []byte("<svg")):])
	return figure{c.name, c.title, c.caption, markup}, f.WriteFile(name+".csv", c.csv())
}

// command gives the same rows again, with the page's config saved as config.toml.
func (r *Results) command() string {
	words := []string{"seiryoku", r.Command}
	for _, input := range r.Inputs.Paths {
		if strings.HasPrefix(input, "-") {
			input = "./" + input
		}
		if r.Command != "demo" {
			words = append(words, text.ShellWord(input))
		}
	}
	return strings.Join(words, " ") + " --config config.toml --out again"
}
