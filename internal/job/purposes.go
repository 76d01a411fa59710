package job

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
)

// This file has the Resolve functions of the commands that write a folder.

// ForRun refuses an engine as a model.
func ForRun(j *Job) error {
	if i := slices.IndexFunc(j.Specs, influence.Spec.IsEngine); i >= 0 {
		return fmt.Errorf("models: %s is an engine, too slow to score after every move. "+
			"`seiryoku compare` scores it on a sample of positions", j.Specs[i].Name)
	}
	return nil
}

// ForStudy refuses a question that the games cannot answer.
func ForStudy(j *Job) error {
	if j.Ownership.PlayOut && j.Tune.Target == "territory" {
		return errors.New("tune.target: a playout fills the board, so a played-out game has no territory. " +
			"Use --target area, or leave out --play-out")
	}
	return nil
}

// ForTuning sets Space.
func ForTuning(j *Job) (err error) {
	if err := cmp.Or(ForRun(j), ForStudy(j)); err != nil {
		return err
	}
	if j.Space, err = j.Config.Space(); err == nil && len(j.Space.Axes) == 0 && j.Tune.By != "" {
		return errors.New("tune.by: a shape has no single optimum to compare between groups. " +
			"Fit it on each group with --games, or use `seiryoku compare --by` on its best.toml")
	}
	if !j.StoresGames {
		j.Specs = nil
	}
	return err
}

// ForComparison sets Compared and Baseline.
func ForComparison(j *Job) error {
	if err := ForStudy(j); err != nil {
		return err
	}
	j.Compared, j.Specs = j.Specs, nil
	for name := range strings.FieldsFuncSeq(j.Compare.Add, func(r rune) bool { return r == ',' || r == ' ' }) {
		specs, err := j.Named(name)
		if err != nil {
			return fmt.Errorf("compare.add: %w", err)
		}
		for _, spec := range specs {
			same := slices.IndexFunc(j.Compared, func(other influence.Spec) bool { return other.Name == spec.Name })
			if same < 0 {
				j.Compared = append(j.Compared, spec)
			}
		}
	}
	j.Baseline = folder.Baseline(folder.ModelRows(j.Compared))
	if j.Compare.HeldOutOnly && j.Tune.Holdout == 0 {
		return errors.New("compare.held_out_only: with a holdout of 0, no game is held out")
	}
	if j.Compare.Baseline == "" {
		return nil
	}
	var names []string
	var ofFamily []int
	for i, spec := range j.Compared {
		if spec.Name == j.Compare.Baseline {
			j.Baseline = i
			return nil
		}
		if spec.Family == j.Compare.Baseline {
			j.Baseline, ofFamily = i, append(ofFamily, i)
		}
		names = append(names, spec.Name)
	}
	if len(ofFamily) != 1 {
		return fmt.Errorf("compare.baseline: %q must name one of %s", j.Compare.Baseline, strings.Join(names, ", "))
	}
	return nil
}
