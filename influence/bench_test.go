package influence

import (
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
)

const benchmarkMoves = 210

// benchmarkGames reads every position of random games as long as a professional one.
func benchmarkGames(b *testing.B, s Spec, read func(m Map, stones []board.Color)) {
	size := sizeOf(19, 19)
	m := modelOf(b, s).NewMap(size)
	replay := gametest.Replay(gametest.Random(1, size, benchmarkMoves))
	for b.Loop() {
		follow(m, replay, 1, func(stones []board.Color) { read(m, stones) })
	}
	b.ReportMetric(float64(b.N*benchmarkMoves)/b.Elapsed().Seconds(), "moves/s")
}

func BenchmarkUpdateAndSigns(b *testing.B) {
	for _, s := range everyKind {
		b.Run(resolved(b, s).Name, func(b *testing.B) {
			benchmarkGames(b, s, func(m Map, _ []board.Color) { m.Signs() })
		})
	}
}

func BenchmarkClassify(b *testing.B) {
	c := classifierOf(b, Spec{}, sizeOf(19, 19))
	benchmarkGames(b, Spec{}, func(m Map, stones []board.Color) { c.Classify(stones, m.Signs(), board.Black) })
}

func BenchmarkBuild(b *testing.B) {
	for _, s := range []Spec{{}, Spec{}.With("edge", "mirror"), Spec{}.With("walls", "block")} {
		b.Run(resolved(b, s).Name, func(b *testing.B) {
			for b.Loop() {
				modelOf(b, s).NewMap(sizeOf(19, 19))
			}
		})
	}
}
