package study

import (
	"context"
	"sync"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/score"
)

// Profile is one model's counts in detail, from one look at each position.
type Profile struct {
	Spec influence.Spec
	// ByGame is indexed like the study's games, and then by phase.
	ByGame [][len(score.Phases)]score.Tally

	// byMove is indexed by move, less 1, and lengths counts the games by the last move that they reach.
	byMove  []score.Tally
	lengths []int64
	byLine  [score.MaxLines]score.Tally
	lines   int
}

// Profile scores one resolved model. look, if not nil, is called from several goroutines,
// with the View's Cursor at each judged position.
func (s *Study) Profile(ctx context.Context, spec influence.Spec, look func(v *View, move int)) (*Profile, error) {
	p := &Profile{Spec: spec, ByGame: make([][len(score.Phases)]score.Tally, len(s.Games)), lines: s.Pool.Size.Lines()}
	var mutex sync.Mutex
	return p, s.each(ctx, []influence.Spec{spec}, true, func(ctx context.Context, v *View) error {
		var visit func(int)
		if look != nil {
			visit = func(move int) { look(v, move) }
		}
		if err := v.Sheet.Score(ctx, v.Cursor, visit); err != nil {
			return err
		}
		mutex.Lock()
		defer mutex.Unlock()
		p.add(v)
		return nil
	})
}

func (p *Profile) add(v *View) {
	g, breakdown := v.study.Games[v.Game], v.Sheet.Breakdown()
	p.ByGame[v.Game] = breakdown.ByPhase[score.Area] // The View's owners already follow the target.
	for line, tally := range breakdown.ByLine {
		p.byLine[line].Add(tally)
	}
	for len(p.byMove) < g.Moves() {
		p.byMove, p.lengths = append(p.byMove, score.Tally{}), append(p.lengths, 0)
	}
	p.lengths[g.Moves()-1]++
	i := 0
	for move := range v.study.Stride(g).Moves(&g.Game) {
		tally, _, _ := v.Sheet.Counts(i)
		p.byMove[move-1].Add(tally)
		i++
	}
}

// AddRows adds the model's rows of the table profiles, with so many moves in a row.
// Rows that score no point are left out.
func (p *Profile) AddRows(out *folder.Batch, movesPerRow int) {
	reaching := int64(len(p.ByGame))
	add := func(by string, first, last int, tally score.Tally) {
		if tally.Judged > 0 {
			Profiles.Add(out, ProfileRow{
				Name: p.Spec.Name, By: by, First: int32(first), Last: int32(last), Games: reaching,
				Accuracy: folder.AccuracyOf(tally),
			})
		}
	}
	for line, tally := range p.byLine[:p.lines] {
		add("line", line+1, line+1, tally)
	}
	for first := 0; first < len(p.byMove); first += movesPerRow {
		var tally score.Tally
		var ending int64
		for move := first; move < min(first+movesPerRow, len(p.byMove)); move++ {
			tally.Add(p.byMove[move])
			ending += p.lengths[move]
		}
		add("move", first+1, first+movesPerRow, tally)
		reaching -= ending
	}
}
