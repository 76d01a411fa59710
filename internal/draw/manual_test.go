package draw

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
)

var update = flag.Bool("update", false, "draw the manual's pictures again")

// The first and the last position of the article.
const (
	openPosition = `
		. . . . . . . . .
		. . . . . . . . .
		. . . X . . . . .
		. . . . . . . . .
		. . . . . . . . .
		. . X . . O . . .
		. . . . . . . . .
		. . . . . . . . .
		. . . . . . . . .`
	wallPosition = `
		. . . . . . . . .
		. . X O O O O O O
		. . X O O O O O O
		. . X O O O O O O
		. . X O O O O O O
		. . X O O O O O O
		. . X O O O O O O
		. . X O O O O O O
		. . . . . . . . .`
)

type figure struct {
	file, title, diagram string
	spec                 influence.Spec
}

var figures = []figure{
	{"edge-before.svg", "--edge none", openPosition, influence.Spec{}},
	{"edge-mirror.svg", "--edge mirror", openPosition, influence.Spec{}.With("edge", "mirror")},
	{"edge-normalize.svg", "--edge normalize", openPosition, influence.Spec{}.With("edge", "normalize")},
	{"ghost-before.svg", "--walls none", wallPosition, influence.Spec{}},
	{"ghost-after.svg", "--walls block", wallPosition, influence.Spec{}.With("walls", "block")},
}

func (f figure) render() ([]byte, error) {
	model, err := influence.New(f.spec)
	if err != nil {
		return nil, err
	}
	size, stones := gametest.Diagram(f.diagram)
	b := Board{Size: size, Stones: stones, Values: influence.Compute(model, size, stones), Last: board.Pass, Title: f.title}
	var svg bytes.Buffer
	err = SVG(&svg, b)
	return svg.Bytes(), err
}

// Only colours are compared: the last digit of a coordinate may differ between CPUs.
func TestTheManualsPicturesAreCurrent(t *testing.T) {
	fills := regexp.MustCompile(`fill:#\w+`)
	for _, f := range figures {
		want, err := f.render()
		if err != nil {
			t.Fatal(err)
		}
		path := filepath.Join("..", "..", "docs", "images", f.file)
		if *update {
			if err := os.WriteFile(path, want, 0o644); err != nil {
				t.Fatal(err)
			}
		}
		got, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if colors := fills.FindAll(want, -1); len(colors) < 81 || !slices.EqualFunc(fills.FindAll(got, -1), colors, bytes.Equal) {
			t.Errorf("%s is out of date: go test ./internal/draw -update", f.file)
		}
	}
}
