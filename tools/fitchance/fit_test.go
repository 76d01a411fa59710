package main

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	"github.com/seiryoku-go/seiryoku/internal/learned"
	"github.com/seiryoku-go/seiryoku/pipeline"
)

func TestAPlantedCurveIsFoundAndCalibrated(t *testing.T) {
	planted, random := learned.Curve{Linear: 1.5, Quadratic: 0.7}, rand.New(rand.NewPCG(1, 2))
	margins := new(histogram)
	var honest, tooSure calibration
	for range 400_000 {
		value, owner := random.NormFloat64(), board.White
		stated := (1 + planted.Value(value)) / 2
		if random.Float64() < stated {
			owner = board.Black
		}
		margins.add(float32(value) * float32(owner))
		honest.add(stated, owner)
		tooSure.add(1, owner)
	}
	got, err := fitCurve(margins)
	if err != nil || math.Abs(got.Linear-planted.Linear) > 0.05 || math.Abs(got.Quadratic-planted.Quadratic) > 0.05 {
		t.Errorf("fitted %v, %v; planted %v", got, err, planted)
	}
	if honest.meanGap() > 0.4 || math.Abs(tooSure.meanGap()-50) > 0.4 {
		t.Errorf("gaps of %.2f and %.2f, want 0 and 50", honest.meanGap(), tooSure.meanGap())
	}
}

func TestTheCommandFitsAStoredRun(t *testing.T) {
	gametest.Slow(t)
	dir := t.TempDir()
	o := options{run: filepath.Join(dir, "run"), out: filepath.Join(dir, "f.json"), figure: filepath.Join(dir, "f.svg")}
	run := pipeline.Options{Paths: []string{"../../internal/demo/games"}, Out: o.run, Config: configs.Default()}
	if _, err := pipeline.Run(t.Context(), run); err != nil {
		t.Fatal(err)
	}
	var printed strings.Builder
	if err := o.do(t.Context(), &printed); err != nil {
		t.Fatal(err)
	}
	if err := (options{run: o.run, check: 19}).do(t.Context(), &printed); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(printed.String(), "higher in [0.00 ") {
		t.Errorf("a biggest point is on the first line: %s", &printed)
	}
	var curves learned.Curves
	text, _ := os.ReadFile(o.out)
	if err := json.Unmarshal(text, &curves); err != nil || curves[0].Value(0.3) <= curves[3].Value(0.3) {
		t.Errorf("the same influence should count for more on the first line than on the fourth: %v, %v", curves, err)
	}
	figure, _ := os.ReadFile(o.figure)
	if !strings.Contains(string(figure), "<svg") || !strings.Contains(printed.String(), "games on 19x19") {
		t.Errorf("a figure of %d bytes, and %q", len(figure), &printed)
	}
}
