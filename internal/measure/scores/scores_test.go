package scores_test

import (
	"slices"
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	"github.com/seiryoku-go/seiryoku/internal/measure/scores"
	. "github.com/seiryoku-go/seiryoku/internal/runtest"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

func TestDifferencesFollowTheDefinitions(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	options := StudyOptions(t, 30)
	out, specs := RunTo(t, options), Must(options.Config.Specs())
	rows := RowsOf(out, scores.Differences)
	for _, row := range rows {
		keep := func(p Point) bool {
			return (row.Phase == "all" || row.Phase == p.Phase) && (row.Target == "area" || p.Territory)
		}
		want := PairedGain(Where(JudgedPoints(out, specs[row.ModelID]), keep), Where(JudgedPoints(out, specs[1]), keep))
		if row.BaselineID != 1 || !SameGain(row.Gain, want) {
			t.Errorf("got %+v, want %+v", row, want)
		}
	}
	if len(rows) != 2*2*4 {
		t.Errorf("%d rows", len(rows))
	}
}

// TestCountsFollowTheDefinitions is the plain twin of all the counting: it
// recomputes every count from the stored maps, a point at a time.
func TestCountsFollowTheDefinitions(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	options := OptionsFor(t, WriteFolder(t, UntidyFiles()))
	options.Config.MapsEvery = 1
	out := RunTo(t, options)
	games := map[int64]folder.Game{}
	for _, g := range RowsOf(out, folder.Games) {
		games[g.GameID] = g
	}
	perMove, breakdown, pooled := map[scores.Score]bool{}, map[scores.Breakdown]scores.Breakdown{}, map[scores.Summary]folder.Accuracy{}
	for size := range CountsOf(out).GamesByBoard {
		for _, m := range MapsOf(out, size) {
			g := games[m.GameID]
			score := scores.Score{GameID: m.GameID, Move: m.Move, ModelID: m.ModelID}
			phase, scaled := "endgame", float64(m.Move)*361/float64(len(m.Stones))
			if scaled <= 50 {
				phase = "opening"
			} else if scaled <= 150 {
				phase = "middle"
			}
			for p, value := range m.Influence {
				if m.Stones[p] != board.Empty {
					continue
				}
				score.BlackPoints, score.WhitePoints = score.BlackPoints+One(value > 0), score.WhitePoints+One(value < 0)
				if g.Ownership == nil || g.Ownership[p] == 0 {
					continue
				}
				hit, miss := One(value*float32(g.Ownership[p]) > 0), One(value*float32(g.Ownership[p]) < 0)
				territory := One(g.FinalStones[p] == board.Empty || slices.Contains(g.DeadStones, board.Point(p)))
				score.Judged, score.Hits, score.Misses = score.Judged+1, score.Hits+hit, score.Misses+miss
				key := scores.Breakdown{GameID: m.GameID, ModelID: m.ModelID, Phase: phase, Line: int32(g.Size().Line(board.Point(p)))}
				b := breakdown[key]
				b.Judged, b.Hits, b.Misses = b.Judged+1, b.Hits+hit, b.Misses+miss
				b.TerritoryJudged, b.TerritoryHits, b.TerritoryMisses = b.TerritoryJudged+territory, b.TerritoryHits+territory*hit, b.TerritoryMisses+territory*miss
				breakdown[key] = b
				for _, target := range []string{"area", "territory"}[:One(!g.IsDuplicate)*(1+territory)] {
					for _, phase := range []string{phase, "all"} {
						key := scores.Summary{Subject: scores.Subject{ModelID: m.ModelID, Board: size, Cohort: "counted"}, Target: target, Phase: phase}
						a := pooled[key]
						pooled[key] = folder.Accuracy{Judged: a.Judged + 1, Hits: a.Hits + int64(hit), Misses: a.Misses + int64(miss)}
					}
				}
			}
			perMove[score] = true
		}
	}
	stored := RowsOf(out, scores.Scores)
	if len(stored) != len(perMove) || int64(len(stored)) != 3*CountsOf(out).Moves || slices.ContainsFunc(stored, func(s scores.Score) bool { return !perMove[s] }) {
		t.Error("scores differ from the counts of the stored maps")
	}
	for _, b := range RowsOf(out, scores.Breakdowns) {
		key := scores.Breakdown{GameID: b.GameID, ModelID: b.ModelID, Phase: b.Phase, Line: b.Line}
		if b.GameID, b.ModelID, b.Phase, b.Line = 0, 0, "", 0; b != breakdown[key] {
			t.Errorf("breakdown %+v is %+v, want %+v", key, b, breakdown[key])
		}
		delete(breakdown, key)
	}
	all := map[scores.Subject]folder.Accuracy{}
	for _, s := range RowsOf(out, scores.Summaries) {
		key := scores.Summary{Subject: s.Subject, Target: s.Target, Phase: s.Phase}
		want := pooled[key]
		zeros := want.Judged - want.Hits - want.Misses
		want.Accuracy = table.Maybe((float64(want.Hits)+float64(zeros)/2)/float64(want.Judged), want.Judged > 0)
		if s.Accuracy != want || s.Low.Valid || s.High.Valid { // There are too few games for an interval.
			t.Errorf("summary %+v, want %+v", s, want)
		}
		if delete(pooled, key); s.Target == "area" && s.Phase == "all" {
			all[s.Subject] = folder.Accuracy{Judged: 2 * s.Judged, Hits: 2 * s.Hits, Misses: 2 * s.Misses}
		}
	}
	subtract := func(group scores.Subject, a folder.Accuracy) {
		all[group] = folder.Accuracy{Judged: all[group].Judged - a.Judged, Hits: all[group].Hits - a.Hits, Misses: all[group].Misses - a.Misses}
	}
	for _, row := range RowsOf(out, scores.ByMoves) {
		subtract(row.Subject, row.Accuracy)
	}
	for _, row := range RowsOf(out, scores.ByLines) {
		subtract(row.Subject, row.Accuracy)
	}
	for group, left := range all {
		if left != (folder.Accuracy{}) {
			t.Errorf("by_move and by_line of %v do not add up to summary", group)
		}
	}
	if len(breakdown)+len(pooled) > 0 {
		t.Errorf("%d rows of breakdown and %d of summary are missing", len(breakdown), len(pooled))
	}
}
