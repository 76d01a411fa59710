package compare

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/study"
)

// This file keeps a comparison to the games and the question that are fair to its models.

// takeQuestion asks what the tuned models were tuned for, unless the user has said otherwise.
func takeQuestion(j *job.Job) error {
	var moves []string
	for i, spec := range j.Studied {
		t := spec.TrainedOn
		if t == nil {
			continue
		}
		if t.Split == influence.UnknownSplit {
			if _, given := j.Given("seed"); !given || !heldOutOnly.In(j.Config) {
				return fmt.Errorf("%s won a tuning whose held-out games are not known. Give its best.toml from inside the "+
					"tuning's folder, or else give --held-out-only with the tuning's --seed and --holdout", spec.Name)
			}
			j.Studied[i].TrainedOn = &influence.Training{Split: influence.ByRecord, Seed: j.Seed, Holdout: j.Study.Holdout, Board: t.Board}
		}
		size, sizeErr := configs.Board(t.Board).Size()
		if _, _, err := configs.Span(t.Moves).Bounds(); cmp.Or(sizeErr, err) != nil {
			return fmt.Errorf("model %s: trained_on: %w", spec.Name, cmp.Or(sizeErr, err))
		}
		if j.PreferredSize = cmp.Or(j.PreferredSize, size); t.Board != "" && !slices.Contains(moves, t.Moves) {
			moves = append(moves, t.Moves)
		}
	}
	if flag, _ := j.Given("tune.moves"); flag != "" || j.Study.Moves != "" || len(moves) == 0 {
		return nil
	}
	if len(moves) > 1 {
		return errors.New("tune.moves: the models were tuned for different moves. Say which to compare them on, such as --moves 1:")
	}
	j.Study.Moves = configs.Span(moves[0])
	j.Moves.Low, j.Moves.High, _ = j.Study.Moves.Bounds()
	return nil
}

// exclusions keep out the games that any of the models may have learnt from.
func exclusions(j *job.Job) ([]study.Exclusion, error) {
	list, err := study.Learnt(j, j.Studied...)
	// The flag is then meant for that tuning, which held other games out than one of this release would.
	_, hasSeed := j.Given("seed")
	isEarlierSplit := func(spec influence.Spec) bool {
		t := spec.TrainedOn
		return t != nil && t.Split == influence.ByRecord && (!hasSeed || t.Seed == j.Seed && t.Holdout == j.Study.Holdout)
	}
	if heldOutOnly.In(j.Config) && !slices.ContainsFunc(j.Studied, isEarlierSplit) {
		list = slices.Insert(list, 0, study.Exclusion{
			Reason: study.NotHeldOut, Leaves: func(g *study.Game) bool { return !g.HeldOut },
			Note: fmt.Sprintf("that a tuning with seed %d and holdout %g trains on (--held-out-only)", j.Seed, j.Study.Holdout),
		})
	}
	return list, err
}

// unknownTraining has a note for each model that may have learnt from the games without saying so.
func unknownTraining(j *job.Job) (notes []string) {
	for _, spec := range j.Studied {
		if spec.UserFitted() && spec.TrainedOn == nil && !heldOutOnly.In(j.Config) {
			notes = append(notes, spec.Name+" was scored on all games. If it was fitted or trained on them, its "+
				"results are too good: name those games in its `trained_on`.")
		}
	}
	return notes
}
