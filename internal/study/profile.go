package study

import (
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/score"
)

// AddProfiles adds some models' rows of the table profiles, with their gains over a baseline. The results need Steps and
// ByPoint. A row by move has so many steps. Rows that score no point are left out.
func (r *Results) AddProfiles(out *folder.Batch, models []int, baseline, stepsPerRow int) {
	var rows []Blend
	for steps := range slices.Chunk(r.Slices(Steps), stepsPerRow) {
		rows = append(rows, Blend{Steps, steps[0].First, slices.Repeat([]float64{1}, len(steps))})
	}
	sums, reaching := r.Resample(rows...), make([]int64, len(rows))
	longest := 0
	for _, g := range r.Games {
		for i := 0; i < len(rows) && g.Moves() > rows[i].First*score.MovesPerBin; i++ {
			reaching[i]++
		}
		longest = max(longest, g.Moves())
	}
	for _, model := range models {
		add := func(row ProfileRow, tally score.Tally) {
			if row.Name, row.Accuracy = r.Models[model].Spec.Name, folder.AccuracyOf(tally); tally.Judged > 0 {
				Profiles.Add(out, row)
			}
		}
		byLine := make([]score.Tally, r.Size.Lines())
		for p, tally := range r.Models[model].ByPoint.Tallies(r.Size) {
			byLine[r.Size.Line(board.Point(p))-1].Add(tally)
		}
		for line, tally := range byLine {
			add(ProfileRow{By: "line", First: int32(line + 1), Last: int32(line + 1), Games: int64(len(r.Games))}, tally)
		}
		for i, row := range rows {
			var tally score.Tally
			for step := range row.Weights {
				tally.Add(r.Tally(model, Steps.Slice(row.First+step)))
			}
			first, last := row.First*score.MovesPerBin+1, (row.First+stepsPerRow)*score.MovesPerBin
			if row.First+stepsPerRow >= len(Steps.Slices) {
				last = max(last, longest)
			}
			gain := folder.GainOf(sums[i].Gain(model, baseline).Estimate())
			add(ProfileRow{By: "move", First: int32(first), Last: int32(last), Games: reaching[i], Gain: gain}, tally)
		}
	}
}
