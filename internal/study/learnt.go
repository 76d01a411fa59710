package study

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/sample"
)

// Exclusion keeps some judged games out of a study.
type Exclusion struct {
	// Reason is a key of Data.LeftOut.
	Reason string
	Leaves func(*Game) bool
	// Note follows the number of games, as in "that the model best may have learnt from".
	Note string
	// list is the one that Leaves looks games up in, if any.
	list *sample.List
}

// Learnt keeps out the games that any of some models is known to have learnt from.
func Learnt(j *job.Job, specs ...influence.Spec) (exclusions []Exclusion, err error) {
	if i := slices.IndexFunc(specs, influence.Spec.Fitted); i >= 0 {
		exclusions = append(exclusions, Exclusion{
			Reason: Fitted, Leaves: (*Game).MayBeFitted,
			Note: "that the fitted model " + cmp.Or(specs[i].Name, specs[i].Family) + " may have learnt from",
		})
	}
	for _, spec := range specs {
		if spec.TrainedOn == nil {
			continue
		}
		if t := *spec.TrainedOn; t.Split != "" {
			note := fmt.Sprintf("that the tuning of %s, with seed %d and holdout %g, trains on", spec.Name, t.Seed, t.Holdout)
			exclusions = append(exclusions, Exclusion{Reason: NotHeldOut, Leaves: trainedBy(t), Note: note})
		}
		lists, err := listsOf(*spec.TrainedOn, j.Guests.Fingerprints(spec.Name))
		if err != nil {
			return nil, fmt.Errorf("model %s: trained_on: %w", spec.Name, err)
		}
		for _, list := range lists {
			isListed := func(g *Game) bool { _, found := list.Find(g.copies); return found }
			exclusions = append(exclusions, Exclusion{TrainedOn, isListed, "that " + spec.Name + " learnt from", list})
		}
	}
	return exclusions, nil
}

// MayBeFitted reports whether the built-in fitted models may have learnt from the game.
func (g *Game) MayBeFitted() bool { return sample.Fitted(g.Size, g.copies) }

func trainedBy(t influence.Training) func(*Game) bool {
	size, _ := configs.Board(t.Board).Size() // Without one, the split covers every size.
	return func(g *Game) bool {
		key := g.copies.Key()
		if t.Split == influence.ByRecord {
			key = g.copies.Own()
		}
		return (size == board.Size{} || g.Size == size) && !sample.HeldOut(t.Seed, t.Holdout, key)
	}
}

// listsOf reads the games that a training names one by one, and takes more.
func listsOf(t influence.Training, more []string) (lists []*sample.List, err error) {
	if t.Games != "" {
		list, err := sample.ReadList(t.Games)
		if err != nil {
			return nil, err
		}
		lists = append(lists, list)
	}
	tuned, err := trainingGames(t)
	if all := slices.Concat(t.Fingerprints, more, tuned); err == nil && len(all) > 0 {
		list, err := sample.ListOf(all)
		return append(lists, list), err
	}
	return lists, err
}

// trainingGames lists those of a tuning of format 3 or before, whose split alone cannot tell their copies.
// It also serves a tuning that held nothing out. Where there is a split, the folder may be gone.
func trainingGames(t influence.Training) (fingerprints []string, err error) {
	if t.Tuning == "" || t.Split != "" && !folder.IsRun(t.Tuning) {
		return nil, nil
	}
	f, err := folder.OpenComplete(t.Tuning)
	if err != nil {
		return nil, err
	}
	type row struct {
		Fingerprint string `column:"fingerprint"`
		Split       string `column:"split"`
	}
	err = folder.Scan(f, folder.Table[row]{Info: &folder.Info{Name: "curve_games"}}, func(rows []row) error {
		for _, r := range slices.Compact(rows) {
			if r.Split == SplitNames[Train] {
				fingerprints = append(fingerprints, r.Fingerprint)
			}
		}
		return nil
	})
	return fingerprints, err
}
