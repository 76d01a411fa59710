package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"log"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/demo"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	"github.com/seiryoku-go/seiryoku/internal/learned"
	"github.com/seiryoku-go/seiryoku/internal/runtest"
	"github.com/seiryoku-go/seiryoku/pipeline"
)

// taughtBy takes a model's own signs as the owners.
func taughtBy(s influence.Spec, games int) (samples []sample) {
	teacher, _ := influence.New(s)
	for seed := range uint64(games) {
		stones := gametest.Replay(gametest.Random(seed, size, 40)).Final()
		owners := make([]board.Color, len(stones))
		for p, value := range influence.Compute(teacher, size, stones) {
			owners[p] = board.Color(cmp.Compare(value, 0))
		}
		samples = append(samples, sample{stones, owners})
	}
	return samples
}

func TestTheFitLearnsAndRepeats(t *testing.T) {
	log.SetOutput(io.Discard)
	o, samples := ownersOfEmptyPoints, taughtBy(influence.Spec{Family: "nearest"}, 24)
	unseen := samples[12:]
	right := func(p learned.Params) float64 {
		return shareRight(o.predictions(estimatorOf(p), unseen, nil), o.allTargets(unseen))
	}
	var first learned.Params
	if err := json.Unmarshal(start, &first); err != nil {
		t.Fatal(err)
	}
	fitted := o.fit(first, samples[:12], 2, 12)
	if before, after := right(first), right(fitted); after < before+0.02 {
		t.Errorf("the share right on other positions went from %v to %v", before, after)
	}
	if fitted != o.fit(first, samples[:12], 2, 12) {
		t.Error("a second fit gave other parameters")
	}
}

func TestParameterFilesHoldEveryParameter(t *testing.T) {
	fitted, err := os.ReadFile(filepath.Join("..", "..", "internal", "learned", "best.json"))
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range [][]byte{start, fitted} {
		var p learned.Params
		for _, number := range numbers(reflect.ValueOf(&p).Elem()) {
			*number = float32(math.NaN())
		}
		decoder := json.NewDecoder(bytes.NewReader(text))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&p); err != nil {
			t.Fatal(err)
		}
		if _, err := json.Marshal(p); err != nil {
			t.Errorf("a parameter is missing: %v", err)
		}
	}
}

func TestLoadTakesOnlyTheGamesThatAFitMayUse(t *testing.T) {
	out := t.TempDir()
	options := pipeline.Options{Paths: []string{"demo"}, FS: demo.Games(), Out: out, Config: configs.Default()}
	if _, err := pipeline.Run(t.Context(), options); err != nil {
		t.Fatal(err)
	}
	want := 0
	for _, g := range runtest.Rows(t, out)["games"].([]folder.Game) {
		if g.Ownership != nil && g.Fingerprint < "4" {
			f, _ := game.ParseFingerprint(g.Fingerprint)
			want += min(3, (int(g.MoveCount)-20-int(f[1])%64)/64+1)
		}
	}
	if samples, err := load(t.Context(), out); err != nil || len(samples) != want || want == 0 {
		t.Errorf("got %d positions and the error %v, want %d", len(samples), err, want)
	}
}
