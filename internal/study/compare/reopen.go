package compare

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/input"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/study"
)

// Reopen gives the positions of a stored comparison again, and those of its models that have some names. own is the
// job that the user's settings alone give. Its models come first, since a folder can hold no function, and is
// not trusted with a program.
func Reopen(ctx context.Context, f *folder.Folder, own *job.Job, workers int, names []string) (*study.Study, []influence.Spec, error) {
	var answer Answer
	if err := json.Unmarshal(f.Manifest.Answer(Kind.AnswerKey), &answer); err != nil {
		return nil, nil, fmt.Errorf("%s holds no comparison", f.Dir)
	}
	specs, err := answer.named(names, own.Studied)
	if err := cmp.Or(err, job.RefuseStoredModels(f.Dir, specs, own.Studied)); err != nil {
		return nil, nil, err
	}
	source, err := input.SourceOf(f)
	if source == nil {
		return nil, nil, cmp.Or(err, fmt.Errorf("the games of %s were in %s, which is gone", f.Dir, f.Manifest.SourceRun))
	}
	used := map[int64]bool{}
	if err := folder.Scan(f, ComparisonGames, func(rows []ComparisonGame) error {
		for _, row := range rows {
			used[row.GameID] = true
		}
		return nil
	}, "game_id"); err != nil {
		return nil, nil, err
	}
	config, held := f.Manifest.Config, source.Manifest.Config
	config.Exponents, config.Models, config.Study.By, config.Study.SampleEvery = nil, specs, "", answer.SampleEvery
	config.Filter.Board, config.Filter.Games, config.Filter.Sample = configs.Board(answer.Board), "", 0
	j, err := job.Purpose{}.Job(config, job.Steps{PlayedOut: held.Ownership.PlayOut, OtherSeed: held.Seed != config.Seed})
	if err != nil {
		return nil, nil, err
	}
	if err := j.RefuseStoredJudge(f.Dir, own.Ownership); err != nil {
		return nil, nil, err
	}
	j.Guests = own.Guests
	isUnused := func(g *study.Game) bool { return len(used) > 0 && !used[g.ID] } // Format 2 does not list them.
	pool, err := study.Load(ctx, source, j, workers, study.Exclusion{Leaves: isUnused})
	if err != nil {
		return nil, nil, err
	}
	s, err := pool.Study(pool.Question(), 0)
	return s, specs, err
}

// named finds models among those of the answer. It takes a user's own in place of one in another process.
func (a *Answer) named(names []string, own []influence.Spec) (specs []influence.Spec, err error) {
	var all []string
	for _, spec := range a.Models {
		all = append(all, spec.Name)
	}
	for _, name := range names {
		i := slices.Index(all, name)
		if i < 0 {
			return nil, fmt.Errorf("%q is none of the comparison's models: %s", name, strings.Join(all, ", "))
		}
		spec := a.Models[i]
		mine := slices.IndexFunc(own, func(s influence.Spec) bool { return s.Name == name && s.Family == spec.Family })
		if mine >= 0 && (spec.IsProgram() || spec.Family == job.PythonFamily) {
			spec = own[mine]
		} else if spec.Family == job.PythonFamily {
			return nil, fmt.Errorf("%s is a Python function, which no folder holds. Give it again, in models=", name)
		}
		specs = append(specs, spec)
	}
	return specs, nil
}
