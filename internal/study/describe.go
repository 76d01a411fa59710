package study

import (
	"fmt"
	"maps"
	"slices"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/text"
)

// fewGames is the number under which a result gets a warning.
const fewGames = 200

// Describe accounts for every game that passed the filters, and says what was sampled.
func (s *Study) Describe() folder.Study {
	d := folder.Study{
		Target: s.Target, Board: s.Pool.Size.String(), Games: len(s.Games), Positions: s.Positions, SampleEvery: s.Every,
		GamesByCohort: map[string]int64{}, LeftOut: maps.Clone(s.Pool.leftOut), Notes: s.Pool.notes(), Warnings: []string{},
	}
	d.LeftOut[folder.NoPosition] = int64(len(s.Pool.Games) - len(s.Games))
	maps.DeleteFunc(d.LeftOut, func(_ string, games int64) bool { return games == 0 })
	for _, g := range s.Games {
		d.GamesByCohort[g.Cohort]++
	}
	if d.GamesByCohort[folder.PlayedOut] > 0 {
		d.Notes = append(d.Notes, "The ending of a played-out game is a guess. The cohorts are pooled: "+
			text.ByCount(d.GamesByCohort)+". --by cohort compares them.")
	}
	if d.GamesByCohort[folder.Resigned] > 0 {
		d.Notes = append(d.Notes, "Resigned games with ownership, judged on their settled points, are pooled "+
			"with counted games: "+text.ByCount(d.GamesByCohort)+".")
	}
	if s.Every > 1 {
		const sampled = "One position in every %s was scored, %s in all (--sample-every)."
		d.Notes = append(d.Notes, fmt.Sprintf(sampled, text.Thousands(s.Every), text.Thousands(s.Positions)))
	}
	if len(s.Games) < fewGames {
		const warning = "Too few games: %d. With fewer than %d, the result is uncertain and the intervals may be too narrow."
		d.Warnings = append(d.Warnings, fmt.Sprintf(warning, len(s.Games), fewGames))
	}
	return d
}

// notes name the setting behind each reason for which games were left out.
func (pool *Pool) notes() []string {
	notes, j := []string{}, pool.Job
	note := func(format string, args ...any) { notes = append(notes, fmt.Sprintf(format, args...)) }
	if games := pool.leftOut[folder.Fitted]; games > 0 {
		model := j.Compared[slices.IndexFunc(j.Compared, influence.Spec.Fitted)].Name
		note("Left out for every model: %s that the fitted model %s may have learnt from.", text.Plural(games, "game"), model)
	}
	if games := pool.leftOut[folder.NotHeldOut]; games > 0 {
		note("Left out for every model: %s that a tuning with seed %d and holdout %g trains on (--held-out-only).",
			text.Plural(games, "game"), j.Seed, j.Tune.Holdout)
	}
	if len(pool.players) > 0 {
		note("Judged games by the names that --player matched: %s.", text.ByCount(pool.players))
	}
	if games := pool.leftOut[folder.OverMaxGames]; games > 0 {
		note("A random sample of %s of the %s judged games was used (--max-games).",
			text.Thousands(len(pool.Games)), text.Thousands(int64(len(pool.Games))+games))
	}
	if games := pool.leftOut[folder.OtherBoard]; games > 0 {
		note("Only %v games were used; %d judged games on other board sizes were left out (--board).", pool.Size, games)
	}
	return notes
}
