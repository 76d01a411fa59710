package tune

import (
	"context"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/study"
)

// article is the exponent that gains in the tables are measured from.
const article = 2.4

// slowPerGame is the most positions of one game for a model that computes each map afresh.
const slowPerGame = 20

// references are the exponents that the winner is compared with.
var references = []float64{2, article, 3}

// variant is the user's question, perhaps with one thing changed.
type variant struct {
	question         study.Question
	model, reference influence.Spec
	objective        string
}

// tuner is what all of a tuning's searches share.
type tuner struct {
	job      *job.Job
	space    space
	pool     *study.Pool
	axes     []axis
	progress study.Progress
}

// run tunes as the job asks, and also writes the winning config.
func run(ctx context.Context, task study.Task) (any, error) {
	j, pool, out, progress := task.Job, task.Pool, task.Out, task.Progress
	t := &tuner{job: j, pool: pool, progress: progress}
	t.space, _ = spaceOf(j.Config) // resolve has checked it.
	for _, searched := range t.space.axes {
		t.axes = append(t.axes, newAxis(searched, t.space.model))
	}
	asked := variant{
		question: pool.Question(), model: t.space.model, reference: t.space.reference, objective: objective.In(j.Config),
	}
	b, err := t.benchFor(asked, study.Positions/max(len(t.axes), 1), slowPerGame)
	if err != nil {
		return nil, err
	}
	b.tried = func(done, total int) { progress("searching", done, max(total, mostPasses)) }
	find := t.findParameters
	if len(t.axes) == 0 {
		find = t.findShape
	}
	var tables folder.Batch
	answer, err := find(ctx, b, asked, &tables)
	if err != nil {
		return nil, err
	}
	winner := answer.Winner
	winner.TrainedOn = nil
	if err := b.trials[winner.Key()].Polarity.Check(winner); err != nil {
		return nil, err
	}
	if err := calibrate(ctx, b.Study, &tables, b.powerLaw(article), winner); err != nil {
		return nil, err
	}
	shown := []influence.Spec{winner}
	for _, rival := range answer.Rivals {
		shown = append(shown, rival.Model)
	}
	for _, exponent := range references {
		shown = append(shown, b.powerLaw(exponent))
	}
	if err := b.addProfiles(ctx, &tables, shown...); err != nil {
		return nil, err
	}
	if err := write(out, b, &tables); err != nil || winner.Family == job.PythonFamily { // No config can name a function.
		return answer, err
	}
	return answer, out.WriteFile(folder.WinnerFile, winnerConfig(answer, j))
}

func write(out *folder.Folder, b *bench, tables *folder.Batch) error {
	if err := out.Write(tables); err != nil {
		return err
	}
	return out.Stream(CurveGames.Info, 0, b.curveGames)
}

func (t *tuner) findParameters(ctx context.Context, b *bench, asked variant, out *folder.Batch) (*Answer, error) {
	s := t.newSearch(b, asked.model, t.axes...)
	if err := s.run(ctx, true, references...); err != nil {
		return nil, err
	}
	best, _ := s.optimum()
	answer := t.answer(b, s.candidates[best])
	s.describe(answer)
	b.addCurve(out, s)
	if err := t.addGroups(ctx, asked, s.summits, &answer.Data, out); err != nil {
		return nil, err
	}
	if err := t.addSlices(ctx, asked, s.summits, out); err != nil {
		return nil, err
	}
	return answer, t.sensitivity(ctx, asked, s.summits, out)
}

// benchFor takes about so many positions if the model is quick, and fewer if it is not, unless the user set the step.
// A model that computes each map afresh gets at most perGame of each game.
func (t *tuner) benchFor(v variant, positions, perGame int) (*bench, error) {
	switch {
	case v.model.Cost() == influence.Remote && len(t.axes) == 1: // The same sample as a built-in decay's, so that the two can be compared.
	case v.model.Cost() == influence.Afresh:
		positions = min(positions/50, perGame*len(v.question.Games))
	case v.model.Cost() != influence.Incremental:
		positions /= 5
	}
	s, err := t.pool.Study(v.question, max(positions, 1))
	return newBench(s, v.objective, v.reference), err
}

func (t *tuner) newSearch(b *bench, model influence.Spec, axes ...axis) *search {
	return &search{bench: b, model: model, axes: axes, tolerance: tolerance.In(t.job.Config)}
}
