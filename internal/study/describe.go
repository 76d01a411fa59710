package study

import (
	"fmt"
	"maps"

	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/report"
	"github.com/seiryoku-go/seiryoku/internal/text"
)

// fewGames is the number under which a result gets a warning.
const fewGames = 200

// Describe accounts for every game that passed the filters, and says what was sampled.
func (s *Study) Describe() Data {
	d := Data{
		Target: s.Target, Board: s.Size.String(), Games: len(s.Games), Positions: s.Positions, SampleEvery: s.Every,
		GamesByCohort: map[string]int64{}, LeftOut: maps.Clone(s.Pool.leftOut), Notes: s.Pool.notes(), Warnings: []string{},
	}
	d.LeftOut[NoPosition] = int64(len(s.Pool.Games) - len(s.Games))
	maps.DeleteFunc(d.LeftOut, func(_ string, games int64) bool { return games == 0 })
	for _, g := range s.Games {
		d.GamesByCohort[g.Cohort]++
	}
	if d.GamesByCohort[folder.PlayedOut] > 0 {
		d.Notes = append(d.Notes, "The ending of a played-out game is a guess. The cohorts are pooled: "+
			report.Plain(text.ByCount(d.GamesByCohort))+". --by cohort compares them.")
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
	notes := []string{}
	note := func(format string, args ...any) { notes = append(notes, fmt.Sprintf(format, args...)) }
	for i, e := range pool.exclusions {
		if games := pool.excluded[i]; games > 0 {
			note("Left out for every model: %s %s.", text.Plural(games, "game"), e.Note)
		}
	}
	if len(pool.players) > 0 {
		note("Judged games by the names that --player matched: %s.", text.ByCount(pool.players))
	}
	if games := pool.leftOut[OverMaxGames]; games > 0 {
		note("A random sample of %s of the %s judged games was used (--max-games).",
			text.Thousands(len(pool.Games)), text.Thousands(int64(len(pool.Games))+games))
	}
	if games := pool.leftOut[OtherBoard]; games > 0 {
		note("Only %v games were used; %d judged games on other board sizes were left out (--board).", pool.Size, games)
	}
	return notes
}
